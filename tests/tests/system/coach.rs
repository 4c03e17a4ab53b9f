//! The engine gives no help where a result counts, and is fair about what it judges.

use parlor_tests::{JsonClient, Pipe, Server};
use serde_json::{Value, json};

use crate::{Party, begin, party, text};

/// Seven plies of Six Men's Morris.
const MOVES: [&str; 7] = ["a", "b", "g", "n", "p", "l", "j"];

fn play_moves(players: &mut [&mut Pipe], id: &Value) -> Value {
    let turns = (0..players.len()).cycle().zip(MOVES);
    let states = turns.map(|(seat, action)| players[seat].play(id, action));
    states.reduce(|_, later| later).unwrap()
}

fn explore(position: &Value) -> Value {
    json!({"cmd": "explore", "game": "morris", "position": position})
}

fn computers_from(position: &Value) -> Value {
    json!({"cmd": "create", "game": "morris", "position": position, "seats": ["best", "best"], "pace_ms": 0})
}

#[test]
fn no_way_to_the_engine_answers_for_ones_live_game() {
    for clock in [Value::Null, json!("30+0")] {
        let server = Server::start(&["--in-memory"]);
        let Party {
            pipes: [mut ada, mut bob, mut eve],
            users,
        } = party(&server, ["ada", "bob", "eve"]);
        let live = begin(
            &mut ada,
            &mut bob,
            json!({"game": "morris", "clock": clock}),
        );
        let position = play_moves(&mut [&mut ada, &mut bob], &live)["position"].take();
        let after_best = eve.ask(explore(&position))["moves"][0]["position"].take();
        let (board, rest) = text(&position).split_once(' ').unwrap();
        let turned = json!(format!("{} {rest}", String::from_iter(board.chars().rev())));

        let mut other_tab = users[1].pipe(&server);
        let copy = other_tab.create(json!({"game": "morris", "seats": ["me", "me"], "pace_ms": 0}));
        play_moves(&mut [&mut other_tab], &copy);
        let further = [&MOVES[..], &["i", "m", "d"]].concat();
        let questions = [
            explore(&position),
            explore(&after_best),
            explore(&turned),
            json!({"cmd": "review", "game": "morris", "moves": further}),
            json!({"cmd": "analyse", "match": copy}),
            computers_from(&position),
        ];
        for question in &questions {
            for connection in [&mut bob, &mut other_tab] {
                assert_eq!(connection.refused(question.clone()), "not_allowed");
            }
        }

        other_tab.ask(json!({"cmd": "seat", "match": copy, "seat": 2, "who": "best"}));
        other_tab.push(|event| event["event"] == "notice");
        assert_eq!(other_tab.on(&copy, "watch")["ply"], MOVES.len());

        ada.on(&live, "resign");
        other_tab.push(|event| event["match"] == copy && event["ply"] == MOVES.len() + 1);
        for question in questions {
            bob.ask(question);
        }
    }
}

#[test]
fn a_computer_that_is_made_to_wait_does_not_lose_on_time() {
    let server = Server::start(&["--in-memory"]);
    let mut party = party(&server, ["ada", "bob"]);
    let [ada, bob] = &mut party.pipes;
    let live = begin(ada, bob, json!({"game": "morris"}));
    play_moves(&mut [ada, bob], &live);
    let id = ada.create(json!({"game": "morris", "seats": ["me", "me"], "clock": "0.05+0"}));
    play_moves(&mut [ada], &id);
    ada.ask(json!({"cmd": "seat", "match": id, "seat": 2, "who": "best"}));
    let ended = ada.push(|event| event["match"] == id && !event["result"].is_null());
    assert_eq!(
        ended["result"],
        json!({"winner": null, "reason": "aborted"})
    );
}

#[test]
fn a_game_with_no_clock_leaves_other_positions_and_ordinary_games_open() {
    let server = Server::start(&["--in-memory"]);
    let Party {
        pipes: [mut ada, mut bob],
        users: _users,
    } = party(&server, ["ada", "bob"]);
    begin(&mut ada, &mut bob, json!({"game": "morris"}));
    let other = json!("#@....#..#.@.@.# 2 2 3");
    ada.ask(explore(&other));
    ada.ask(json!({"cmd": "review", "game": "morris", "moves": MOVES}));
    let ordinary =
        json!({"cmd": "create", "game": "morris", "seats": ["best", "me"], "pace_ms": 0});
    for create in [computers_from(&other), ordinary] {
        let id = ada.ask(create)["match"].take();
        ada.push(|event| event["match"] == id && event["ply"] == 1);
    }
}

#[test]
fn asking_the_engine_about_an_open_puzzle_counts_as_looking_at_its_solution() {
    let server = Server::start(&["--in-memory"]);
    let Party {
        pipes: [mut ada],
        users: _users,
    } = party(&server, ["ada"]);
    let review =
        |position: &Value| json!({"cmd": "review", "game": "morris", "position": position});
    for question in [explore, review, computers_from] {
        let puzzle = ada.ask(json!({"cmd": "puzzle", "game": "morris"}));
        let again = json!({"cmd": "puzzle", "puzzle": puzzle["puzzle"]});
        ada.ask(explore(&json!("................ 1 6 6")));
        assert_eq!(ada.ask(again.clone())["your_rating"], puzzle["your_rating"]);

        ada.ask(question(&puzzle["position"]));
        let notice = ada.push(|event| event["event"] == "notice");
        assert!(text(&notice["text"]).contains(text(&puzzle["puzzle"])));
        let rating = ada.ask(again)["your_rating"].take();
        assert!(rating.as_i64() < puzzle["your_rating"].as_i64());
        let shown = ada.ask(json!({"cmd": "puzzle_solution", "puzzle": puzzle["puzzle"]}));
        assert_eq!(shown["your_rating"], rating);
    }
}

#[test]
fn a_slower_win_costs_nothing_and_an_answer_that_loses_still_does() {
    let server = Server::start(&["--in-memory"]);
    let Party {
        pipes: [mut ada],
        users: _users,
    } = party(&server, ["ada"]);
    let position = "..X../...../..Y../...../..... 2 cobra,mantis crane,elephant tiger";
    let id = ada.create(json!({"game": "onitama", "position": position, "seats": ["me", "me"]}));
    ada.play(&id, "crane c3 b2");
    ada.on(&id, "resign");
    let puzzle = ada.ask(json!({"cmd": "puzzle", "game": "onitama", "missed": true}));
    let mut answer = |action: &str| {
        let reply =
            ada.ask(json!({"cmd": "puzzle_move", "puzzle": puzzle["puzzle"], "move": action}));
        json!([
            reply["status"],
            reply["also_wins"],
            reply["rating_change"].as_i64().map(i64::signum)
        ])
    };
    assert_eq!(answer("crane c3 b2"), json!(["wrong", true, null]));
    assert_eq!(answer("elephant c3 b4"), json!(["wrong", false, -1]));
    assert_eq!(answer("crane c3 c4"), json!(["right", false, null]));
}
