//! Matches over TCP, through `parlor pipe`.

use parlor_games::{Dice, Stream};
use parlor_tests::{JsonClient, Server, User};
use serde_json::{Value, json};

use crate::{Party, begin, column, party, random_move, text};

#[test]
fn two_players_and_a_spectator_see_every_position_of_each_game() {
    let server = Server::start(&[]);
    for (seed, (game, variant)) in (0..).zip([
        ("morris", "six"),
        ("morris", "nine"),
        ("onitama", "deck"),
        ("tribe", "generated"),
    ]) {
        let Party {
            pipes: mut all,
            users: _users,
        } = party(
            &server,
            ["ada", "bob", "cy"]
                .map(|name| format!("{name}{seed}"))
                .each_ref()
                .map(String::as_str),
        );
        let id = all[0].create(json!({"game": game, "variant": variant, "seed": seed}));
        all[1].on(&id, if game == "tribe" { "watch" } else { "join" });
        let (mut state, mut dice) = (all[2].on(&id, "watch"), Dice::new(seed, Stream::Rolls));
        while let Some(turn) = state["turn"].as_u64() {
            let mover = turn as usize - 1;
            state = all[mover].ask(random_move(&state, &mut dice));
            for other in (0..3).filter(|&other| other != mover) {
                let seen = all[other].push(|event| event["rev"].as_u64() >= state["rev"].as_u64());
                for field in [
                    "rev", "ply", "position", "board", "legal", "last", "messages", "result",
                ] {
                    assert_eq!(seen[field], state[field], "{field}");
                }
            }
        }
        assert!(
            state["result"]["reason"].is_string() && state["legal"] == json!([]),
            "{state}"
        );
        let late = User::new(&format!("late{seed}"))
            .pipe(&server)
            .on(&id, "watch");
        let mut plies = Vec::new();
        while state["ply"] != plies.len() {
            let page = all[2].ask(json!({"cmd": "history", "match": id, "from": plies.len() + 1}));
            let page = page["plies"].as_array().unwrap();
            assert!(!page.is_empty());
            plies.extend_from_slice(page);
        }
        assert_eq!(
            (&late["position"], &late["actions"]),
            (&state["position"], &column(&json!(plies), "action"))
        );
    }
}

#[test]
fn a_refused_move_names_its_rule_reaches_its_sender_alone_and_changes_nothing() {
    let server = Server::start(&["--in-memory"]);
    let Party {
        pipes: [mut ada, mut bob, mut cy],
        users: _users,
    } = party(&server, ["ada", "bob", "cy"]);
    let id = begin(&mut ada, &mut bob, json!({"game": "morris"}));
    cy.on(&id, "watch");
    ada.play(&id, "b");
    for pipe in [&mut ada, &mut bob, &mut cy] {
        pipe.drain();
    }
    let attempt =
        |text, rev| json!({"cmd": "move", "match": id, "move": text, "rev": rev, "id": 7});
    assert_eq!(cy.refused(attempt("a", 1)), "not_a_player");
    assert_eq!(ada.refused(attempt("a", 1)), "not_your_turn");
    assert_eq!(bob.refused(attempt("a", 0)), "stale");
    bob.send(attempt("b", 1));
    assert_eq!(
        bob.reply(),
        json!({"event": "error", "code": "illegal_move", "message": "b is taken", "match": id, "reply": true, "id": 7})
    );
    // A change in someone's round trip is pushed whenever it is measured.
    let pushed = [ada.drain(), bob.drain(), cy.drain()].concat();
    assert!(
        pushed
            .iter()
            .all(|it| it["event"] == "state" && it["rev"] == 1),
        "{pushed:?}"
    );
    assert_eq!(cy.on(&id, "watch")["rev"], 1);
}

#[test]
fn offers_chat_and_a_rematch_reach_those_they_should() {
    let server = Server::start(&["--in-memory"]);
    let Party {
        pipes: [mut ada, mut bob, mut cy],
        users: _users,
    } = party(&server, ["ada", "bob", "cy"]);
    let id = begin(&mut ada, &mut bob, json!({"game": "onitama"}));
    cy.on(&id, "watch");
    cy.ask(json!({"cmd": "chat", "match": id, "text": "psst, crab"}));
    assert_eq!(
        cy.refused(json!({"cmd": "analyse", "match": id})),
        "not_allowed"
    );
    assert_eq!(ada.on(&id, "draw")["kind"], "draw");
    assert!(bob.drain().iter().all(|event| event["event"] != "chat"));
    assert_eq!(bob.on(&id, "decline")["kind"], Value::Null);
    assert_eq!(
        bob.on(&id, "resign")["result"],
        json!({"winner": 1, "reason": "resigned"})
    );
    assert_eq!(
        bob.push(|event| event["event"] == "chat")["text"],
        "psst, crab"
    );

    ada.on(&id, "rematch");
    let next = bob.on(&id, "rematch")["next"].clone();
    let state = ada.push(|event| event["match"] == next);
    assert_eq!(
        (&state["seats"], &state["yours"], &state["connected"]),
        (&json!(["bob", "ada"]), &json!([2]), &json!([true, true]))
    );
    cy.on(&id, "analyse");
    assert!(text(&cy.push(|event| event["event"] == "analysis")["best"]).contains(' '));
}

