//! Study through the pipe: values, reviews, puzzles, and games from elsewhere.

use parlor_tests::{JsonClient, Pipe, Server, User, api::Api};
use serde_json::{Value, json};

use crate::{MORRIS_GAME, Party, begin, column, party, text};

const SIX_VALUES: &str = include_str!("../../../server/engine/tests/data/morris-values.tsv");
const ONITAMA_VALUES: &str = include_str!("../../../server/engine/tests/data/onitama-values.tsv");

fn with(cmd: &str, fields: &Value) -> Value {
    let mut command = fields.clone();
    command["cmd"] = cmd.into();
    command
}

fn explore(pipe: &mut Pipe, game: &str, position: impl Into<Value>) -> Value {
    pipe.ask(json!({"cmd": "explore", "game": game, "position": position.into()}))
}

#[test]
fn explore_agrees_with_the_independent_values() {
    let server = Server::start(&["--in-memory"]);
    let Party {
        pipes: [mut ada],
        users: _users,
    } = party(&server, ["ada"]);
    for (game, table, step) in [("morris", SIX_VALUES, 1), ("onitama", ONITAMA_VALUES, 9)] {
        for row in table.lines().skip(1).step_by(step) {
            let (position, value) = row.split_once('\t').unwrap();
            let explored = explore(&mut ada, game, position);
            assert_eq!(explored["moves"][0]["value"], value, "{position}");
            assert_eq!(explored["final"], true);
        }
    }
}

#[test]
fn a_followed_exploration_sharpens_until_it_is_stopped() {
    let server = Server::start(&["--in-memory"]);
    let Party {
        pipes: [mut ada],
        users: _users,
    } = party(&server, ["ada"]);
    let nine = json!({"game": "morris", "variant": "nine", "follow": true, "position": "........................ 1 9 9"});
    let first = ada.ask(with("explore", &nine));
    assert_eq!(first["moves"].as_array().unwrap().len(), 24);
    let next = ada.push(|event| event["event"] == "explored");
    assert!(next["depth"].as_u64() > first["depth"].as_u64());
    assert_eq!(next["moves"][0]["line"][0], next["moves"][0]["move"]);
    assert_eq!(ada.ask(json!({"cmd": "study_stop"}))["event"], "ok");
}

#[test]
fn searches_are_refused_where_the_coach_is() {
    let deck = json!({"game": "onitama", "variant": "deck", "position": "xxXxx/...../...../...../yyYyy 1 crab,horse mantis,rooster dragon"});
    let refuses_searches = |pipe: &mut Pipe| {
        for cmd in ["explore", "review"] {
            assert_eq!(pipe.refused(with(cmd, &deck)), "not_allowed");
        }
        assert_eq!(pipe.ask(with("line", &deck))["event"], "line");
    };
    let closed = Server::start(&["--in-memory", "--no-coach"]);
    let user = User::new("ada");
    refuses_searches(&mut user.pipe(&closed));

    let server = Server::start(&["--in-memory"]);
    let Party {
        pipes: [mut ada, mut bob, mut eve],
        users: _users,
    } = party(&server, ["ada", "bob", "eve"]);
    let id = begin(
        &mut ada,
        &mut bob,
        json!({"game": "onitama", "clock": "5+3"}),
    );
    refuses_searches(&mut ada);
    assert_eq!(
        eve.refused(json!({"cmd": "review", "match": id})),
        "not_allowed"
    );
    bob.on(&id, "resign");
    assert_eq!(ada.on(&id, "review")["event"], "line");

    let mut guest = Api::open(&server.address);
    guest.ask(json!({"cmd": "login"}));
    assert_eq!(guest.ask(with("line", &deck))["event"], "line");
    for cmd in ["explore", "review", "puzzle"] {
        assert_eq!(guest.refused(with(cmd, &deck)), "not_allowed");
    }
}

fn judgements(pipe: &mut Pipe, count: usize) -> Vec<Value> {
    (0..count)
        .map(|_| pipe.push(|event| event["event"] == "judged"))
        .collect()
}

#[test]
fn a_review_names_the_blunders_and_goes_on_after_a_reconnect() {
    let server = Server::start(&["--in-memory"]);
    let user = User::new("ada");
    let game = json!({"game": "morris", "moves": MORRIS_GAME.map(|(_, answer)| answer)});
    let mut first = user.pipe(&server);
    first.ask(with("review", &game));
    let before = judgements(&mut first, 3);
    drop(first);

    let mut ada = user.pipe(&server);
    let line = ada.ask(with("review", &game));
    assert_eq!(line["result"], json!({"winner": 1, "reason": "two_men"}));
    let judged = judgements(&mut ada, MORRIS_GAME.len() + 1);
    assert_eq!(judged[..3], before);
    let blunder = judged
        .iter()
        .find(|it| it["severity"] == "blunder")
        .unwrap();
    let position = &line["plies"][blunder["ply"].as_u64().unwrap() as usize]["position"];
    let moves = explore(&mut ada, "morris", position.clone())["moves"].take();
    let severity = |action: &Value| {
        let mut moves = moves.as_array().unwrap().iter();
        moves.find(|it| it["move"] == *action).unwrap()["severity"].clone()
    };
    assert_eq!(severity(&blunder["played"]), "blunder");
    assert_eq!(severity(&blunder["best"]), Value::Null);
    let accuracy = &judged[MORRIS_GAME.len()]["accuracy"];
    assert!(accuracy[1].as_u64().unwrap() < 100);
}

