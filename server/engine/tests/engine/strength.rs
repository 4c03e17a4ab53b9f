//! The engine against independent values, and the levels against their promises.

use std::sync::atomic::AtomicBool;

use parlor_engine::{
    Budget, Question,
    arena::{Contest, Score, Setting},
    solver::{Census, Solution},
};
use parlor_games::{AnyGame, Dice, Start, Stream};
use parlor_protocol::{Game, Level, Reason, Value, Variant};

use crate::{ENGINE, onitama_rows, six_rows};

/// Checks the value, and that the best action keeps it.
fn check(game: AnyGame, value: Value, budget: &Budget) {
    let verdict = ENGINE.analyse(&Question::new(game), budget);
    assert_eq!(verdict.value, value, "{}", game.position());
    let next = game.play(verdict.best.unwrap()).unwrap();
    let expected = match value {
        _ if next.is_mid_turn() => value,
        Value::Win(turns) => Value::Loss(turns - 1),
        Value::Loss(turns) => Value::Win(turns - 1),
        other => other,
    };
    assert_eq!(
        ENGINE.analyse(&Question::new(next), budget).value,
        expected,
        "after {}",
        game.position()
    );
}

#[test]
fn morris_values_match_an_independent_solver() {
    let start = (
        AnyGame::new(Start::new(Variant::Six, 0)).unwrap(),
        Value::Draw,
    );
    let rows: Vec<_> = six_rows().chain([start]).collect();
    assert_eq!(rows.len(), 140);
    rows.into_iter()
        .for_each(|(game, value)| check(game, value, &Budget::depth(1)));
    let census = Census {
        wins: 10_737_276,
        draws: 814_676,
        losses: 7_655_236,
        longest: 119,
    };
    assert_eq!(ENGINE.solution(&|_| {}).census(), census);
}

#[test]
fn onitama_values_match_an_independent_search_in_every_style() {
    assert_eq!(onitama_rows().count(), 72);
    let selective = Budget {
        nodes: Some(5_000_000),
        ..Budget::default()
    };
    for budget in [
        Budget::depth(9),
        Budget {
            helpers: 1,
            ..selective.clone()
        },
        selective,
    ] {
        onitama_rows().for_each(|(game, value)| check(game, value, &budget));
    }
}

#[test]
fn a_short_search_never_claims_a_wrong_or_quicker_result() {
    for ((game, truth), nodes) in
        onitama_rows().flat_map(|row| [50, 500, 5000].map(|nodes| (row, nodes)))
    {
        let budget = Budget {
            nodes: Some(nodes),
            ..Budget::default()
        };
        match (ENGINE.analyse(&Question::new(game), &budget).value, truth) {
            (Value::Eval(_), _) => {}
            (Value::Win(said), Value::Win(is)) | (Value::Loss(said), Value::Loss(is))
                if said >= is => {}
            (said, _) => panic!("{} is {truth}, not {said}", game.position()),
        }
    }
}

#[test]
fn a_damaged_cache_is_rebuilt_and_a_sound_one_is_used() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table");
    let builds = || {
        let built = std::cell::Cell::new(false);
        Solution::obtain(Some(&path), &|_| built.set(true));
        built.get()
    };
    assert!(builds());
    assert!(!builds());
    let sound = std::fs::read(&path).unwrap();
    let mut damaged = sound.clone();
    damaged[sound.len() / 2] ^= 1;
    std::fs::write(&path, damaged).unwrap();
    assert!(builds());
    assert!(std::fs::read(&path).unwrap() == sound);
}

#[test]
fn every_level_above_random_takes_a_win_in_one() {
    for (seed, (game, _)) in (0..).zip(onitama_rows().filter(|&(_, value)| value == Value::Win(1)))
    {
        for level in &Level::ALL[1..] {
            let mut dice = Dice::new(seed, Stream::Computer(0));
            let action = ENGINE
                .choose(*level, &Question::new(game), &Budget::default(), &mut dice)
                .unwrap();
            assert!(
                game.play(action).unwrap().outcome().is_some(),
                "{level} in {}",
                game.position()
            );
        }
    }
}