#[test]
fn the_lobby_pages_follows_and_hides_what_is_private_or_deserted() {
    let server = Server::start(&["--in-memory"]);
    let Party {
        pipes: [mut ada, mut bob],
        users: _users,
    } = party(&server, ["ada", "bob"]);
    bob.ask(json!({"cmd": "list", "follow": true}));
    let mut ids: Vec<Value> = (0..3)
        .map(|_| ada.create(json!({"game": "morris"})))
        .collect();
    ids.reverse();
    let secret = ada.create(json!({"game": "morris", "private": true}));
    assert_eq!(text(&secret).len(), 14);
    bob.push(|event| column(&event["matches"], "match") == json!(ids));
    let first = ada.ask(json!({"cmd": "list", "limit": 2}));
    let rest = ada.ask(json!({"cmd": "list", "limit": 2, "after": first["next"]}));
    assert_eq!(
        (column(&rest["matches"], "match"), &rest["next"]),
        (json!([ids[2]]), &Value::Null)
    );

    assert_eq!(ada.on(&ids[0], "leave")["event"], "left");
    assert_eq!(
        bob.refused(json!({"cmd": "join", "match": ids[0]})),
        "finished"
    );
    drop(ada);
    bob.push(|event| event["matches"] == json!([]) && event["online"] == json!(["bob"]));
}

#[test]
fn a_seed_repeats_a_game_between_computers_which_pauses_unwatched() {
    let server = Server::start(&["--in-memory"]);
    let Party {
        pipes: [mut ada],
        users: _users,
    } = party(&server, ["ada"]);
    let mut game = |seed| {
        let id = ada.create(json!({"game": "onitama", "variant": "deck", "seed": seed, "seats": ["easy", "random"], "pace_ms": 0}));
        ada.push(|event| event["match"] == id && event["result"].is_object());
        ada.on(&id, "history")["plies"].clone()
    };
    assert_eq!(game(5), game(5));
    assert_ne!(game(5), game(6));

    let id = ada.create(json!({"game": "tribe", "seats": ["random"], "pace_ms": 5}));
    ada.on(&id, "leave");
    let paused = ada.on(&id, "history");
    let autopilot = ada.create(json!({"game": "tribe", "seats": ["best"], "pace_ms": 5}));
    assert_eq!(
        ada.push(|event| event["match"] == autopilot && event["result"].is_object())["result"]["reason"],
        "artifact"
    );
    assert_eq!(ada.on(&id, "history"), paused);
}

#[test]
fn a_clock_runs_out_and_an_absent_opponent_can_be_claimed_against() {
    let server = Server::start(&["--in-memory", "--abandon-time", "0.2"]);
    let Party {
        pipes: [mut ada, mut bob],
        users: _users,
    } = party(&server, ["ada", "bob"]);
    let id = begin(
        &mut ada,
        &mut bob,
        json!({"game": "morris", "clock": "0.002+0"}),
    );
    ada.play(&id, "a");
    bob.play(&id, "k");
    let ended = bob.push(|event| event["result"].is_object());
    assert_eq!(
        (&ended["result"], &ended["clocks_ms"]),
        (&json!({"winner": 2, "reason": "timeout"}), &json!([0, 120]))
    );

    let id = begin(
        &mut ada,
        &mut bob,
        json!({"game": "morris", "clock": "60+0"}),
    );
    assert_eq!(
        ada.refused(json!({"cmd": "claim", "match": id})),
        "not_allowed"
    );
    ada.play(&id, "a");
    drop(bob);
    assert_eq!(
        ada.push(|event| event["claimable"] == true)["connected"],
        json!([true, false])
    );
    assert_eq!(
        ada.on(&id, "claim")["result"],
        json!({"winner": 1, "reason": "abandoned"})
    );
}

#[test]
fn the_bot_in_the_docs_plays_a_game_to_its_end() {
    let Some(bot) = crate::documented_bot() else {
        return;
    };
    let (server, user) = (Server::start(&["--in-memory"]), User::new("bot"));
    let output = bot(&user)
        .args([&server.address, "random"])
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(said.contains("'reason': "), "{output:?}");
}
