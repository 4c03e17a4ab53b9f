//! Playing and watching over `/api`.

use parlor_tests::{
    JsonClient, Server,
    api::{Api, login},
};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::Message;

use crate::{MORRIS_GAME, party};

#[test]
fn a_socket_plays_a_terminal_and_a_guest_sees_what_a_pipe_sees() {
    let server = Server::start(&[]);
    let mut terminals = party(&server, ["bob", "cy"]);
    let [bob, cy] = &mut terminals.pipes;
    let (mut ada, mut guest) = (
        Api::named(&server.address, "ada"),
        Api::open(&server.address),
    );
    let welcome = guest.ask(json!({"cmd": "login", "id": 1}));
    let link = crate::text(&welcome["links"][0]);
    assert!(link.starts_with(&format!("http://{}/#k=", server.address)));
    let expected =
        json!({"event": "welcome", "name": null, "links": [link], "reply": true, "id": 1});
    assert_eq!(welcome, expected);

    let created = ada.ask(json!({"cmd": "create", "game": "morris", "privat": true}));
    assert_eq!(created["ignored"], json!(["privat"]));
    let id = &created["match"];
    bob.on(id, "join");
    cy.on(id, "watch");
    guest.ask(json!({"cmd": "watch", "match": id}));
    for (seat, answer) in MORRIS_GAME {
        let command = json!({"cmd": "move", "match": id, "move": answer});
        match seat {
            0 => ada.ask(command),
            _ => bob.ask(command),
        };
    }
    let is_over = |event: &Value| event["result"].is_object();
    let (seen, piped) = (guest.push(is_over), cy.push(is_over));
    assert_eq!(seen["result"]["winner"], 1);
    for field in ["view", "position", "board", "result", "seats", "rev"] {
        assert_eq!(seen[field], piped[field], "{field}");
    }
}

#[test]
fn a_name_comes_back_to_its_match_after_a_restart() {
    let mut server = Server::start(&[]);
    let mut ada = Api::named(&server.address, "ada");
    let id = ada.ask(json!({"cmd": "create", "game": "tribe"}))["match"].clone();
    let step = json!({"cmd": "move", "match": id, "move": "down", "rev": 0});
    ada.ask(step.clone());
    server.restart();
    let mut ada = Api::named(&server.address, "ada");
    assert_eq!(ada.push(|event| event["match"] == id)["ply"], 1);
    assert_eq!(ada.refused(step), "stale");
}

#[test]
fn every_message_has_one_reply_in_order_whoever_answers_it() {
    let server = Server::start(&["--in-memory", "--max-rate", "0"]);
    let mut ada = Api::open(&server.address);
    ada.send(login("ada"));
    let commands = ["list", "ping", "fly"].into_iter().cycle().take(900);
    for (id, cmd) in commands.enumerate() {
        ada.send(json!({"cmd": cmd, "id": id}));
    }
    ada.send("not json");
    ada.socket.send(Message::binary(vec![1])).unwrap();

    assert_eq!(ada.reply()["event"], "welcome");
    let events = ["matches", "ok", "error"].into_iter().cycle().take(900);
    for (id, event) in events.enumerate() {
        let reply = ada.reply();
        assert_eq!((&reply["id"], &reply["event"]), (&id.into(), &event.into()));
    }
    for _ in 0..2 {
        assert_eq!(ada.reply()["code"], "bad_request");
    }
    ada.ask(json!({"cmd": "list"}));
}

#[test]
fn a_first_message_that_is_no_good_login_ends_the_socket() {
    let server = Server::start(&["--in-memory"]);
    for first in [
        json!({"cmd": "list"}),
        json!({"cmd": "login", "name": "ada"}),
        json!({"cmd": "login", "name": "ada", "secret": "abc"}),
        json!("login"),
    ] {
        let mut api = Api::open(&server.address);
        assert_eq!(api.refused(first), "bad_request");
        assert_eq!(api.read(), None);
    }
}
