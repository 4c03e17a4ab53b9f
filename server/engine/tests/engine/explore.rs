//! Every action's value, against independent values.

use parlor_engine::{Budget, Exploration, Question};
use parlor_games::{AnyGame, Start};
use parlor_protocol::{Value, Variant};

use crate::{ENGINE, before, cancelled, merit, nine_rows, nodes, onitama_rows, six_rows};

/// Explores, and checks what must hold of every answer.
fn explore(game: AnyGame, budget: &Budget) -> Exploration {
    let explored = ENGINE.explore(&Question::new(game), budget);
    let candidates = &explored.candidates;
    assert_eq!(candidates.len(), game.actions().len());
    for action in game.actions() {
        assert!(candidates.iter().any(|it| it.action == action));
    }
    assert!(candidates.is_sorted_by_key(|it| -merit(it.value)));
    for candidate in candidates {
        let next = game.play(candidate.action).unwrap();
        assert_eq!(candidate.position.as_str(), next.position());
        assert_eq!(candidate.line[0], candidate.action);
        end_of(game, &candidate.line);
    }
    explored
}

fn end_of(game: AnyGame, line: &[parlor_protocol::Action]) -> AnyGame {
    line.iter()
        .fold(game, |game, &action| game.play(action).unwrap())
}

#[test]
fn in_six_mens_morris_every_value_is_the_tables() {
    for (game, value) in six_rows() {
        let explored = explore(game, &Budget::default());
        assert!(explored.exact);
        let best = &explored.candidates[0];
        assert_eq!(best.value, value, "{}", game.position());
        if matches!(value, Value::Win(..16) | Value::Loss(..16)) {
            assert!(end_of(game, &best.line).outcome().is_some());
        }
        for candidate in explored.candidates {
            let next = game.play(candidate.action).unwrap();
            let verdict = ENGINE.analyse(&Question::new(next), &Budget::default());
            assert_eq!(candidate.value, before(&next, verdict.value));
            if next.is_mid_turn() {
                let removals = explore(next, &Budget::default());
                assert_eq!(removals.candidates[0].value, candidate.value);
            }
        }
    }
}

#[test]
fn in_onitama_the_best_value_is_an_independent_searchs_and_its_line_ends_the_game() {
    for (game, value) in onitama_rows() {
        let best = explore(game, &nodes(400_000)).candidates.remove(0);
        assert_eq!(best.value, value, "{}", game.position());
        assert!(
            end_of(game, &best.line).outcome().is_some(),
            "{}",
            game.position()
        );
    }
}

#[test]
fn with_no_table_nine_mens_morris_gets_its_short_wins_and_no_wrong_result() {
    for (game, truth) in nine_rows() {
        match (explore(game, &nodes(300_000)).candidates[0].value, truth) {
            (said, Value::Win(..=5) | Value::Loss(..=5)) => assert_eq!(said, truth),
            (Value::Eval(_), _) => {}
            (Value::Win(said), Value::Win(is)) | (Value::Loss(said), Value::Loss(is))
                if said >= is => {}
            (said, _) => panic!("{} is {truth}, not {said}", game.position()),
        }
    }
}

#[test]
fn a_larger_budget_goes_deeper() {
    let start = AnyGame::new(Start::new(Variant::Classic, 0)).unwrap();
    let [quick, long] = [2000, 200_000].map(|budget| explore(start, &nodes(budget)));
    assert!(0 < quick.depth && quick.depth < long.depth && !long.exact);
    assert!(long.candidates[0].line.len() >= 4);
}

#[test]
fn with_no_time_at_all_every_action_is_still_listed() {
    let large = Start {
        size: 15.try_into().ok(),
        ..Start::new(Variant::Deck, 1)
    };
    for start in [Start::new(Variant::Nine, 0), large] {
        explore(AnyGame::new(start).unwrap(), &cancelled());
    }
}

#[test]
fn a_finished_game_has_no_candidates() {
    let over = AnyGame::parse(Variant::Six, "##...@@@........ 1 0 0").unwrap();
    assert!(explore(over, &Budget::default()).candidates.is_empty());
}
