//! Exported games.

use std::fs;

use parlor_games::{Dice, Stream};
use parlor_tests::{JsonClient, Server, User, fuzzing};
use serde_json::json;

use crate::{Party, party, text};

fn replay(user: &User, bytes: impl AsRef<[u8]>) -> Result<String, String> {
    fs::write(user.home.path().join("game.txt"), bytes).unwrap();
    let output = user.run("parlor", &["replay", "game.txt"], "");
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() {
        Ok(text(output.stdout))
    } else {
        Err(text(output.stderr))
    }
}

#[test]
fn each_game_replays_to_the_same_positions_and_a_run_shows_no_seed() {
    let server = Server::start(&["--in-memory"]);
    let Party {
        pipes: [mut ada],
        users: [user],
    } = party(&server, ["ada"]);
    for (game, variant, seats) in [
        ("morris", "nine", 2),
        ("onitama", "deck", 2),
        ("tribe", "generated", 1),
    ] {
        let id = ada.create(json!({"game": game, "variant": variant, "seed": 987_654_321, "seats": vec!["easy"; seats], "pace_ms": 0}));
        let result =
            ada.push(|event| event["match"] == id && event["result"].is_object())["result"].clone();
        let file = user.says(&["export", &server.address, text(&id)], "");
        assert!(!file.contains("987654321"));
        let shown = replay(&user, file).unwrap();
        let mut lines = shown.lines();
        for ply in ada.on(&id, "history")["plies"].as_array().unwrap() {
            assert!(lines.any(|line| line == ply["position"]), "{ply}");
        }
        assert!(lines.any(|line| line.starts_with("Result: ") && line.ends_with(text(&result["reason"]))));
    }
}

const ONITAMA: &str = include_str!("../../fixtures/onitama-1.txt");

#[test]
fn format_1_files_keep_opening_however_they_are_saved() {
    let ada = User::new("ada");
    let files = [
        (ONITAMA, "Result: 0-1 resigned"),
        (
            include_str!("../../fixtures/tribe-1.txt"),
            "Result: artifact",
        ),
    ];
    for (file, result) in files {
        let expected = replay(&ada, file).unwrap();
        assert!(expected.contains(result), "{expected}");
        let utf16 =
            |bytes: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(bytes).collect();
        let forms: [Vec<u8>; 7] = [
            format!("\u{feff}{}", file.replace('\n', " \r\n\r\n")).into(),
            file.replace('\n', "\r").trim_end().into(),
            utf16(u16::to_le_bytes, &format!("\u{feff}{file}")),
            utf16(u16::to_be_bytes, &format!("\u{feff}{file}")),
            format!(
                "# my best game\n{{ over\ntwo lines }}{}",
                file.replace('\n', " ; so\n")
            )
            .into(),
            file.to_uppercase().into(),
            file.to_lowercase().into(),
        ];
        for form in forms {
            assert_eq!(
                replay(&ada, form).map(|shown| shown.to_lowercase()),
                Ok(expected.to_lowercase())
            );
        }
    }
}

#[test]
fn a_wrong_file_is_reported_with_its_line_and_reason() {
    let ada = User::new("ada");
    let line = ONITAMA
        .lines()
        .position(|line| line.starts_with("2. "))
        .unwrap()
        + 1;
    for (file, reason) in [
        (
            ONITAMA.replace("2. mantis", "2. tiger"),
            format!("line {line}: \"tiger d1 c2\": you hold mantis and rooster, not tiger"),
        ),
        (ONITAMA.replace("2. mantis d1 c2\n", ""), "PlyCount".into()),
        (
            ONITAMA.replace("resigned", "temple_reached"),
            "the actions stop before that".into(),
        ),
        (
            ONITAMA.replace("Parlor \"1", "Parlor \"2"),
            "newer Parlor".into(),
        ),
        (
            ONITAMA.to_owned() + &ONITAMA.replace("2. mantis", "2. tiger"),
            format!("game 2: line {}: ", ONITAMA.lines().count() + line),
        ),
        (String::new(), "not an exported game".into()),
    ] {
        let error = replay(&ada, file).unwrap_err();
        assert!(error.contains(&reason), "{error}");
    }
}

/// Player 1 opens and closes a mill, and both go on past a threefold repetition.
const LIST: &str = "\
[Event \"Club night\"]
[Round \"2\"]
[Date \"2026.03.04\"]
[White \"ada\"]
[Black \"bob\"]
[FEN \"********/@*@*@*@*/O*OO***O w m s 4 0 4 0 0 0\"]

1. a7-a4 d2-d1 2. a4-a7 d1-d2 3. a7-a4 {again} d2-d1 4. a4-a7 d1-d2?
5. g4-g7xd6 (5. g1-d1) 20-23
6. 3-15 *
";

#[test]
fn a_players_list_is_replayed_and_so_is_a_file_of_many_games() {
    let ada = User::new("ada");
    let shown = replay(&ada, LIST).unwrap();
    assert!(
        shown.contains("\n##........@..@#.......@# 2 0 0\n"),
        "{shown}"
    );

    let unplayed =
        "[Event \"Club night\"]\n[Game \"morris\"]\n[Result \"0-1\"]\n[Reason \"abandoned\"]\n";
    let all = replay(
        &ada,
        format!("{unplayed}\n{LIST}\n[Event \"?\"]\n{ONITAMA}"),
    )
    .unwrap();
    let titles: Vec<&str> = all
        .lines()
        .filter(|line| line.starts_with("Game "))
        .collect();
    assert_eq!(titles.len(), 3);
    assert_eq!(
        titles[1],
        "Game 2 of 3: ada - bob  *  Club night, round 2, 2026.03.04"
    );
    assert!(all.contains(&shown));
}

#[test]
fn the_readers_fuzz_target_holds_on_damaged_files() {
    let mut dice = Dice::new(1, Stream::Rolls);
    let files = [
        LIST,
        ONITAMA,
        "1. a7 a4 2. d7 b4 3. g7xb4 c4",
        "1. Crab c5c4 rooster:c1d2",
    ];
    for _ in 0..3000 {
        let mut bytes = dice.pick(&files).unwrap().as_bytes().to_vec();
        for _ in 0..dice.below(4) {
            let at = dice.below(bytes.len());
            bytes[at] = dice.pick(b" \n.-x(){}[]\"#*123adg\xff").unwrap();
        }
        fuzzing::records(&bytes);
    }
}
