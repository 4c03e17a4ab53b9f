//! The solver of Tribe's expeditions, held against the rules.

use std::collections::BTreeSet;

use parlor_engine::expedition::{Depth, advise, solve, survey};
use parlor_games::{Dice, Rules, Stream, tribe::Tribe};
use parlor_protocol::{Reason, tribe::Action};

fn start(seed: u64) -> Tribe {
    Tribe::recorded(&survey(seed)).unwrap()
}

fn best_score(run: &Tribe) -> Option<u16> {
    match run.outcome() {
        Some(outcome) => outcome
            .winner
            .and(run.position().expedition)
            .map(|it| it.score),
        None => solve(run).map(|plan| plan.score),
    }
}

fn assert_deep(maps: u32) {
    let depth = Depth::measure(1..u64::from(maps) + 1, 2);
    assert_eq!(depth.autopilot_wins, maps);
    assert!(
        (50..=85).contains(&(100 * depth.simple_wins / maps)),
        "{depth}"
    );
    assert!(depth.attacker_wins <= maps / 5, "{depth}");
    let shares = [depth.fight_shares(), depth.purchase_shares()].concat();
    assert!(
        shares.iter().all(|&(_, share)| share <= 200.0 / 3.0),
        "{depth}"
    );
}

#[test]
fn thought_is_rewarded_on_fifty_expeditions() {
    assert_deep(50);
}

#[test]
#[ignore = "it takes a minute"]
fn thought_is_rewarded_on_a_thousand_expeditions() {
    assert_deep(1000);
}

#[test]
fn the_autopilot_scores_par_though_it_plans_afresh_for_each_action() {
    for seed in 0..2 {
        let mut run = start(seed);
        let par = run.chart().unwrap().par;
        while run.outcome().is_none() {
            let advice = advise(&run);
            assert_eq!(advice.score, Some(par));
            run = run.play(advice.action).unwrap();
        }
        assert_eq!(best_score(&run), Some(par));
    }
}

/// If some action led to a higher score than the solver has promised, par would not be the most that a map allows.
#[test]
fn the_score_in_reach_is_that_after_the_best_action_even_off_the_best_way() {
    for seed in 0..3 {
        let (mut run, mut dice) = (start(seed), Dice::new(seed, Stream::Computer(0)));
        while run.outcome().is_none() {
            let actions = run.actions();
            if dice.below(4) == 0 {
                let after = actions.iter().map(|&it| best_score(&run.after(it)));
                assert_eq!(after.max().unwrap(), best_score(&run), "{run:?}");
            }
            run = run.after(match dice.below(8) {
                0 => dice.pick(&actions).unwrap(),
                _ => advise(&run).action,
            });
        }
    }
}

#[test]
fn a_run_that_cannot_be_won_is_said_to_be_so_and_is_fought_to_its_end() {
    let mut scenario = survey(1);
    let djinn = &mut scenario.chart.as_mut().unwrap().foes[6];
    djinn.moves = ["sting 79".parse().unwrap(); 4];
    let mut run = Tribe::recorded(&scenario).unwrap();
    assert_eq!(advise(&run).score, None);
    while run.outcome().is_none() {
        let action = advise(&run).action;
        assert!(action != Action::Escape && run.actions_played() < 300);
        run = run.play(action).unwrap();
    }
    assert_eq!(run.outcome().unwrap().reason, Reason::Died);
}

/// The autopilot never escapes, since it enters no fight too soon. This player goes astray now and then.
#[test]
fn each_action_of_a_fight_is_at_some_time_better_than_all_the_others() {
    let mut right = BTreeSet::new();
    for seed in 0..10 {
        let (mut run, mut dice) = (start(seed), Dice::new(seed, Stream::Computer(0)));
        while run.outcome().is_none() && right.len() < 5 {
            let (actions, best) = (run.actions(), advise(&run));
            let is_worse =
                |&it: &Action| it == best.action || best_score(&run.after(it)) < best.score;
            let is_new = run.fight().is_some() && !right.contains(&best.action);
            if is_new && actions.len() > 2 && actions.iter().all(is_worse) {
                right.insert(best.action);
            }
            run = run.after(match dice.below(4) {
                0 => dice.pick(&actions).unwrap(),
                _ => best.action,
            });
        }
    }
    assert_eq!(right.len(), 5, "{right:?}");
}
