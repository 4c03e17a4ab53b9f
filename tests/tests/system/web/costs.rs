//! Costly commands are paced, are worked out away from the moves, and have replies of a bounded size.

use std::time::{Duration, Instant};

use parlor_tests::{JsonClient, Server, api::Api, long_game};
use serde_json::{Value, json};

use crate::{column, text};

/// A server with a match of 600 plies on the largest board, the person who plays it, and its id.
fn with_long_match() -> (Server, Api, Value) {
    let server = Server::start(&["--in-memory", "--max-rate", "0"]);
    let (mut ada, (create, moves)) = (Api::named(&server.address, "ada"), long_game(600));
    let id = ada.ask(create)["match"].take();
    for action in moves {
        ada.ask(json!({"cmd": "move", "match": id, "move": action}));
    }
    (server, ada, id)
}

#[test]
fn a_history_comes_in_pages_of_512_kib_and_a_line_over_4_mib_is_refused() {
    let (_server, mut ada, id) = with_long_match();
    let mut from = 0;
    for _ in 0..2 {
        let page = ada.ask(json!({"cmd": "history", "match": id, "from": from}));
        let bytes = page.to_string().len();
        assert!((400 * 1024..=512 * 1024).contains(&bytes), "{bytes}");
        let until = from + page["plies"].as_array().unwrap().len();
        assert_eq!(column(&page["plies"], "ply"), Value::from_iter(from..until));
        from = until;
    }
    ada.send(json!({"cmd": "line", "match": id}));
    let refusal = ada.reply();
    assert!(refusal["code"] == "limit" && text(&refusal["message"]).contains("4 MiB"));
}

#[test]
fn replies_keep_their_order_wherever_they_are_worked_out() {
    let server = Server::start(&["--in-memory"]);
    let mut ada = Api::named(&server.address, "ada");
    let (create, moves) = long_game(10);
    let line = json!({"cmd": "line", "game": "onitama", "variant": "deck", "position": create["position"], "moves": moves});
    let qr = json!({"cmd": "qr", "text": "ada"});
    let commands = [
        line,
        json!({"cmd": "ping"}),
        qr,
        create,
        json!({"cmd": "rules", "game": "tribe"}),
    ];
    commands.iter().for_each(|command| ada.send(command));
    let events = commands.map(|_| ada.reply()["event"].take());
    assert_eq!(events, ["line", "ok", "qr", "state", "rules"]);
}

/// Each of these costs 32, of which a person has 1,000 at once and 1,000 a second.
#[test]
fn a_persons_connections_share_one_pace_which_counts_bytes() {
    let server = Server::start(&["--in-memory"]);
    let mut tabs = ["ada"; 4].map(|name| Api::named(&server.address, name));
    let padded = json!({"cmd": "ping", "padding": "x".repeat(16_000)});
    let started = Instant::now();
    for tab in &mut tabs {
        (0..20).for_each(|_| drop(tab.ask(padded.clone())));
    }
    assert!(started.elapsed() >= Duration::from_millis(1500));
}

/// Each of these costs 50.
#[test]
fn a_move_is_not_free_in_a_match_that_must_be_looked_for() {
    let server = Server::start(&["--in-memory"]);
    let (mut eve, started) = (Api::named(&server.address, "eve"), Instant::now());
    let astray = json!({"cmd": "move", "match": "k7qm", "move": "a"});
    (0..42).for_each(|_| assert_eq!(eve.refused(astray.clone()), "no_such_match"));
    assert!(started.elapsed() >= Duration::from_secs(1));
}

#[test]
#[cfg(target_os = "linux")]
fn costly_commands_take_next_to_nothing_of_the_thread_that_carries_moves() {
    use std::fs;

    let (server, _ada, id) = with_long_match();
    let process = server.process.id();
    let nanoseconds = |thread: &str| {
        let stat = fs::read_to_string(format!("/proc/{process}/task/{thread}/schedstat")).unwrap();
        stat.split(' ').next().unwrap().parse::<u64>().unwrap()
    };
    let spent = || {
        let threads = fs::read_dir(format!("/proc/{process}/task")).unwrap();
        let all = threads.map(|it| nanoseconds(it.unwrap().file_name().to_str().unwrap()));
        (all.sum::<u64>(), nanoseconds(&process.to_string()))
    };
    let mut guest = Api::open(&server.address);
    guest.ask(json!({"cmd": "login"}));
    for command in [
        json!({"cmd": "qr", "text": "x".repeat(300)}),
        json!({"cmd": "history", "match": id}),
        json!({"cmd": "line", "match": id}),
    ] {
        let before = spent();
        guest.send(&command);
        guest.reply();
        let after = spent();
        let (all, hub) = (after.0 - before.0, after.1 - before.1);
        assert!(hub * 3 < all, "{}: {hub} of {all} ns", command["cmd"]);
    }
}
