//! Tribe's `expedition`, which hides nothing and so can be solved: maps with their par, hints and the autopilot.

mod depth;
mod fights;
mod route;
mod simple;

pub use depth::Depth;
use parlor_games::{
    Dice, Rules, Stream,
    tribe::{self, Tribe},
};
use parlor_protocol::tribe::{Action, Scenario, Site};
pub use route::{Plan, Stop, solve};

/// A map is kept only if best play wins it with this much left, in health and elixirs.
const LEAST_RESERVE: u16 = 50;

/// The map of this seed, with its par. It can be won, and leaves room for mistakes.
pub fn survey(seed: u64) -> Scenario {
    let mut dice = Dice::new(seed, Stream::Expedition);
    loop {
        let mut scenario = tribe::draw(&mut dice);
        let plan = Tribe::recorded(&scenario).ok().and_then(|run| solve(&run));
        if let (Some(plan), Some(chart)) = (plan, &mut scenario.chart)
            && plan.reserve >= LEAST_RESERVE
        {
            chart.par = plan.score;
            return scenario;
        }
    }
}

/// What to do next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Advice {
    pub action: Action,
    /// Where a step is bound for.
    pub goal: Option<Site>,
    /// The highest score that is still to be had; `None` once the run cannot be won.
    pub score: Option<u16>,
}

/// For an expedition that is not over. One that is lost is fought out.
pub fn advise(run: &Tribe) -> Advice {
    let plan = solve(run);
    let first = plan.as_ref().and_then(|plan| plan.stops.first());
    let (goal, action) = match first.and_then(|stop| Some((stop.site, *stop.actions.first()?))) {
        Some(best) => best,
        None => {
            let seen = run.position();
            (simple::goal(&seen), simple::choose(&seen))
        }
    };
    Advice {
        action,
        goal: Action::STEPS.contains(&action).then_some(goal),
        score: plan.map(|plan| plan.score),
    }
}
