//! What holds in every position of every expedition.
#![cfg(test)]

use parlor_games::{
    Dice, Rules, Stream,
    tribe::{Tribe, draw},
};
use parlor_protocol::{
    Note,
    tribe::{
        Action, Item, MAX_HEALTH, MAX_STAMINA, Mode, Monster, Position, Reply, Routes, Scenario,
    },
};
use proptest::{prelude::*, test_runner::RngSeed};

fn map(seed: u64) -> Scenario {
    draw(&mut Dice::new(seed, Stream::Expedition))
}

/// Each run before an action, and that action. The soldier makes for one place after another, and seldom escapes.
fn wander(seed: u64) -> Vec<(Tribe, Action)> {
    let mut run = Tribe::recorded(&map(seed)).unwrap();
    let mut dice = Dice::new(seed, Stream::Computer(0));
    let mut steps = Vec::new();
    while run.outcome().is_none() && steps.len() < 300 {
        let seen = run.position();
        let mut goals = Vec::from_iter(seen.status.keys.iter().map(|it| seen.map.caves[it]));
        goals.extend([seen.map.spring, seen.map.merchant.unwrap()]);
        let mut actions = Routes::new(&seen).to(dice.pick(&goals).unwrap());
        if actions.is_empty() {
            let mut legal = run.actions();
            legal.retain(|&action| action != Action::Escape || dice.below(8) == 0);
            actions.extend(dice.pick(&legal));
        }
        for action in actions {
            steps.push((run, action));
            run = run.play(action).unwrap();
        }
    }
    steps
}

