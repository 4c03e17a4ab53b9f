use parlor_games::{AnyGame, Start, tribe::Tribe};
use parlor_protocol::{
    Outcome, Play, Reason,
    tribe::{Chart, Foe, Lair, Map, Scenario},
};

use super::*;

/// It gives monster 5 a health of 30.
const SEED: u64 = 8;

/// Each cave's cell, health, keys dropped, holders of its own key, moves and loot.
const CAVES: [&str; 7] = [
    "1,3; 50; 3; -; strike 6, strike 16, strike 7, sting 24; sword",
    "4,1; 45; 4; -; sting 9, strike 26, sting 10, strike 16; coin",
    "3,5; 70; 5; 1; howl 4, strike 8, strike 9, strike 21; elixir",
    "6,2; 60; 6; 2; strike 10, feed 16, strike 27, strike 13; shield",
    "2,7; 95; 7; 3; strike 11, storm 12, crush 30, rest; coin",
    "5,4; 90; -; 4; strike 12, crush 34, strike 8, crush 22; elixir",
    "6,7; 105; -; 5; howl 3, sting 18, storm 12, crush 33; -",
];

fn expedition() -> Scenario {
    let caves = CAVES.map(|cave| Vec::from_iter(cave.split("; ")));
    let lairs = caves.each_ref().map(|cave| Lair {
        strength: cave[1].parse().ok(),
        drops: cave[2].parse().unwrap(),
        hint: cave[3].parse().unwrap(),
    });
    let foes = caves.each_ref().map(|cave| {
        let mut moves = cave[4].split(',').map(|it| it.parse().unwrap());
        Foe {
            moves: [(); 4].map(|()| moves.next().unwrap()),
            loot: cave[5].parse().ok(),
        }
    });
    let map = Map {
        caves: caves.each_ref().map(|cave| cave[0].parse().unwrap()),
        spring: "7,5".parse().unwrap(),
        merchant: "3,3".parse().ok(),
    };
    let with_par = |par| Scenario {
        map,
        lairs,
        heals: Vec::new(),
        chart: Some(Chart {
            foes,
            prices: [2, 3, 2],
            par,
        }),
    };
    let plan = parlor_engine::expedition::solve(&Tribe::recorded(&with_par(0)).unwrap());
    with_par(plan.unwrap().score)
}

/// The lines of `positions.jsonl` for a game, and the endings that its script reaches.
fn play(variant: Variant) -> (String, Vec<Outcome>) {
    let scenario = (variant == Variant::Expedition).then(expedition);
    let start = Start {
        scenario: scenario.as_ref(),
        ..Start::new(variant, SEED)
    };
    let mut now = AnyGame::new(start).unwrap();
    let (mut last, mut notes) = (None, Vec::new());
    let (mut lines, mut endings) = (String::new(), Vec::new());
    for &beat in scripts::of(variant) {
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
    let expected = Lesson::ALL.map(|variant| play(variant).0).concat();
    if std::env::var_os("PARLOR_WRITE_LESSONS").is_some() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/positions.jsonl");
        return std::fs::write(path, expected).unwrap();
    }
    let remedy = "run this test with PARLOR_WRITE_LESSONS=1";
    assert!(POSITIONS.lines().eq(expected.lines()), "{remedy}");
    for variant in Lesson::ALL {
        let steps = Lesson::of(variant).steps;
        assert_eq!(steps.len(), play(variant).0.lines().count());
        assert_eq!(steps.last().unwrap().task, Task::Read);
    }
}

#[test]
fn each_lesson_reaches_what_it_tells_of() {
    let reasons = |variant| Vec::from_iter(play(variant).1.iter().map(|ending| ending.reason));
    assert_eq!(reasons(Variant::Six), [Reason::TwoMen]);
    assert_eq!(
        reasons(Variant::Classic),
        [Reason::MasterCaptured, Reason::TempleReached]
    );
    let kill = r#"{"Kill":{"monster":"M5","keys":34,"coin":true}}"#;
    let last_line = |variant| play(variant).0.lines().last().unwrap().to_owned();
    assert!(last_line(Variant::Merchant).contains(kill));
    assert!(last_line(Variant::Expedition).contains(r#"{"Found":"Sword"}"#));
}
