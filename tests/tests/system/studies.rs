//! Saved studies and a solitary player's progress, through the pipe and in plain mode.

use parlor_tests::{JsonClient, Pipe, Server, User, api::Api};
use serde_json::{Value, json};

use crate::{Party, begin, column, party, text};

const MOVES: &str = "{Two ways to a mill.}
1. a7 (1. d6!? {Søren's \"idea\"; 100% sound} 1... f4 (1... b4 2. d2 (2. f4?? {Why?}) 2... g7) 2. d2) 1... a4
2. d7 b4?
3. g7xb4! {<b>Best</b>} (3. g7xa4?! c4) 3... c4
1-0
";

fn on(study: &Value, cmd: &str) -> Value {
    json!({"cmd": cmd, "study": study["study"]})
}

fn save(pipe: &mut Pipe, title: &str, text: impl Into<Value>) -> Value {
    pipe.ask(json!({"cmd": "study_save", "title": title, "text": text.into()}))
}

#[test]
fn a_study_survives_export_import_and_a_restart_unchanged() {
    let (mut server, user) = (Server::start(&[]), User::new("ada"));
    let mut ada = user.pipe(&server);
    let first = save(
        &mut ada,
        "The \"mill\"",
        format!("[White \"ada\"]\n{MOVES}"),
    );
    let mut before = ada.ask(on(&first, "line"));
    assert_eq!(text(&before["list"]).split_once("\n\n").unwrap().1, MOVES);
    assert_eq!(
        column(&before["branches"], "parent"),
        json!([0, 8, 9, 8, 11, 12, 11, 5, 15])
    );
    let blunder = &before["branches"][6];
    assert_eq!([&blunder["mark"], &blunder["comment"]], ["??", "Why?"]);

    let imported = ada.ask(json!({"cmd": "study_save", "text": before["list"]}));
    assert_eq!(imported["title"], "The \"mill\"");
    drop(ada);
    server.restart_in_place();
    let mut ada = user.pipe(&server);
    assert_eq!(ada.ask(on(&first, "line")), before);
    let mut after = ada.ask(on(&imported, "line"));
    assert_ne!(
        after["saved"].take()["study"],
        before["saved"].take()["study"]
    );
    assert_eq!(after, before);
}

#[test]
fn a_study_is_private_until_it_is_shared_and_only_its_owner_changes_it() {
    let server = Server::start(&["--in-memory"]);
    let Party {
        pipes: [mut ada, mut bob],
        users,
    } = party(&server, ["ada", "bob"]);
    let mut guest = Api::open(&server.address);
    guest.ask(json!({"cmd": "login"}));
    let study = save(&mut ada, "Mills", MOVES);
    for cmd in [
        "line",
        "review",
        "study_save",
        "study_share",
        "study_delete",
    ] {
        assert_eq!(bob.refused(on(&study, cmd)), "not_found");
    }
    assert_eq!(guest.refused(on(&study, "line")), "not_found");

    assert_eq!(ada.ask(on(&study, "study_share"))["shared"], true);
    assert_eq!(guest.ask(on(&study, "line"))["saved"]["owner"], "ada");
    for cmd in ["study_save", "study_share", "study_delete"] {
        assert_eq!(bob.refused(on(&study, cmd)), "not_allowed");
    }
    let link = format!("http://{}/s/{}", server.address, text(&study["study"]));
    let shown = users[1].says(&["join", &link], "back 9\ncomment Mine.\nsave\nquit\n");
    assert!(
        shown.contains("Comment: Two ways to a mill.") && shown.contains("Saved."),
        "{shown}"
    );
    let copies = bob.ask(json!({"cmd": "studies"}))["studies"].take();
    assert_eq!(
        [column(&copies, "title"), column(&copies, "shared")],
        [json!(["Mills"]), json!([false])]
    );
    let copied = bob.ask(on(&copies[0], "line"))["list"].take();
    assert!(
        text(&copied).ends_with(&MOVES.replace("Two ways to a mill.", "Mine.")),
        "{copied}"
    );

    let edit = json!({"cmd": "study_save", "study": study["study"], "rev": 1, "title": "New", "text": "1. d6"});
    let edited = ada.ask(edit.clone());
    assert_eq!(
        (&edited["rev"], &edited["shared"]),
        (&json!(2), &json!(true))
    );
    assert_eq!(ada.refused(edit), "stale");
    ada.ask(json!({"cmd": "study_share", "study": study["study"], "shared": false}));
    assert_eq!(guest.refused(on(&study, "line")), "not_found");
    assert_eq!(ada.ask(on(&study, "study_delete"))["studies"], json!([]));
}

#[test]
fn a_shared_study_is_hidden_during_a_mute_follows_a_rename_and_goes_with_its_owner() {
    let server = Server::start(&[]);
    let Party {
        pipes: [mut ada, mut bob],
        users: _users,
    } = party(&server, ["ada", "bob"]);
    let study = save(&mut ada, "Mills", MOVES);
    let bobs = save(
        &mut bob,
        "Hers",
        "[White \"ada\"]\n[Black \"adam\"]\n1. d6 f4",
    );
    ada.ask(on(&study, "study_share"));
    server.admin(&["mute", "ada"]);
    assert_eq!(bob.refused(on(&study, "line")), "not_found");
    assert_eq!(ada.refused(on(&study, "study_share")), "not_allowed");
    server.admin(&["unmute", "ada"]);
    server.admin(&["rename", "ada", "eve"]);
    assert_eq!(bob.ask(on(&study, "line"))["saved"]["owner"], "eve");
    assert_eq!(
        bob.ask(on(&bobs, "line"))["players"],
        json!(["eve", "adam"])
    );
    server.admin(&["erase", "eve"]);
    assert_eq!(
        bob.ask(on(&bobs, "line"))["players"],
        json!(["erased#1", "adam"])
    );
    assert_eq!(bob.refused(on(&study, "line")), "not_found");
}

#[test]
fn each_rated_game_adds_a_point_to_both_players_graphs() {
    let server = Server::start(&["--in-memory"]);
    let Party {
        pipes: [mut ada, mut bob],
        users: _users,
    } = party(&server, ["ada", "bob"]);
    let mut expected = [vec![1500], vec![1500]];
    for _ in 0..2 {
        let id = begin(
            &mut ada,
            &mut bob,
            json!({"game": "morris", "clock": "5+3"}),
        );
        ada.play(&id, "a");
        bob.play(&id, "b");
        let changes = bob.on(&id, "resign")["rating_changes"].take();
        for (seat, ratings) in expected.iter_mut().enumerate() {
            ratings.push(ratings[ratings.len() - 1] + changes[seat].as_i64().unwrap());
        }
    }
    for (name, ratings) in ["ada", "bob"].into_iter().zip(expected) {
        let courses = ada.ask(json!({"cmd": "profile", "name": name}))["courses"].take();
        assert_eq!(column(&courses, "ratings"), json!([ratings]));
    }
}

#[test]
fn studies_keep_within_their_limits() {
    let server = Server::start(&["--in-memory", "--max-rate", "0"]);
    let Party {
        pipes: [mut ada],
        users: _users,
    } = party(&server, ["ada"]);
    let saving = |title: &str, comment: usize| json!({"cmd": "study_save", "title": title, "text": format!("1. d6 {{{}}}", "x".repeat(comment))});
    assert_eq!(ada.refused(saving(" ", 0)), "bad_request");
    for (title, comment) in [(81, 0), (1, 31_990), (1, 32_000)] {
        assert_eq!(ada.refused(saving(&"é".repeat(title), comment)), "limit");
    }
    let longest = ada.ask(saving(&"é".repeat(80), 31_700));
    assert_eq!(
        text(&ada.ask(on(&longest, "line"))["plies"][1]["comment"]).len(),
        31_700
    );
    for _ in 1..200 {
        assert_eq!(ada.ask(saving("t", 0))["event"], "study");
    }
    assert_eq!(ada.refused(saving("t", 0)), "limit");
    assert_eq!(ada.ask(on(&longest, "study_save"))["rev"], 2);
}

fn on_puzzle(pipe: &mut Pipe, puzzle: &Value, cmd: &str, action: &Value) -> Value {
    pipe.ask(json!({"cmd": cmd, "puzzle": puzzle["puzzle"], "move": action}))
}

/// Today's puzzle, and the solver's own actions in it.
fn todays_solution(pipe: &mut Pipe) -> (Value, Vec<Value>) {
    let puzzle = pipe.ask(json!({"cmd": "puzzle", "game": "onitama", "daily": true}));
    let shown = on_puzzle(pipe, &puzzle, "puzzle_solution", &Value::Null);
    let plies = shown["plies"].as_array().unwrap().iter();
    (
        puzzle,
        plies.step_by(2).map(|ply| ply["action"].clone()).collect(),
    )
}

#[test]
fn todays_puzzle_on_a_second_device_leaves_the_first_where_it_is() {
    let server = Server::start(&["--in-memory"]);
    let Party {
        pipes: [mut ada, mut bob],
        users,
    } = party(&server, ["ada", "bob"]);
    let (puzzle, solution) = todays_solution(&mut bob);
    let daily = json!({"cmd": "puzzle", "game": "onitama", "daily": true});
    ada.ask(daily.clone());
    let mut phone = users[0].pipe(&server);
    let mut last = Value::Null;
    for action in &solution {
        last = on_puzzle(&mut ada, &puzzle, "puzzle_move", action);
        assert_ne!(last["status"], "wrong");
        assert_eq!(phone.ask(daily.clone())["position"], puzzle["position"]);
    }
    assert_eq!(last["status"], "solved");
    assert_eq!(
        bob.ask(json!({"cmd": "profile", "name": "ada"}))["courses"],
        json!([])
    );
    let courses = ada.ask(json!({"cmd": "profile"}))["courses"].take();
    assert_eq!(
        column(&courses, "ratings"),
        json!([[1000, last["your_rating"]]])
    );
}

#[test]
fn a_hint_names_the_piece_and_unrates_the_puzzle_and_a_wrong_move_is_refuted() {
    let server = Server::start(&["--in-memory"]);
    let Party {
        pipes: [mut ada, mut bob],
        users: _users,
    } = party(&server, ["ada", "bob"]);
    let (puzzle, solution) = todays_solution(&mut bob);
    let hinted = on_puzzle(&mut ada, &puzzle, "puzzle_hint", &Value::Null);
    let square = text(&solution[0]).split(' ').nth(1).unwrap();
    assert_eq!(hinted["hint_text"], format!("Move the piece on {square}."));
    assert!(hinted["hint"].as_array().unwrap().contains(&solution[0]));
    for action in &solution {
        assert_eq!(
            on_puzzle(&mut ada, &puzzle, "puzzle_move", action)["rating_change"],
            Value::Null
        );
    }

    // Six Men's Morris is solved, so the table says whether the answer is the best.
    let puzzle = ada.ask(json!({"cmd": "puzzle", "game": "morris"}));
    let mut values = |position: &Value| {
        bob.ask(json!({"cmd": "explore", "game": "morris", "position": position}))["moves"].take()
    };
    let moves = values(&puzzle["position"]);
    let worst = moves.as_array().unwrap().last().unwrap();
    let wrong = on_puzzle(&mut ada, &puzzle, "puzzle_move", &worst["move"]);
    assert_eq!(
        (&wrong["position"], &wrong["plies"]),
        (&puzzle["position"], &json!([]))
    );
    let refutation = wrong["refutation"].as_array().unwrap();
    assert_eq!(refutation[0]["action"], worst["move"]);
    let answers = values(&refutation[0]["position"]);
    let chosen = answers
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["move"] == refutation[1]["action"]);
    assert_eq!(chosen.unwrap()["value"], answers[0]["value"]);
    assert!(text(&wrong["refutation_text"]).contains(" is met by "));
}

#[test]
fn the_score_against_a_level_counts_only_games_played_straight() {
    let server = Server::start(&["--in-memory"]);
    let mut ada = User::new("ada").pipe(&server);
    let five = ["tiger", "horse", "mantis", "ox", "dragon"];
    let unusual = [
        ("cards", json!(five)),
        ("pool", json!(five)),
        ("size", json!(7)),
        ("clock", json!("5+0/3+0")),
    ];
    for (field, value) in unusual {
        let mut setup = json!({"game": "onitama", "variant": "deck", "seats": ["me", "easy"]});
        setup[field] = value;
        let id = ada.create(setup);
        ada.on(&id, "resign");
    }
    for detour in [Some("undo"), Some("reset"), None] {
        let id = ada.create(json!({"game": "morris", "variant": "nine", "seats": ["me", "easy"]}));
        ada.play(&id, "a");
        if let Some(command) = detour {
            ada.on(&id, command);
            // A reset leaves both seats to whoever asked for it.
            ada.ask(json!({"cmd": "seat", "match": id, "seat": 2, "who": "easy"}));
            ada.play(&id, "b");
        }
        ada.on(&id, "resign");
    }
    let score = json!({"game": "morris", "variant": "nine", "level": "easy", "wins": 0, "draws": 0, "losses": 1});
    assert_eq!(ada.ask(json!({"cmd": "profile"}))["levels"], json!([score]));
}

#[test]
fn a_win_offers_the_next_level_and_counts_unless_its_position_was_set_up() {
    let server = Server::start(&["--in-memory"]);
    let Party {
        pipes: [mut ada, mut bob],
        users,
    } = party(&server, ["ada", "bob"]);
    let won = "..X../...../..Y../...../..... 1 tiger,horse mantis,ox dragon";
    let id = ada.create(
        json!({"game": "onitama", "variant": "deck", "position": won, "seats": ["me", "hard"]}),
    );
    assert_eq!(ada.play(&id, "tiger c5 c3")["next_level"], "best");
    assert_eq!(bob.on(&id, "watch")["next_level"], Value::Null);

    for private in [false, true] {
        let id = ada.create(json!({"game": "morris", "variant": "nine", "seats": ["me", "easy"], "private": private}));
        ada.play(&id, "a");
        assert_eq!(ada.on(&id, "resign")["next_level"], Value::Null);
    }
    for (pipe, losses) in [(&mut ada, 2), (&mut bob, 1)] {
        let score = json!({"game": "morris", "variant": "nine", "level": "easy", "wins": 0, "draws": 0, "losses": losses});
        assert_eq!(
            pipe.ask(json!({"cmd": "profile", "name": "ada"}))["levels"],
            json!([score])
        );
    }

    let play = [
        "play",
        "onitama",
        "--variant",
        "deck",
        "--position",
        won,
        "--p1",
        "me",
        "--p2",
        "easy",
    ];
    let shown = users[0].says(&play, "tiger c5 c3\nharder\nquit\n");
    let (_, next_game) = shown.split_once("Now against medium.").unwrap();
    assert!(next_game.contains("|x|x|X|x|x|"), "{shown}");
}