#[test]
fn a_cancelled_search_still_gives_a_legal_action_at_every_size() {
    let budget = Budget {
        cancel: AtomicBool::new(true).into(),
        ..Budget::default()
    };
    for (size, level) in [5u8, 7, 15]
        .into_iter()
        .flat_map(|size| Level::ALL.map(|level| (size, level)))
    {
        let game = AnyGame::new(Start {
            size: size.try_into().ok(),
            ..Start::new(Variant::Deck, 3)
        })
        .unwrap();
        let action = ENGINE.choose(
            level,
            &Question::new(game),
            &budget,
            &mut Dice::new(0, Stream::Computer(0)),
        );
        assert!(game.play(action.unwrap()).is_ok());
    }
}

fn contest(variant: Variant, levels: [Level; 2], pairs: u32) -> Score {
    let contest = Contest {
        variant,
        size: None,
        settings: levels.map(Setting::Level),
        pairs,
        seed: 1,
        jobs: 2,
    };
    contest.run(&ENGINE, || {}).unwrap()
}

#[test]
fn each_of_the_lower_levels_beats_the_one_below() {
    for variant in [Variant::Six, Variant::Nine, Variant::Deck] {
        for (pair, pairs) in Level::ALL.windows(2).zip([100, 100, 10]) {
            let score = contest(variant, [pair[1], pair[0]], pairs);
            assert!(
                score.share() >= 0.75,
                "{variant}: {} against {}: {score}",
                pair[1],
                pair[0]
            );
        }
    }
}

#[test]
fn hard_beats_medium_in_the_later_variants() {
    for variant in [Variant::Twelve, Variant::Lasker, Variant::Path] {
        let score = contest(variant, [Level::Hard, Level::Medium], 10);
        assert!(score.share() >= 0.75, "{variant}: {score}");
    }
}

#[test]
fn filling_the_board_is_valued_as_a_draw() {
    let game = AnyGame::parse(Variant::Twelve, "#@#@#@@#@#@##@#@##@#@#@. 2 0 1").unwrap();
    let full = game.play(game.actions()[0]).unwrap();
    let value = |game| {
        ENGINE
            .analyse(&Question::new(game), &Budget::depth(3))
            .value
    };
    assert_eq!(
        [value(game), value(full)],
        [
            parlor_protocol::Value::Eval(0),
            parlor_protocol::Value::Draw
        ]
    );
    let explored = ENGINE.explore(&Question::new(game), &Budget::depth(3));
    assert_eq!(explored.candidates[0].value, parlor_protocol::Value::Draw);
}

#[test]
fn in_the_solved_game_best_never_loses_and_hard_sometimes_does() {
    let score = contest(Variant::Six, [Level::Best, Level::Hard], 20);
    assert!(score.losses() == 0 && score.wins() > 0, "{score}");
}

#[test]
fn the_autopilot_wins_a_thousand_runs_of_each_variant_with_dice() {
    for (&variant, seed) in Game::Tribe
        .variants()
        .iter()
        .filter(|&&variant| variant != Variant::Expedition)
        .flat_map(|v| (0..1000).map(move |seed| (v, seed)))
    {
        let mut game = AnyGame::new(Start::new(variant, seed)).unwrap();
        let mut dice = Dice::new(seed, Stream::Computer(0));
        for _ in 0..400 {
            let Some(action) = ENGINE.choose(
                Level::Best,
                &Question::new(game),
                &Budget::default(),
                &mut dice,
            ) else {
                break;
            };
            game = game.play(action).unwrap();
        }
        assert_eq!(
            game.outcome().map(|outcome| outcome.reason),
            Some(Reason::Artifact),
            "{variant} {seed}"
        );
    }
}
