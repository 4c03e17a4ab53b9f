use parlor_games::{AnyGame, Start};
use parlor_protocol::{Outcome, Play, Reason};

use super::*;

/// It gives monster 5 a health of 30.
const SEED: u64 = 8;

/// The lines of `positions.jsonl` for a game, and the endings that its script reaches.
fn play(game: Game) -> (String, Vec<Outcome>) {
    let variant = game.variants()[0];
    let mut now = AnyGame::new(Start::new(variant, SEED)).unwrap();
    let (mut last, mut notes) = (None, Vec::new());
    let (mut lines, mut endings) = (String::new(), Vec::new());
    for &beat in scripts::of(game) {
        let action = match beat {
            Beat::Begin(position) => {
                now = AnyGame::parse(variant, position).unwrap();
                (last, notes) = (None, Vec::new());
                continue;
            }
            Beat::Say(_) => None,
            Beat::Ask(_, text) | Beat::Quiz(_, text) | Beat::Reply(text) => {
                Some(now.read(&Play::text(text)).expect(text))
            }
        };
        let view = now.view(last, now.outcome().is_none());
        let stored = Stored {
            view,
            notes: notes.clone(),
            action,
        };
        lines += &(serde_json::to_string(&stored).unwrap() + "\n");
        if let Some(action) = action {
            (last, notes) = (Some(action), now.notes(action));
            now = now.play(action).unwrap();
            endings.extend(now.outcome());
        }
    }
    (lines, endings)
}

#[test]
fn the_stored_positions_are_those_that_the_rules_give() {
    let expected = Game::ALL.map(|game| play(game).0).concat();
    if std::env::var_os("PARLOR_WRITE_LESSONS").is_some() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/positions.jsonl");
        return std::fs::write(path, expected).unwrap();
    }
    let remedy = "run this test with PARLOR_WRITE_LESSONS=1";
    assert!(POSITIONS.lines().eq(expected.lines()), "{remedy}");
    for game in Game::ALL {
        let steps = Lesson::of(game).steps;
        assert_eq!(steps.len(), play(game).0.lines().count());
        assert_eq!(steps.last().unwrap().task, Task::Read);
    }
}

#[test]
fn each_lesson_reaches_what_it_tells_of() {
    let reasons = |game| Vec::from_iter(play(game).1.iter().map(|ending| ending.reason));
    assert_eq!(reasons(Game::Morris), [Reason::TwoMen]);
    assert_eq!(
        reasons(Game::Onitama),
        [Reason::MasterCaptured, Reason::TempleReached]
    );
    let kill = r#"{"Kill":{"monster":"M5","keys":34,"coin":true}}"#;
    assert!(play(Game::Tribe).0.lines().last().unwrap().contains(kill));
}
