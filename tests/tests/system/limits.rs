//! Each limit, and clients that do not read.

use std::{io::Write, net::TcpStream, process::Command};

use parlor_protocol::{Event, MatchEvent, Request, wire};
use parlor_tests::{JsonClient, Server, User, binary};
use serde_json::json;

use crate::{
    Party,
    bad_input::{exchange, logged_in},
    begin, party, text,
};

#[test]
fn connections_are_limited_in_all_but_loopback_is_exempt_by_address() {
    let server = Server::start(&[
        "--in-memory",
        "--max-connections",
        "2",
        "--max-per-address",
        "1",
    ]);
    let _both = party(&server, ["ada", "bob"]);
    assert!(
        User::new("cy")
            .is_refused("parlor", &["pipe", &server.address])
            .contains("full, at 2 connections")
    );
}

#[test]
fn a_handshake_must_finish_in_time() {
    let server = Server::start(&["--in-memory", "--no-tls", "--handshake-time", "0.1"]);
    assert_eq!(exchange(&server, &[], false), "");
}

#[test]
fn matches_computer_matches_and_chat_are_limited_by_name() {
    let server = Server::start(&[
        "--in-memory",
        "--max-matches",
        "2",
        "--max-computer-matches",
        "1",
        "--max-chat",
        "4",
    ]);
    let Party {
        pipes: [mut ada, mut bob],
        users: _users,
    } = party(&server, ["ada", "bob"]);
    let (game, robots) = (
        json!({"cmd": "create", "game": "morris"}),
        json!({"cmd": "create", "game": "tribe", "seats": ["random"]}),
    );
    let ids = [
        ada.create(game.clone()),
        ada.create(game.clone()),
        bob.create(game.clone()),
        ada.create(robots.clone()),
    ];
    let chat = json!({"cmd": "chat", "match": ids[0], "text": "hi"});
    ada.ask(chat.clone());
    let join = json!({"cmd": "join", "match": ids[2]});
    for (command, flag) in [
        (&game, "--max-matches"),
        (&join, "--max-matches"),
        (&robots, "--max-computer-matches"),
        (&chat, "--max-chat"),
    ] {
        ada.send(command);
        let reply = ada.reply();
        assert!(
            reply["code"] == "limit" && text(&reply["message"]).contains(flag),
            "{reply}"
        );
    }
    ada.on(&ids[0], "abort");
    ada.ask(join);
}

#[test]
fn one_persons_connections_share_the_limit_on_matches() {
    let (server, ada) = (
        Server::start(&["--in-memory", "--max-matches", "4"]),
        User::new("ada"),
    );
    let mut pipes = [ada.pipe(&server), ada.pipe(&server)];
    let game = json!({"cmd": "create", "game": "tribe"});
    for turn in 0..4 {
        pipes[turn % 2].ask(game.clone());
    }
    for pipe in &mut pipes {
        assert_eq!(pipe.refused(game.clone()), "limit");
    }
}

#[test]
fn chat_can_be_turned_off() {
    let server = Server::start(&["--in-memory", "--no-chat"]);
    let Party {
        pipes: [mut ada],
        users: _users,
    } = party(&server, ["ada"]);
    let id = ada.create(json!({"game": "tribe"}));
    assert_eq!(
        ada.refused(json!({"cmd": "chat", "match": id, "text": "hi"})),
        "not_allowed"
    );
}

#[test]
fn of_two_who_stop_reading_the_spectator_skips_ahead_and_the_player_is_dropped() {
    let server = Server::start(&[
        "--in-memory",
        "--no-tls",
        "--max-rate",
        "0",
        "--max-chat",
        "1000000",
    ]);
    let Party {
        pipes: [mut ada, mut bob],
        users: [_home, second],
    } = party(&server, ["ada", "bob"]);
    let id = begin(&mut ada, &mut bob, json!({"game": "morris"}));
    let (mut watcher, mut request) = (
        TcpStream::connect(&server.address).unwrap(),
        logged_in("cy"),
    );
    wire::put_frame(&mut request, &Request::watch(text(&id).parse().unwrap()));
    watcher.write_all(&request).unwrap();
    ada.push(|event| event["spectators"] == 1);
    bob.process.signal("STOP");

    let chat = json!({"cmd": "chat", "match": id, "text": "𝄞".repeat(500)});
    let is_dropped = |event: &serde_json::Value| event["connected"] == json!([true, false]);
    let sent = (1..20_000)
        .find(|_| ada.ask(chat.clone()).is_object() && ada.pushes.iter().any(is_dropped))
        .unwrap();
    ada.play(&id, "a");
    bob.process.signal("CONT");
    while bob.read().is_some() {}
    assert_eq!(bob.process.finish().0.code(), Some(1));
    assert_eq!(second.pipe(&server).push(|_| true)["last"], "put a");

    let mut frames = std::iter::repeat_with(|| {
        let mut length = [0; wire::PREFIX];
        std::io::Read::read_exact(&mut watcher, &mut length).unwrap();
        let mut frame = vec![0; u32::from_be_bytes(length) as usize];
        std::io::Read::read_exact(&mut watcher, &mut frame)
            .map(|()| frame)
            .unwrap()
    });
    frames.next();
    let is_newest = |frame: &Vec<u8>| matches!(wire::decode_event(frame), Ok((_, Event::Match(MatchEvent::Snapshot(state)))) if state.now.rev == 1);
    assert!(frames.take_while(|frame| !is_newest(frame)).count() < sent);
}

#[test]
fn running_out_of_file_descriptors_stops_nothing() {
    let (owner, ada) = (User::new("owner"), User::new("ada"));
    let mut command = Command::new("sh");
    command
        .args([
            "-c",
            "ulimit -n 40 && exec \"$0\" --listen 127.0.0.1:0 --in-memory",
        ])
        .arg(binary("parlor-server"));
    let (mut server, address) = Server::launch(command.env("PARLOR_HOME", owner.home.path()));
    let mut pipe = parlor_tests::Pipe::over(ada.start(&["pipe", &address]));
    let crowd: Vec<TcpStream> = (0..60)
        .map(|_| TcpStream::connect(&address).unwrap())
        .collect();
    let id = pipe.create(json!({"game": "tribe"}));
    assert_eq!(pipe.play(&id, "down")["ply"], 1);
    drop(crowd);
    assert!(ada.says(&["pipe", &address], "").contains("\"ply\":1"));
    server.signal("TERM");
    let log = server.finish().1;
    assert!(
        (1..10).contains(&log.matches("cannot accept").count()),
        "{log}"
    );
}
