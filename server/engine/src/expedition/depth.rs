//! Measures whether expeditions reward thought: how players of three kinds fare on the same maps.

use std::{collections::BTreeMap, fmt, ops::Range};

use parlor_games::{Rules, tribe::Tribe};
use parlor_protocol::{
    MAX_PLIES,
    tribe::{Action, Item, Mode, Monster, Site},
};

use super::{Plan, advise, simple, solve, survey};
use crate::in_parallel;

const FIGHT_ACTIONS: [Action; 5] = [
    Action::Attack,
    Action::Block,
    Action::Bash,
    Action::Elixir,
    Action::Escape,
];

/// Totals over some maps.
#[derive(Debug, Default)]
pub struct Depth {
    pub maps: u32,
    /// The maps that the autopilot wins, with exactly par.
    pub autopilot_wins: u32,
    /// Those that the player by rules of thumb wins.
    pub simple_wins: u32,
    /// Those that are won on the autopilot's route, only attacking, and drinking when low.
    pub attacker_wins: u32,
    /// Those on which the simple player enters a fight that is best escaped from.
    escapes: u32,
    /// Those on which the autopilot leaves a cave out.
    skips: u32,
    par: u32,
    /// How far the simple player's wins are below par.
    simple_shortfall: u32,
    /// How often the autopilot plays each action.
    choices: BTreeMap<Action, u32>,
}

/// How one map went for each player.
struct Trial {
    plan: Plan,
    autopilot: Option<u16>,
    simple: Option<u16>,
    attacker: Option<u16>,
    should_escape: bool,
}

/// The score, if the run is won.
fn won(run: &Tribe) -> Option<u16> {
    run.outcome()?.winner?;
    Some(run.position().expedition?.score)
}

/// Each position of a run by rules of thumb.
fn play_simply(start: Tribe) -> Vec<Tribe> {
    let next = |run: &Tribe| run.play(simple::choose(&run.position())).ok();
    let all = std::iter::successors(Some(start), next);
    all.take(MAX_PLIES as usize).collect()
}

fn enters_a_fight_best_escaped(runs: &[Tribe]) -> bool {
    let enters = |pair: &&[Tribe]| pair[0].fight().is_none() && pair[1].fight().is_some();
    let mut fights = runs.windows(2).filter(enters);
    fights.any(|pair| advise(&pair[1]).action == Action::Escape)
}

fn play_attacking(mut run: Tribe, plan: &Plan) -> Option<u16> {
    let route = plan.stops.iter().flat_map(|stop| &stop.actions);
    for &action in route.filter(|action| !FIGHT_ACTIONS.contains(action)) {
        run = run.play(action).ok()?;
        while let Mode::Fight { .. } = run.position().status.mode {
            let action = simple::drinking_first(&run.position(), Action::Attack);
            run = run.play(action).ok()?;
        }
    }
    won(&run)
}

fn try_map(seed: u64) -> Option<Trial> {
    let run = Tribe::recorded(&survey(seed)).ok()?;
    let plan = solve(&run)?;
    let mut actions = plan.stops.iter().flat_map(|stop| &stop.actions);
    let end = actions.try_fold(run, |run, &action| run.play(action).ok());
    let simply = play_simply(run);
    Some(Trial {
        autopilot: end.as_ref().and_then(won),
        simple: simply.last().and_then(won),
        should_escape: enters_a_fight_best_escaped(&simply),
        attacker: play_attacking(run, &plan),
        plan,
    })
}

impl Depth {
    pub fn measure(seeds: Range<u64>, threads: usize) -> Self {
        let mut depth = Self::default();
        for trial in in_parallel(Vec::from_iter(seeds), threads, try_map) {
            depth.maps += 1;
            if let Some(trial) = trial {
                depth.add(&trial);
            }
        }
        depth
    }

    fn add(&mut self, trial: &Trial) {
        let Plan { stops, score, .. } = &trial.plan;
        self.par += u32::from(*score);
        self.autopilot_wins += u32::from(trial.autopilot == Some(*score));
        self.attacker_wins += u32::from(trial.attacker.is_some());
        self.escapes += u32::from(trial.should_escape);
        if let Some(simple) = trial.simple {
            self.simple_wins += 1;
            self.simple_shortfall += u32::from(score.saturating_sub(simple));
        }
        let caves = stops.iter().filter(|it| matches!(it.site, Site::Cave(_)));
        self.skips += u32::from(caves.count() < Monster::ALL.len());
        for &action in stops.iter().flat_map(|stop| &stop.actions) {
            *self.choices.entry(action).or_default() += 1;
        }
    }

    fn shares(&self, actions: &[Action]) -> Vec<(Action, f64)> {
        let count = |action: &Action| self.choices.get(action).copied().unwrap_or(0);
        let all = actions.iter().map(count).sum();
        let share = |action: &Action| (*action, percent(count(action), all));
        actions.iter().map(share).collect()
    }

    /// Each fight action's percentage of the autopilot's.
    pub fn fight_shares(&self) -> Vec<(Action, f64)> {
        self.shares(&FIGHT_ACTIONS)
    }

    /// Each purchase's percentage of the autopilot's.
    pub fn purchase_shares(&self) -> Vec<(Action, f64)> {
        self.shares(&Item::WARES.map(|(_, action)| action))
    }
}

fn percent(part: u32, whole: u32) -> f64 {
    100.0 * f64::from(part) / f64::from(whole.max(1))
}

impl fmt::Display for Depth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let maps = self.maps;
        writeln!(
            f,
            "{maps} maps, with a mean par of {}",
            self.par / maps.max(1)
        )?;
        for (what, count) in [
            ("the autopilot wins", self.autopilot_wins),
            ("rules of thumb win", self.simple_wins),
            ("only attacking wins", self.attacker_wins),
            ("the autopilot skips a cave", self.skips),
            ("rules of thumb enter a fight best escaped", self.escapes),
        ] {
            writeln!(f, "{what}: {:.1}%", percent(count, maps))?;
        }
        let shortfall = self.simple_shortfall / self.simple_wins.max(1);
        writeln!(f, "a win by rules of thumb is {shortfall} short of par")?;
        for shares in [self.fight_shares(), self.purchase_shares()] {
            let words = shares
                .iter()
                .map(|(action, it)| format!("{action} {it:.1}%"));
            let words: Vec<_> = words.collect();
            writeln!(f, "the autopilot's choices: {}", words.join(", "))?;
        }
        Ok(())
    }
}
