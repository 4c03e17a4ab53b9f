use serde_json::{Value, json};

use super::*;

/// Every command, with every field that it knows.
fn examples() -> Vec<Value> {
    let mut create = json!({
        "game": "onitama", "variant": "deck", "size": 7, "position": "p", "seed": 1, "repetition": true,
        "seats": ["me", "easy"], "pace_ms": 0, "private": true, "clock": "5+3", "daily": false,
    });
    let mut challenge = create.clone();
    challenge["name"] = "bob".into();
    create["cards"] = json!(["ox", "fox", "dog", "eel", "rat"]);
    challenge["pool"] = create["cards"].clone();
    let open = json!({
        "format": "swiss", "game": "morris", "variant": "nine", "clock": "1", "title": "t", "rounds": 3, "players": 4,
        "games": 2, "size": 7, "season": "s", "commentary": true,
    });
    let table = [
        ("create", create),
        ("challenge", challenge),
        (
            "quick",
            json!({"game": "morris", "variant": "six", "clock": "5"}),
        ),
        ("list", json!({"limit": 5, "after": "9", "follow": true})),
        ("move", json!({"match": "m", "move": "a", "rev": 0})),
        ("seat", json!({"match": "m", "seat": 2, "who": "easy"})),
        ("history", json!({"match": "m", "from": 0, "limit": 9})),
        ("chat", json!({"match": "m", "text": "hi"})),
        ("analyse", json!({"match": "m", "from": 0, "to": 9})),
        (
            "join resign abort claim undo reset draw more_time rematch decline watch leave export",
            json!({"match": "m"}),
        ),
        (
            "leaderboard",
            json!({"game": "tribe", "variant": "classic", "daily": false}),
        ),
        ("profile", json!({"name": "bob", "after": 3})),
        ("tournament_open", open),
        (
            "tournament_enter tournament_add",
            json!({"tournament": "t", "level": "easy"}),
        ),
        (
            "tournament tournament_unfollow tournament_withdraw tournament_again",
            json!({"tournament": "t"}),
        ),
        (
            "tournament_start tournament_cancel tournament_pause tournament_resume",
            json!({"tournament": "t"}),
        ),
        (
            "tournament_result",
            json!({"tournament": "t", "match": "m", "winner": 2}),
        ),
        (
            "tournament_remove tournament_readmit",
            json!({"tournament": "t", "name": "bob"}),
        ),
        (
            "tournament_season",
            json!({"tournament": "t", "season": "s"}),
        ),
        ("season season_export", json!({"season": "s"})),
        ("tournament_title", json!({"tournament": "t", "title": "t"})),
        (
            "tournament_export",
            json!({"tournament": "t", "format": "games", "round": 1}),
        ),
        ("lesson", json!({"game": "morris"})),
        ("qr", json!({"text": "t"})),
        ("device_code", json!({"name": "bob"})),
        ("notifications", json!({"in_view": true})),
        (
            "notifications_on",
            json!({"endpoint": "e", "p256dh": "p", "auth": "a", "site": "s"}),
        ),
        ("notifications_off", json!({})),
        ("devices moderation lock unlock", json!({})),
        (
            "block unblock erase kick mute unmute ban unban",
            json!({"name": "bob"}),
        ),
        ("report", json!({"match": "m", "text": "t"})),
        ("transcript dismiss end", json!({"match": "m"})),
        ("download", json!({"after": "7"})),
        ("rename", json!({"name": "bob", "new": "cy"})),
        ("announce", json!({"text": "t"})),
        ("device_remove", json!({"device": "k7qmk7qm"})),
        ("rules", json!({"game": "morris", "variant": "nine"})),
        (
            "line review",
            json!({"game": "morris", "variant": "six", "position": "p", "moves": ["a"]}),
        ),
        (
            "explore",
            json!({"game": "morris", "variant": "six", "position": "p", "follow": true}),
        ),
        (
            "puzzle",
            json!({"game": "morris", "variant": "six", "daily": true, "missed": false}),
        ),
        ("puzzle_move", json!({"puzzle": "p", "move": "a"})),
        (
            "study_save",
            json!({"study": "s", "rev": 1, "title": "t", "text": "1. d6"}),
        ),
        ("study_share", json!({"study": "s", "shared": false})),
        ("study_delete", json!({"study": "s"})),
        ("puzzle_solution puzzle_hint", json!({"puzzle": "p"})),
        ("study_stop studies", json!({})),
        ("cards", json!({"variant": "path"})),
        (
            "quick_cancel tv turns tournaments results ping games",
            json!({}),
        ),
    ];
    let mut examples = Vec::new();
    for (names, fields) in table {
        for name in names.split(' ') {
            let mut example = fields.clone();
            example["cmd"] = name.into();
            example["id"] = 1.into();
            examples.push(example);
        }
    }
    examples
}

fn names() -> Vec<&'static str> {
    SUBJECTS
        .iter()
        .copied()
        .flatten()
        .map(|entry| entry.name)
        .collect()
}

#[test]
fn every_command_has_one_entry_an_example_and_a_place_in_the_docs() {
    let (mut names, examples) = (names(), examples());
    let mut shown: Vec<_> = examples
        .iter()
        .map(|example| example["cmd"].as_str().unwrap())
        .collect();
    names.sort();
    shown.sort();
    assert_eq!(names, shown);
    assert!(names.windows(2).all(|pair| pair[0] != pair[1]));
    let docs = include_str!("../../../../docs/json.md");
    for name in names {
        assert!(docs.contains(&format!("`{name}`")), "{name}");
    }
}

#[test]
fn every_command_accepts_a_field_that_it_does_not_know_and_names_it() {
    for mut example in examples() {
        let (ticket, plain) = parse(&example.to_string());
        assert_eq!(ticket.ignored, [""; 0], "{example}");

        example["Privat"] = true.into();
        example["note"] = Value::Null;
        let (ticket, command) = parse(&example.to_string());
        assert_eq!(ticket.ignored, ["Privat", "note"], "{example}");
        assert_eq!(command.unwrap(), plain.unwrap());
    }
}

#[test]
fn a_wrong_field_is_named_in_the_refusal_and_makes_no_other_field_unknown() {
    for example in examples() {
        let names = example.as_object().unwrap().keys();
        for name in names.filter(|&name| name != "cmd" && name != "id") {
            let mut wrong = example.clone();
            wrong[name] = json!({});
            wrong["typo"] = 1.into();
            let (ticket, command) = parse(&wrong.to_string());
            let message = command.unwrap_err().to_string();
            assert!(
                message.starts_with(&format!("\"{name}\" must be")),
                "{wrong}: {message}"
            );
            assert_eq!(ticket.ignored, ["typo"], "{wrong}");
        }
    }
}

#[test]
fn a_field_of_another_command_is_unknown_to_this_one() {
    let line = r#"{"cmd":"quick","game":"morris","private":true,"match":"m"}"#;
    assert_eq!(parse(line).0.ignored, ["private", "match"]);
}

#[test]
fn names_are_read_in_any_case_and_null_is_absent() {
    let (ticket, command) = parse(r#"{" CMD":"List ","LIMIT":"7","After":null}"#);
    assert_eq!(command, parse(r#"{"cmd":"list","limit":7}"#).1);
    assert!(command.is_ok() && ticket.ignored.is_empty());
}