fn answer(pipe: &mut Pipe, puzzle: &Value, action: &Value) -> Value {
    pipe.ask(json!({"cmd": "puzzle_move", "puzzle": puzzle["puzzle"], "move": action}))
}

/// Tries each legal action in turn, until the puzzle is solved.
fn solve_by_trying(pipe: &mut Pipe, mut puzzle: Value) -> Value {
    while puzzle["status"] != "solved" {
        let legal = puzzle["legal"].as_array().unwrap().iter();
        let mut answers = legal.map(|action| answer(pipe, &puzzle, action));
        puzzle = answers.find(|it| it["status"] != "wrong").unwrap();
    }
    puzzle
}

#[test]
fn puzzles_are_checked_rated_and_kept_over_a_restart() {
    let mut server = Server::start(&[]);
    let user = User::new("ada");
    let mut ada = user.pipe(&server);
    let friend = User::new("bob");
    let mut bob = friend.pipe(&server);
    let next = json!({"cmd": "puzzle", "game": "morris"});
    let mut puzzle = ada.ask(next.clone());
    let (start, turns) = (puzzle.clone(), puzzle["turns"].as_u64().unwrap());
    let illegal = json!({"cmd": "puzzle_move", "puzzle": puzzle["puzzle"], "move": "z"});
    assert_eq!(ada.refused(illegal.clone()), "illegal_move");
    let mut own_turns = 0;
    while puzzle["status"] != "solved" {
        let best = explore(&mut bob, "morris", puzzle["position"].clone())["moves"][0].take();
        own_turns += u64::from(!text(&best["move"]).starts_with("remove"));
        puzzle = answer(&mut ada, &puzzle, &best["move"]);
        assert_ne!(puzzle["status"], "wrong");
    }
    assert_eq!((own_turns, &puzzle["turns"]), (turns, &json!(0)));
    assert!(puzzle["rating_change"].as_i64() > Some(0));
    assert!(puzzle["rating"].as_i64() < start["rating"].as_i64());
    assert_eq!(ada.refused(illegal), "finished");

    drop(ada);
    server.restart_in_place();
    let mut ada = user.pipe(&server);
    let mut bob = friend.pipe(&server);
    let second = ada.ask(next);
    assert_ne!(second["puzzle"], start["puzzle"]);
    assert_eq!(second["your_rating"], puzzle["your_rating"]);
    let moves = explore(&mut bob, "morris", second["position"].clone())["moves"].take();
    let wrong = answer(&mut ada, &second, &moves[1]["move"]);
    assert_eq!(
        (&wrong["status"], &wrong["position"]),
        (&json!("wrong"), &second["position"])
    );
    assert!(wrong["rating_change"].as_i64() < Some(0));
    assert_eq!(
        solve_by_trying(&mut ada, second)["your_rating"],
        wrong["your_rating"]
    );
}

#[test]
fn the_daily_puzzle_is_everyones_and_its_solution_ends_the_game() {
    let server = Server::start(&["--in-memory", "--no-coach"]);
    let Party {
        pipes: [mut ada, mut bob],
        users: _users,
    } = party(&server, ["ada", "bob"]);
    for (game, variant) in [("morris", "nine"), ("onitama", "deck")] {
        let daily = json!({"cmd": "puzzle", "game": game, "variant": variant, "daily": true});
        let puzzle = ada.ask(daily.clone());
        assert_eq!(bob.ask(daily)["puzzle"], puzzle["puzzle"]);
        let shown = ada.ask(json!({"cmd": "puzzle_solution", "puzzle": puzzle["puzzle"]}));
        assert_eq!(
            (&shown["status"], &shown["legal"]),
            (&json!("shown"), &json!([]))
        );
        assert_eq!(
            answer(&mut bob, &puzzle, &shown["plies"][0]["action"])["status"],
            "right"
        );
    }
    assert_eq!(
        ada.refused(json!({"cmd": "puzzle", "game": "tribe"})),
        "not_allowed"
    );
    assert_eq!(
        ada.refused(json!({"cmd": "puzzle", "puzzle": "zz"})),
        "not_found"
    );
}