fn monsters_health(seen: &Position) -> u8 {
    match seen.status.mode {
        Mode::Fight { health, .. } => health,
        Mode::Explore | Mode::Shop | Mode::Over => 0,
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 128, ..ProptestConfig::default() })]

    #[test]
    fn a_round_comes_to_what_was_forecast_and_the_move_is_the_one_that_was_shown(seed: u64) {
        for (run, action) in wander(seed) {
            let (before, after) = (run.position(), run.after(action).position());
            let shown = before.expedition.unwrap();
            let Mode::Fight { monster, health } = before.status.mode else { continue };
            for answer in Action::ANSWERS {
                prop_assert_eq!(shown.forecast(answer).is_some(), run.check(answer).is_ok());
            }
            let Some(round) = shown.forecast(action) else { continue };
            prop_assert_eq!(run.notes(action)[0], Note::Round { monster, round });
            prop_assert_eq!(after.status.health, before.status.health.saturating_sub(round.taken()));
            let next = shown.chart.foes[monster].moves[0];
            match round.reply {
                Reply::Falls => prop_assert!(round.dealt == health && after.cleared.contains(monster)),
                Reply::Stopped(tactic) => {
                    prop_assert_eq!((tactic, monsters_health(&after)), (next.tactic, health - round.dealt));
                }
                Reply::Made(made) if made.tactic.is_blow() => prop_assert_eq!(made, next),
                Reply::Made(made) => prop_assert!(made.tactic == next.tactic && made.power <= next.power),
            }
        }
    }

    #[test]
    fn the_score_is_the_sum_that_the_rules_give_and_nothing_passes_its_limit(seed: u64) {
        for (actions, (run, _)) in (0..).zip(wander(seed)) {
            let Position { status, cleared, strengths, expedition, .. } = run.position();
            let expedition = expedition.unwrap();
            let twenties = cleared.iter().count() as i32 + i32::from(status.elixirs);
            prop_assert_eq!(i32::from(expedition.score), (i32::from(status.health) + 20 * twenties - actions).max(0));
            prop_assert!(status.health <= MAX_HEALTH && expedition.stamina <= MAX_STAMINA);
            if let Mode::Fight { monster, health } = status.mode {
                prop_assert!(Some(health) <= strengths[monster]);
            }
        }
    }

    #[test]
    fn a_fight_always_begins_as_the_map_showed_it_also_after_an_escape(seed: u64) {
        for (run, action) in wander(seed) {
            let (before, after) = (run.position(), run.after(action).position());
            if let (Mode::Explore, Mode::Fight { monster, health }) = (before.status.mode, after.status.mode) {
                let [before, after] = [before, after].map(|it| it.expedition.unwrap());
                prop_assert_eq!((Some(health), after.stamina), (map(seed).lairs[monster].strength, 1));
                prop_assert_eq!(before.chart, after.chart);
            }
        }
    }

    #[test]
    fn a_kill_names_the_keys_that_were_gained_and_no_others(seed: u64) {
        for (run, action) in wander(seed) {
            let [before, after] = [run, run.after(action)].map(|it| it.position().status.keys);
            for note in run.notes(action) {
                let Note::Kill { keys, .. } = note else { continue };
                prop_assert_eq!(keys, after.iter().filter(|&it| !before.contains(it)).collect());
            }
        }
    }

    #[test]
    fn a_purchase_costs_its_price_and_does_what_it_says(seed: u64) {
        for (run, action) in wander(seed) {
            let Some((item, price)) = run.chart().unwrap().offer(action) else { continue };
            let (before, after) = (run.kit(), run.after(action).kit());
            let gains = [after.elixirs - before.elixirs, after.defence - before.defence, after.might - before.might];
            let expected = match item {
                Item::Elixir => [1, 0, 0],
                Item::Shield => [0, 3, 0],
                Item::Sword | Item::Coin => [0, 0, 3],
            };
            prop_assert_eq!((before.coins - after.coins, gains), (price, expected));
        }
    }

    #[test]
    fn an_elixir_can_be_drunk_only_when_it_would_heal(seed: u64) {
        for (run, _) in wander(seed) {
            let kit = run.kit();
            let would_heal = run.fight().is_some() && kit.elixirs > 0 && kit.health < MAX_HEALTH;
            prop_assert_eq!(run.check(Action::Elixir).is_ok(), would_heal);
            prop_assert_eq!(run.actions().contains(&Action::Elixir), would_heal);
        }
    }

    #[test]
    fn the_whole_map_is_in_a_runs_record_at_any_moment(seed: u64) {
        for (run, _) in wander(seed) {
            prop_assert_eq!(run.scenario(), map(seed));
        }
    }

    #[test]
    fn four_caves_lead_to_the_artifact_and_no_fewer(seed: u64) {
        let seen = Tribe::recorded(&map(seed)).unwrap().position();
        let mut keys = seen.status.keys;
        for _ in 0..3 {
            prop_assert!(!keys.contains(Monster::LAST));
            keys.extend(keys.iter().flat_map(|monster| seen.drops(monster).iter()));
        }
        prop_assert!(keys.contains(Monster::LAST));
    }
}

#[test]
fn a_map_that_could_not_be_played_is_refused_with_the_reason() {
    let refusal = |damage: fn(&mut Scenario)| {
        let mut scenario = map(1);
        damage(&mut scenario);
        Tribe::recorded(&scenario).unwrap_err().to_string()
    };
    assert!(refusal(|it| it.map.merchant = None).contains("has a merchant"));
    assert!(refusal(|it| it.lairs[0].strength = Some(0)).contains("from 1 to 200"));
    assert!(refusal(|it| it.chart.as_mut().unwrap().prices[0] = 0).contains("at least 2 coins"));
    assert!(refusal(|it| it.lairs[6].hint = "7".parse().unwrap()).contains("hint names"));
    let lock_in = |it: &mut Scenario| {
        for lair in &mut it.lairs {
            lair.drops = lair
                .drops
                .iter()
                .filter(|&key| key != Monster::LAST)
                .collect();
        }
        (it.lairs[6].drops, it.lairs[6].hint) = ("7".parse().unwrap(), "7".parse().unwrap());
    };
    assert!(refusal(lock_in).contains("no chain of keys"));
}
