//! Commentary reaches a match's spectators, and nobody whom it could help.

use parlor_tests::{JsonClient, Pipe, Server, api::Api};
use serde_json::{Value, json};

use crate::{
    MORRIS_GAME, begin, party, text,
    tournaments::{QUICK, board_of, on, open, round},
};

fn hear(spectator: &mut impl JsonClient, ply: usize) -> Value {
    spectator.push(|event| event["event"] == "commentary" && event["ply"] == ply)
}

fn has_heard(person: &mut Pipe) -> bool {
    let events = person.drain();
    events.iter().any(|event| event["event"] == "commentary")
}

#[test]
fn spectators_get_the_value_and_the_turning_points_and_players_get_neither() {
    let server = Server::start(&QUICK);
    let party = party(&server, ["ada", "bob", "cy"]);
    let [ada, bob, mut cy] = party.pipes;
    let mut players = [ada, bob];
    let id = players[0].create(json!({"game": "morris", "commentary": true}));
    let listed = players[1].ask(json!({"cmd": "list"}))["matches"][0].clone();
    assert_eq!(listed["commentary"], true);
    let waiting = players[1].on(&id, "watch");
    assert!(text(&waiting["status"]["detail"]).contains("commentary"));
    players[1].on(&id, "join");

    cy.on(&id, "watch");
    let mut latest = hear(&mut cy, 0);
    assert_eq!(latest["text"], "A draw with best play");
    for (ply, (seat, action)) in (1..).zip(&MORRIS_GAME[..14]) {
        players[*seat].play(&id, *action);
        latest = hear(&mut cy, ply);
    }
    assert!(text(&latest["text"]).starts_with("ada can win"), "{latest}");
    let last = latest["turning_points"].as_array().unwrap().last().unwrap();
    assert_eq!(last["seat"], 2);
    assert!(
        text(&last["text"]).ends_with("ada can force a win."),
        "{last}"
    );

    // Neither a second device nor a seat that is lent makes a player a spectator.
    let mut phone = party.users[0].pipe(&server);
    phone.on(&id, "watch");
    let mut projector = Api::open(&server.address);
    projector.ask(json!({"cmd": "login"}));
    projector.ask(json!({"cmd": "watch", "match": id}));
    assert_eq!(hear(&mut projector, 14), latest);
    players[1].ask(json!({"cmd": "seat", "match": id, "seat": 2, "who": "random"}));
    players[0].play(&id, MORRIS_GAME[14].1);
    hear(&mut projector, 15);
    assert!(!has_heard(&mut phone) && !players.iter_mut().any(has_heard));
}

#[test]
fn a_tournaments_player_gets_none_of_the_next_board_while_they_play() {
    let server = Server::start(&QUICK);
    let mut party = party(&server, ["teacher", "ada", "bob", "cy", "dee"]);
    let [teacher, players @ ..] = &mut party.pipes;
    let id = open(teacher, json!({"players": 4, "commentary": true}));
    for player in &mut *players {
        assert_eq!(player.ask(on(&id, "enter"))["commentary"], true);
    }
    let paired = round(teacher, 1);
    let next_board = &board_of(&paired, "bob").unwrap()["match"];
    assert_eq!(players[0].on(next_board, "watch")["yours"], json!([]));
    teacher.on(next_board, "watch");
    hear(teacher, 0);
    assert!(!players.iter_mut().any(has_heard));
}

#[test]
fn it_is_off_unless_asked_for_and_is_no_way_round_the_coachs_limits() {
    let server = Server::start(&["--in-memory", "--no-coach"]);
    let party = party(&server, ["ada", "bob"]);
    let [mut ada, mut bob] = party.pipes;
    let id = begin(&mut ada, &mut bob, json!({"game": "morris"}));
    assert_eq!(ada.on(&id, "watch")["commentary"], false);
    for cmd in ["create", "quick", "tournament_open"] {
        let wish = json!({"cmd": cmd, "game": "morris", "format": "swiss", "commentary": true});
        assert_eq!(ada.refused(wish), "not_allowed");
    }

    let server = Server::start(&QUICK);
    let position = "................ 1 6 6";
    let wish = json!({"cmd": "create", "game": "morris", "position": position, "commentary": true});
    assert_eq!(party.users[0].pipe(&server).refused(wish), "bad_request");
}
