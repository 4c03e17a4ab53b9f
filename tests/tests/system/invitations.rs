//! Challenges, offers of a rematch and waits for a quick match are the server's facts, told to every connection.

use parlor_tests::{JsonClient, Pipe, Server, User};
use serde_json::{Value, json};

use crate::{
    begin, column, party,
    tournaments::{on, open},
};

/// The pushes of this kind that a connection has been told so far.
fn told(pipe: &mut Pipe, kind: &str) -> Value {
    pipe.ask(json!({"cmd": "results"}));
    let pushes = pipe.pushes.iter().filter(|event| event["event"] == kind);
    pushes.cloned().collect()
}

fn challenge(from: &mut Pipe, name: &str) -> Value {
    let command =
        json!({"cmd": "challenge", "name": name, "game": "onitama", "size": 7, "private": true});
    from.ask(command)["match"].clone()
}

#[test]
fn a_challenge_says_what_was_chosen_of_its_start() {
    let server = Server::start(&["--in-memory"]);
    let mut party = party(&server, ["ada", "bob"]);
    let [ada, bob] = &mut party.pipes;
    let five = json!(["tiger", "horse", "mantis", "ox", "dragon"]);
    let position = json!("..X../...../..Y../...../..... 1 tiger,horse mantis,ox dragon");
    for (field, value, words) in [
        ("cards", &five, "with chosen cards"),
        ("pool", &five, "with cards from a chosen pool"),
        ("position", &position, "from a set-up position"),
    ] {
        let mut command =
            json!({"cmd": "challenge", "name": "bob", "game": "onitama", "variant": "deck"});
        command[field] = value.clone();
        let id = ada.ask(command)["match"].take();
        let told = bob.push(|event| event["event"] == "challenge" && event["match"] == id);
        assert_eq!(told["chosen"], field);
        let turns = party.users[1].says(&["turns"], "");
        assert!(turns.contains(words), "{turns}");
        let lobby = party.users[1].says(&["join", &server.address], "quit\n");
        assert!(lobby.contains(words), "{lobby}");
        ada.on(&id, "abort");
    }
}

#[test]
fn a_challenge_waits_for_someone_offline_until_it_is_answered_called_off_or_too_old() {
    let mut server = Server::start(&[]);
    let [ada, bob] = ["ada", "bob"].map(User::new);
    drop(bob.pipe(&server));
    let mut adas = ada.pipe(&server);
    let nobody = json!({"cmd": "challenge", "name": "cy", "game": "morris"});
    assert_eq!(adas.refused(nobody), "not_found");
    let [old, cancelled, declined, accepted] = ["BOB"; 4].map(|name| challenge(&mut adas, name));

    let database = rusqlite::Connection::open(server.data().join("parlor.db")).unwrap();
    let age = "UPDATE challenges SET created = created - 14 * 86400 - 1 WHERE match = (SELECT min(match) FROM challenges)";
    database.execute(age, []).unwrap();
    drop(database);
    server.restart();

    let mut adas = ada.pipe(&server);
    let mut expired = adas.on(&old, "watch");
    if expired["result"].is_null() {
        expired = adas.push(|event| event["match"] == old && event["result"].is_object());
    }
    assert_eq!(expired["lapse"], "expired");

    let [mut laptop, mut phone] = [(); 2].map(|()| bob.pipe(&server));
    let standing = told(&mut phone, "challenge");
    assert_eq!(
        column(&standing, "match"),
        json!([cancelled, declined, accepted])
    );
    assert_eq!(
        (&standing[0]["from"], &standing[0]["size"]),
        (&json!("ada"), &json!(7))
    );

    adas.on(&cancelled, "abort");
    laptop.on(&declined, "decline");
    let refusal = adas.push(|event| event["match"] == declined && event["result"].is_object());
    assert_eq!(refusal["status"]["title"], "bob has declined");
    assert_eq!(
        adas.refused(json!({"cmd": "rematch", "match": declined})),
        "not_allowed"
    );
    laptop.on(&accepted, "join");
    let ended = told(&mut phone, "challenge_ended");
    assert_eq!(
        column(&ended, "match"),
        json!([cancelled, declined, accepted])
    );
    assert_eq!(told(&mut bob.pipe(&server), "challenge"), json!([]));
    for pipe in [&mut adas, &mut laptop] {
        assert_eq!(pipe.ask(json!({"cmd": "profile"}))["history"], json!([]));
    }
}

#[test]
fn an_offer_of_a_rematch_reaches_someone_who_has_left_and_their_next_connection() {
    let server = Server::start(&["--in-memory"]);
    let mut party = party(&server, ["ada", "bob"]);
    let [ada, bob] = &mut party.pipes;
    let id = begin(ada, bob, json!({"game": "morris"}));
    bob.on(&id, "resign");
    bob.on(&id, "leave");
    bob.drain();
    ada.on(&id, "rematch");

    let mut again = party.users[1].pipe(&server);
    for pipe in [bob, &mut again] {
        let offers = column(&told(pipe, "state"), "offer");
        assert_eq!(offers[0], json!({"kind": "rematch", "from": "ada"}));
    }
    assert!(again.on(&id, "rematch")["next"].is_string());
}

