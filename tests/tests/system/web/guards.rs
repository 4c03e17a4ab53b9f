//! A socket meets the same password, names, sanctions, limits and heartbeat as a terminal.

use std::io::Write;

use parlor_tests::{
    JsonClient, Server, User,
    api::{Api, login},
};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::Message;

use crate::{party, text};

fn with(mut command: Value, field: &str, value: &str) -> Value {
    command[field] = value.into();
    command
}

#[test]
fn only_the_servers_own_page_and_bots_may_open_a_socket() {
    let server = Server::start(&["--in-memory"]);
    let refusal = |origin: &str| Api::open_with(&server.address, &[("Origin", origin)]).err();
    assert_eq!(refusal(&format!("http://{}", server.address)), None);
    for other in ["http://other.test", "http://127.0.0.1", "null"] {
        assert_eq!(refusal(other), Some(403));
    }
}

#[test]
fn the_password_is_asked_of_players_and_guests() {
    let server = Server::start(&["--in-memory", "--password", "sesame"]);
    let open = || Api::open(&server.address);
    for first in [login("ada"), json!({"cmd": "login"})] {
        assert_eq!(open().refused(first.clone()), "password");
        open().ask(with(first, "password", "sesame"));
    }
    let wrong = with(login("ada"), "password", "barley");
    assert_eq!(open().refused(wrong), "password");
}

#[test]
fn a_guest_can_only_look() {
    let server = Server::start(&["--in-memory"]);
    let mut ada = Api::named(&server.address, "ada");
    let id = ada.ask(json!({"cmd": "create", "game": "morris"}))["match"].clone();
    let mut guest = Api::open(&server.address);
    guest.ask(json!({"cmd": "login"}));
    guest.ask(json!({"cmd": "list"}));
    guest.ask(json!({"cmd": "watch", "match": id}));
    for command in [
        json!({"cmd": "create", "game": "morris"}),
        json!({"cmd": "join", "match": id}),
        json!({"cmd": "chat", "match": id, "text": "hi"}),
        json!({"cmd": "quick", "game": "morris"}),
        json!({"cmd": "device_code"}),
    ] {
        assert_eq!(guest.refused(command), "not_allowed");
    }
}

#[test]
fn a_socket_on_the_hosts_own_machine_is_not_the_owner() {
    let host = User::new("ada");
    let mut hosting = host.start(&["host", "--in-memory", "--name", "ada"]);
    let address = hosting.until("listening on ").replace("listening on ", "");
    hosting.write("new morris\n");
    hosting.until("Waiting for an opponent");
    assert_eq!(Api::open(&address).refused(login("ada")), "name_taken");
    let for_ada = json!({"cmd": "device_code", "name": "ada"});
    assert_eq!(Api::named(&address, "eve").refused(for_ada), "not_allowed");
}

#[test]
fn names_are_shared_with_terminals() {
    let server = Server::start(&["--in-memory"]);
    let _ada = party(&server, ["ada"]);
    let taken = Api::open(&server.address).refused(login("ADA"));
    assert_eq!(taken, "name_taken");
    Api::named(&server.address, "bob");
    let refusal = User::new("bob").is_refused("parlor", &["pipe", &server.address]);
    assert!(refusal.contains("someone else's"), "{refusal}");
}

#[test]
fn a_mute_and_a_ban_reach_a_socket() {
    let server = Server::start(&[]);
    let mut eve = Api::named(&server.address, "eve");
    let id = eve.ask(json!({"cmd": "create", "game": "tribe"}))["match"].clone();
    server.admin(&["mute", "eve"]);
    let can = eve.push(|event| event["event"] == "can");
    assert!(!can["can"].as_array().unwrap().contains(&"chat".into()));
    let chat = json!({"cmd": "chat", "match": id, "text": "hi"});
    assert_eq!(eve.refused(chat), "not_allowed");

    server.admin(&["ban", "eve"]);
    assert_eq!(eve.last_words()["code"], "banned");
    assert_eq!(Api::open(&server.address).refused(login("eve")), "banned");
    server.admin(&["ban", "127.0.0.1"]);
    let guest = Api::open(&server.address).refused(json!({"cmd": "login"}));
    assert_eq!(guest, "banned");
}

#[test]
fn an_oversized_message_is_refused_from_its_header_alone() {
    let server = Server::start(&["--in-memory"]);
    let mut eve = Api::named(&server.address, "eve");
    let id = eve.ask(json!({"cmd": "create", "game": "tribe"}))["match"].clone();
    let longest = "\\ud834\\udd1e".repeat(500);
    eve.send(format!(
        r#"{{"cmd":"chat","match":{id},"text":"{longest}"}}"#
    ));
    assert_ne!(eve.reply()["event"], "error");

    // A masked text frame that announces 4 GiB.
    let header = [0x81, 0xff, 0, 0, 0, 1, 0, 0, 0, 0, 1, 2, 3, 4];
    eve.socket.get_mut().write_all(&header).unwrap();
    let error = eve.last_words();
    assert!(error["code"] == "limit" && text(&error["message"]).contains("65536"));
}

#[test]
fn a_player_who_stops_reading_is_dropped_and_holds_nobody_up() {
    let flags = ["--in-memory", "--max-rate", "0", "--max-chat", "1000000"];
    let server = Server::start(&flags);
    let [mut ada, mut bob] = ["ada", "bob"].map(|name| Api::named(&server.address, name));
    let id = ada.ask(json!({"cmd": "create", "game": "morris"}))["match"].clone();
    bob.ask(json!({"cmd": "join", "match": id}));
    ada.push(|event| event["connected"] == json!([true, true]));

    let chat = json!({"cmd": "chat", "match": id, "text": "𝄞".repeat(500)});
    let is_dropped = |event: &Value| event["connected"] == json!([true, false]);
    let dropped = (0..20_000).any(|_| {
        ada.ask(chat.clone());
        ada.pushes.iter().any(is_dropped)
    });
    assert!(dropped);
}

#[test]
#[ignore = "waits for the heartbeat to give up"]
fn a_socket_that_answers_pings_stays_and_one_that_does_not_is_dropped() {
    let server = Server::start(&["--in-memory"]);
    let [mut ada, mut bob] = ["ada", "bob"].map(|name| Api::named(&server.address, name));
    let id = ada.ask(json!({"cmd": "create", "game": "morris"}))["match"].clone();
    bob.ask(json!({"cmd": "join", "match": id}));
    ada.push(|event| event["connected"] == json!([true, true]));
    while !matches!(ada.socket.read().unwrap(), Message::Ping(_)) {}
    ada.push(|event| event["connected"] == json!([true, false]));
    ada.ask(json!({"cmd": "list"}));
}