#[test]
fn a_missed_win_becomes_a_puzzle_for_whoever_missed_it() {
    let server = Server::start(&["--in-memory"]);
    let Party {
        pipes: [mut ada, mut bob],
        users: _users,
    } = party(&server, ["ada", "bob"]);
    let made = bob.ask(json!({"cmd": "puzzle", "game": "morris"}));
    let wrong = explore(&mut bob, "morris", made["position"].clone())["moves"][1]["move"].take();
    let seats = if made["seat"] == 1 {
        ["me", "open"]
    } else {
        ["open", "me"]
    };
    let id = begin(
        &mut ada,
        &mut bob,
        json!({"game": "morris", "position": made["position"], "seats": seats}),
    );
    ada.play(&id, wrong);
    ada.send(json!({"cmd": "resign", "match": id}));
    ada.reply();

    let missed = json!({"cmd": "puzzle", "game": "morris", "missed": true});
    let puzzle = ada.ask(missed.clone());
    assert_eq!(puzzle["position"], made["position"]);
    assert_eq!(puzzle["origin"], json!({"match": id, "ply": 0}));
    assert_eq!(
        [ada.refused(missed.clone()), bob.refused(missed)],
        ["not_found"; 2]
    );
}

#[test]
fn a_match_takes_players_notation_and_a_whole_turn_or_none_of_it() {
    let server = Server::start(&["--in-memory"]);
    let Party {
        pipes: [mut ada],
        users: _users,
    } = party(&server, ["ada"]);
    let position = "********/@*@*@*@*/O*OO***O w m s 4 0 4 0 0 0 -1 -1 ids:nodes";
    let id = ada.create(
        json!({"game": "morris", "variant": "nine", "position": position, "seats": ["me", "me"]}),
    );
    for illegal in ["g4-g7xa1", "a7-a4xd6"] {
        assert_eq!(
            ada.refused(json!({"cmd": "move", "match": id, "move": illegal})),
            "illegal_move"
        );
    }
    let state = ada.play(&id, "g4-g7xd6");
    assert_eq!(
        (&state["ply"], &state["last"]),
        (&json!(2), &json!("remove e"))
    );
    ada.play(&id, "11-10");
    let actions = json!(["move o c", "remove e", "move k j"]);
    assert_eq!(ada.on(&id, "watch")["actions"], actions);

    let id = ada.create(json!({"game": "onitama", "seats": ["me", "me"]}));
    ada.play(&id, "crab:c5c4");
    assert_eq!(ada.play(&id, "Rooster c1d2")["last"], "rooster c1 d2");
}

#[test]
fn the_list_form_of_an_export_is_read_back_as_the_same_game() {
    let server = Server::start(&["--in-memory"]);
    let Party {
        pipes: [mut ada],
        users: [user],
    } = party(&server, ["ada"]);
    for (game, variant, seed) in [
        ("morris", "six", 1),
        ("morris", "nine", 2),
        ("onitama", "deck", 1),
        ("onitama", "deck", 2),
        ("onitama", "deck", 3),
    ] {
        let id = ada.create(json!({"game": game, "variant": variant, "seed": seed, "seats": ["easy", "easy"], "pace_ms": 0}));
        ada.push(|event| event["match"] == id && event["result"].is_object());
        let list = user.says(&["export", &server.address, text(&id), "--list"], "");
        assert_eq!(ada.on(&id, "export")["list"], list);
        let (played, read) = (
            ada.on(&id, "line"),
            ada.ask(json!({"cmd": "line", "text": list})),
        );
        assert_eq!(
            column(&read["plies"], "position"),
            column(&played["plies"], "position")
        );
        assert_eq!(read["result"], played["result"]);
    }
}

#[test]
fn plain_mode_explores_analyses_reviews_and_sets_puzzles_with_no_network() {
    let moves = MORRIS_GAME.map(|(_, answer)| answer);
    let script = [
        "explore ..X../..y../...../...../..Y.. 2 frog,horse mantis,ox dragon",
        "analyse morris nine 1. d6 f4\nd2\nd2\nback 2\nquit",
        "puzzle onitama daily\nz9\nsolution\nquit",
        &format!("morris me\n{}\nreview", moves.join("\n")),
    ];
    let shown = User::new("ada").says(&[], script.join("\n"));
    let mut rest = shown.as_str();
    for wanted in [
        "Values for player 2:\n  win in 1    ox c4 c5\n",
        "....#........@.....#.... 2 7 8\nValues for player 2:",
        "Sorry, d2 is taken.",
        "....#................... 2 8 9\n",
        " to win in 4 turns.",
        "The solution: ",
        "Your puzzle rating: ",
        "Blunder by Player 2: ",
        "Accuracy of Player 2: ",
    ] {
        rest = rest
            .split_once(wanted)
            .unwrap_or_else(|| panic!("{wanted} in {rest}"))
            .1;
    }
}