#[test]
fn an_offer_of_a_rematch_follows_a_new_name_and_stops_at_a_block() {
    let server = Server::start(&[]);
    let mut party = party(&server, ["ada", "bob"]);
    let [ada, bob] = &mut party.pipes;
    let id = begin(ada, bob, json!({"game": "morris"}));
    bob.on(&id, "resign");
    ada.on(&id, "rematch");

    server.admin(&["rename", "bob", "robert"]);
    let mut robert = party.users[1].pipe(&server);
    assert_eq!(column(&told(&mut robert, "state"), "match"), json!([id]));
    robert.ask(json!({"cmd": "block", "name": "ada"}));
    assert_eq!(told(&mut party.users[1].pipe(&server), "state"), json!([]));
}

#[test]
fn a_game_over_days_ends_only_the_wait_that_it_was_paired_from() {
    let server = Server::start(&["--in-memory"]);
    let mut party = party(&server, ["ada", "bob"]);
    let [ada, bob] = &mut party.pipes;
    let on_clock = |cmd, clock| json!({"cmd": cmd, "game": "morris", "clock": clock});
    let waits = |pipe: &mut Pipe| pipe.ask(json!({"cmd": "list"}))["seeks"].take();
    ada.ask(on_clock("quick", "3d"));
    bob.ask(on_clock("quick", "3d"));
    assert_eq!(
        told(ada, "seek")[1],
        json!({"event": "seek", "terms": null})
    );

    ada.ask(on_clock("quick", "5+3"));
    let id = begin(ada, bob, on_clock("create", "3d"));
    assert_eq!(column(&waits(bob), "name"), json!(["ada"]), "a seat taken");
    bob.on(&id, "resign");
    ada.on(&id, "rematch");
    bob.on(&id, "rematch");
    assert_eq!(column(&waits(bob), "name"), json!(["ada"]), "a rematch");
    let plan = json!({"format": "round_robin", "clock": "2d", "players": 2});
    let tournament = open(bob, plan);
    for pipe in [&mut *ada, &mut *bob] {
        pipe.ask(on(&tournament, "enter"));
    }
    ada.push(|event| event["event"] == "state" && event["tournament"] == tournament);
    assert_eq!(column(&waits(bob), "name"), json!(["ada"]), "a round");

    begin(ada, bob, on_clock("create", "1+0"));
    assert_eq!(waits(bob), json!([]));
}

#[test]
fn plain_mode_stays_in_the_lobby_for_its_quick_match_when_a_game_over_days_begins() {
    let server = Server::start(&["--in-memory"]);
    let (ada, mut bob) = (User::new("ada"), User::new("bob").pipe(&server));
    let plan = json!({"format": "round_robin", "clock": "2d", "players": 2});
    let enter = on(&open(&mut bob, plan), "enter");
    ada.pipe(&server).ask(enter.clone());
    let mut plain = ada.start(&["join", &server.address]);
    plain.write("quick morris 5+3\nresign\n");
    plain.until("Waiting for someone");
    bob.ask(enter);
    plain.until("round 1 of 1");
    let live = bob.ask(json!({"cmd": "quick", "game": "morris", "clock": "5+3"}));
    let shown = plain.until("Player 1: ");
    assert!(shown.contains(crate::text(&live["match"])), "{shown}");
}

#[test]
fn a_wait_is_told_to_each_connection_and_is_paired_when_its_person_is_back() {
    let server = Server::start(&["--in-memory"]);
    let [ada, bob] = ["ada", "bob"].map(User::new);
    let quick = json!({"cmd": "quick", "game": "morris", "clock": "5+3"});
    let terms = json!({"game": "morris", "variant": "six", "clock": "5+3", "rated": true, "commentary": false});
    let (mut first, mut bobs) = (ada.pipe(&server), bob.pipe(&server));
    first.ask(quick.clone());
    assert_eq!(
        column(&told(&mut ada.pipe(&server), "seek"), "terms"),
        json!([terms])
    );

    bobs.ask(json!({"cmd": "list", "follow": true}));
    drop(first);
    bobs.push(|event| event["online"] == json!(["bob"]) && event["seeks"] == json!([]));
    assert_eq!(bobs.ask(quick)["event"], "ok");

    let mut back = ada.pipe(&server);
    assert_eq!(column(&told(&mut back, "state"), "clock"), json!(["5+3"]));
    for pipe in [&mut back, &mut bobs] {
        assert_eq!(column(&told(pipe, "seek"), "terms"), json!([terms, null]));
    }
}

#[test]
fn a_computer_that_a_reset_has_unseated_is_named_until_the_next_move() {
    let server = Server::start(&["--in-memory"]);
    let ada = User::new("ada");
    let mut pipe = ada.pipe(&server);
    let id = pipe.create(json!({"game": "morris", "seats": ["me", "easy"]}));
    pipe.on(&id, "reset");
    let state = &told(&mut ada.pipe(&server), "state")[0];
    assert_eq!(state["unseated"], json!([null, "easy"]));
    assert_eq!(state["status"]["title"], "The computer has left");
    assert_eq!(pipe.play(&id, "a")["unseated"], Value::Null);
}
