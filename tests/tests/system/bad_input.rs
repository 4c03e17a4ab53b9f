//! What a server and the pipe do with input that is wrong.

use std::{
    io::{Read, Write},
    net::{Shutdown, TcpStream},
};

use parlor_games::{Dice, Stream};
use parlor_protocol::wire::{self, Hello};
use parlor_tests::{JsonClient, PATIENCE, Server, User, bot, fuzzing};
use serde_json::{Value, json};

use crate::{Party, begin, party};

/// Sends bytes, and returns all that the server says before it closes.
pub fn exchange(server: &Server, bytes: &[u8], hang_up: bool) -> String {
    let mut socket = TcpStream::connect(&server.address).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket.write_all(bytes).unwrap();
    if hang_up {
        socket.shutdown(Shutdown::Write).unwrap();
    }
    let mut said = Vec::new();
    socket.read_to_end(&mut said).unwrap();
    String::from_utf8_lossy(&said).into_owned()
}

pub fn logged_in(name: &str) -> Vec<u8> {
    let mut bytes = Hello::CURRENT.frame();
    wire::put_frame(&mut bytes, &bot::login(name));
    bytes
}

#[test]
fn bad_frames_end_their_own_connection_with_a_reason() {
    let server = Server::start(&["--in-memory", "--no-tls"]);
    let Party {
        pipes: [mut ada, mut bob],
        users: _users,
    } = party(&server, ["ada", "bob"]);
    let id = begin(&mut ada, &mut bob, json!({"game": "morris"}));
    let after_login = |bytes: &[u8]| [logged_in("eve").as_slice(), bytes].concat();
    for (bytes, reason) in [
        (b"hello?\r\n".to_vec(), "no Parlor hello"),
        (
            Hello {
                version: 3,
                refusal: None,
            }
            .frame(),
            "upgrade the server",
        ),
        (logged_in("a\u{1b}[2J"), "control"),
        (logged_in("Random"), "kept for computers"),
        (after_login(&[0, 0, 0, 2, 200, 200]), "unreadable message"),
        (after_login(&[0, 0, 128, 1]), "at most 32768 bytes"),
        (after_login(&[0, 0, 0, 9]), "cut off"),
    ] {
        let said = exchange(&server, &bytes, true);
        assert!(said.contains(reason), "{reason}: {said:?}");
    }
    assert_eq!(ada.play(&id, "a")["rev"], 1);
}

#[test]
fn the_pipe_answers_every_line_in_order_whatever_its_form() {
    let (server, ada) = (Server::start(&["--in-memory"]), User::new("ada"));
    let lines = [
        "\u{feff} {\"CMD\": \" Create \", \"game\": \"ONITAMA\", \"seats\": [\"ME\", \"me\"], \"id\": 0}\r"
            .to_owned(),
        String::new(),
        "not json".into(),
        json!({"cmd": "create", "game": "onitama", "size": 6, "id": "a"}).to_string(),
        json!({"cmd": "fly", "id": [1]}).to_string(),
        json!({"cmd": "create", "game": "tribe", "seed": 1u64 << 53}).to_string(),
        json!({"cmd": "create", "game": "morris", "position": "#".repeat(40_000)}).to_string(),
        json!({"cmd": "move", "match": "no such", "move": "a"}).to_string(),
        "x".repeat(100_000),
        json!({"cmd": "list", "id": 9}).to_string(),
    ];
    let said = ada.says(&["pipe", &server.address], lines.join("\n"));
    let summary = |line: &str| {
        serde_json::from_str::<Value>(line)
            .map(|it| json!([it.get("code").unwrap_or(&it["event"]), it["id"]]))
            .unwrap()
    };
    let expected = json!([
        ["welcome", null],
        ["ready", null],
        ["state", 0],
        ["bad_request", null],
        ["bad_request", "a"],
        ["bad_request", [1]],
        ["bad_request", null],
        ["bad_request", null],
        ["no_such_match", null],
        ["limit", null],
        ["matches", 9]
    ]);
    assert_eq!(said.lines().map(summary).collect::<Value>(), expected);
}

#[test]
fn chat_and_names_stay_text() {
    let server = Server::start(&[]);
    let Party {
        pipes: [mut eve, mut bob],
        users: _users,
    } = party(&server, ["'; DROP TABLE people;--", "bob"]);
    let id = begin(
        &mut eve,
        &mut bob,
        json!({"game": "morris", "clock": "60+0"}),
    );
    eve.ask(json!({"cmd": "chat", "match": id, "text": "a\u{1b}]0;x\u{7}\u{9b}\u{202e}b\nc"}));
    assert_eq!(
        bob.push(|event| event["event"] == "chat")["text"],
        "a]0;xb c"
    );
    eve.ask(json!({"cmd": "chat", "match": id, "text": "語".repeat(500)}));
    assert_eq!(
        eve.refused(json!({"cmd": "chat", "match": id, "text": "語".repeat(501)})),
        "limit"
    );
    eve.play(&id, "a");
    bob.play(&id, "k");
    eve.on(&id, "resign");
    assert_eq!(
        bob.ask(json!({"cmd": "profile"}))["head_to_head"][0]["name"],
        "'; DROP TABLE people;--"
    );
}

/// Each fuzz target checks its own promises, and panics if one is broken.
#[test]
fn the_fuzz_targets_hold_on_seeded_noise() {
    let mut dice = Dice::new(1, Stream::Rolls);
    for _ in 0..40 {
        let bytes: Vec<u8> = (0..3000)
            .map(|_| {
                dice.pick(&[0, 0, 0, 1, 1, 1, 2, 3, 4, 5, 6, 7, 10, 16, b'a', b'a'])
                    .unwrap()
            })
            .collect();
        [fuzzing::frames, fuzzing::notation, fuzzing::requests]
            .iter()
            .for_each(|target| target(&bytes));
    }
}
