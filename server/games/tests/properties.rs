//! What holds in every position of every game.
#![cfg(test)]

use std::collections::BTreeSet;

use parlor_games::{AnyGame, Dice, Start, Stream, Table};
use parlor_protocol::{
    Action, Game, Play, Ply, Variant, View, morris,
    onitama::{self, Card, Square},
    tribe,
};
use proptest::{prelude::*, test_runner::RngSeed};

fn starts() -> impl Strategy<Value = Start<'static>> {
    let variants: Vec<Variant> = Game::ALL
        .iter()
        .flat_map(|game| game.variants())
        .copied()
        .collect();
    let sizes = prop::sample::select(vec![5u8, 5, 5, 7, 15]);
    (prop::sample::select(variants), sizes, any::<u64>()).prop_map(|(variant, size, seed)| Start {
        size: size
            .try_into()
            .ok()
            .filter(|_| variant.game() == Game::Onitama),
        ..Start::new(variant, seed)
    })
}

fn random_game(start: Start<'_>, plies: u32) -> Table {
    let mut table = Table::new(AnyGame::new(start).unwrap(), start.seed.is_multiple_of(2));
    let mut dice = Dice::new(start.seed, Stream::Computer(0));
    while table.ply() < plies && table.outcome().is_none() {
        table
            .play(dice.pick(&table.game().actions()).unwrap())
            .unwrap();
    }
    table
}

/// Every action that could be sent for this position, legal or not.
fn candidates(view: &View) -> Vec<Action> {
    let points = || morris::Shape::Nine.points();
    let mut all: Vec<Action> = tribe::Action::ALL.map(Action::from).into();
    all.extend(
        points()
            .flat_map(|p| [morris::Action::Put(p), morris::Action::Remove(p)])
            .map(Action::from),
    );
    all.extend(
        points().flat_map(|a| points().map(move |b| Action::from(morris::Action::Move(a, b)))),
    );
    if let View::Onitama(scene) = view {
        let side = scene.position.size.get();
        let squares =
            || (0..=side).flat_map(|file| (0..=side).map(move |rank| Square::new(file, rank)));
        let near = |a: Square| {
            squares().filter(move |b| a.rank().abs_diff(b.rank()) + a.file().abs_diff(b.file()) < 4)
        };
        // The cards in play, and one of each set that may not be.
        let hands = scene.position.sides.iter().flat_map(|side| side.hand);
        let cards: BTreeSet<Card> = hands
            .chain([scene.position.spare, Card::Tiger, Card::Kirin])
            .collect();
        for card in cards {
            all.extend(squares().flat_map(|a| {
                near(a).map(move |b| Action::from(onitama::Action::step(card, a, b)))
            }));
        }
    }
    all
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn notation_round_trips(start in starts(), plies in 0..300u32) {
        let game = *random_game(start, plies).game();
        if let View::Tribe(scene) = game.view(None, true) {
            prop_assert_eq!(game.position().to_uppercase().parse(), Ok(scene.position.status));
        } else {
            prop_assert_eq!(AnyGame::parse(start.variant, &game.position().replace(' ', "  ")), Ok(game));
        }
        for action in game.actions() {
            let shouted = format!("\u{feff} {}\r\n", action.to_string().to_uppercase().replace(' ', " \t"));
            prop_assert_eq!(game.read(&Play::Text(shouted)), Ok(action));
        }
    }

    #[test]
    fn exactly_the_listed_actions_are_accepted(start in starts(), plies in 0..200u32) {
        let table = random_game(start, plies);
        let view = table.view_at(table.ply(), true);
        let accepted = candidates(&view).into_iter().filter(|&action| table.preview(action).is_ok());
        let mut accepted: Vec<String> = accepted.map(|action| action.to_string()).collect();
        accepted.sort();
        prop_assert_eq!(accepted, view.legal_text());
    }

    #[test]
    fn undo_restores_the_earlier_position(start in starts(), earlier in 0..100u32, more in 1..100u32) {
        let (before, mut after) = (random_game(start, earlier), random_game(start, earlier + more));
        after.rewind(before.ply());
        prop_assert_eq!((after.game(), after.outcome()), (before.game(), before.outcome()));
        // Playing on ends as if nothing had been taken back, repetitions included.
        let whole = random_game(start, 1000);
        whole.actions().skip(before.ply() as usize).try_for_each(|action| after.play(action))?;
        prop_assert_eq!((after.game(), after.outcome()), (whole.game(), whole.outcome()));
    }

    #[test]
    fn a_past_ply_looks_as_it_did_when_it_was_the_last(start in starts(), earlier in 0..130u32, more in 0..70u32) {
        let (then, mut now) = (random_game(start, earlier), random_game(start, earlier + more));
        let look = |table: &Table, ply| (table.view_at(ply, true), table.notes_at(ply), table.before(ply));
        let ply = then.ply();
        prop_assert_eq!(look(&now, ply), look(&then, ply));
        now.rewind(ply);
        prop_assert_eq!(look(&now, ply), look(&then, ply));
    }

    #[test]
    fn a_history_has_each_ply_as_it_looks_alone(start in starts(), plies in 0..100u32, from in 0..110u32) {
        let table = random_game(start, plies);
        let alone = |ply| Ply { ply, view: table.view_at(ply, true), notes: table.notes_at(ply) };
        prop_assert_eq!(table.plies(from).collect::<Vec<_>>(), (from..=table.ply()).map(alone).collect::<Vec<_>>());
    }

    #[test]
    fn a_seed_and_its_actions_replay_to_the_same_game(start in starts(), plies in 0..1000u32) {
        let table = random_game(start, plies);
        let replayed = table.actions().try_fold(AnyGame::new(start).unwrap(), |game, action| game.play(action));
        prop_assert_eq!(replayed, Ok(*table.game()));
    }

    #[test]
    fn what_a_run_showed_is_enough_to_replay_it(seed: u64) {
        let start = Start::new(Variant::Generated, seed);
        let table = random_game(start, 1500);
        let AnyGame::Tribe(run) = table.game() else { unreachable!() };
        let scenario = run.scenario();
        let mut again = Table::new(AnyGame::new(Start { scenario: Some(&scenario), seed: 0, ..start })?, false);
        for (ply, action) in (1..).zip(table.actions()) {
            again.play(action)?;
            prop_assert_eq!(again.view_at(ply, true), table.view_at(ply, true));
        }
    }

    #[test]
    fn parsers_answer_any_text_without_control_codes(
        start in starts(),
        text in "(?s).{0,40}|[a-x0-9 #@.,/XYxy]{0,60}|(put|move|remove|crab|ox|[0-9]{1,3}) ?\\PC{1,3} \\PC{1,3}",
        cut in 0..60usize,
    ) {
        let game = AnyGame::new(start).unwrap();
        let mut damaged = game.position();
        damaged.insert_str(cut.min(damaged.len()), &text.chars().take(2).collect::<String>());
        let errors = [
            game.read(&Play::Text(text.clone())).and_then(|action| game.play(action)).err().map(|e| e.to_string()),
            AnyGame::parse(start.variant, &text).err().map(|e| e.to_string()),
            AnyGame::parse(start.variant, &damaged).err().map(|e| e.to_string()),
            damaged.parse::<tribe::Status>().err().map(|e| e.to_string()),
        ];
        for error in errors.into_iter().flatten() {
            prop_assert!(!error.is_empty() && !error.contains(char::is_control), "{error:?}");
        }
    }
}
