//! Nothing that a client saw is lost: not to a kill, a full disk, damage or a second window.

use std::{collections::BTreeMap, fs};

use parlor_games::{AnyGame, Dice, Start, Stream};
use parlor_protocol::{Play, Variant};
use parlor_tests::{Server, User};
use serde_json::{Value, json};

use crate::{Party, column, party, text};

/// A match whose whole course is known beforehand from its seed, dice included.
struct Scripted {
    id: Value,
    actions: Vec<String>,
    positions: Vec<String>,
    seen: usize,
}

fn script(pipe: &mut parlor_tests::Pipe, variant: Variant, seed: u64) -> Scripted {
    let (mut game, mut dice) =
        (AnyGame::new(Start::new(variant, seed)).unwrap(), Dice::new(seed, Stream::Computer(0)));
    let (mut actions, mut positions) = (Vec::new(), vec![game.position()]);
    while let Some(action) = dice.pick(&game.actions()).filter(|_| actions.len() < 600) {
        game = game.play(game.read(&Play::Action(action)).unwrap()).unwrap();
        actions.push(action.to_string());
        positions.push(game.position());
    }
    let seats = vec!["me"; variant.game().seats()];
    let id = pipe.create(
        json!({"game": variant.game().as_str(), "variant": variant.as_str(), "seed": seed, "seats": seats}),
    );
    Scripted { id, actions, positions, seen: 0 }
}

#[test]
fn a_hundred_kills_lose_and_double_nothing() {
    let (mut server, mut dice) = (Server::start(&[]), Dice::new(1, Stream::Rolls));
    let variants = [Variant::Six, Variant::Deck, Variant::Generated];
    let Party { mut pipes, users } = party(&server, ["ada", "bob", "cy"]);
    let mut games: Vec<Scripted> =
        pipes.iter_mut().zip(variants).map(|(pipe, variant)| script(pipe, variant, 0)).collect();
    let mut cut_short = 0;
    for round in 1..=100 {
        for (pipe, game) in pipes.iter_mut().zip(&games) {
            for (rev, action) in game.actions.iter().enumerate().skip(game.seen).take(30) {
                pipe.send(&json!({"cmd": "move", "match": game.id, "move": action, "rev": rev}));
            }
        }
        let timer = dice.below(3);
        for _ in 0..dice.below(12).min(games[timer].actions.len() - games[timer].seen) {
            games[timer].seen = pipes[timer].reply()["rev"].as_u64().unwrap() as usize;
        }
        server.restart();
        for (index, game) in games.iter_mut().enumerate() {
            while let Some(event) = pipes[index].read() {
                game.seen = event["rev"].as_u64().map_or(game.seen, |rev| rev as usize);
            }
            pipes[index] = users[index].pipe(&server);
            let state = pipes[index].on(&game.id, "watch");
            let kept = state["ply"].as_u64().unwrap() as usize;
            assert!(kept >= game.seen, "round {round}: saw {}, but {kept} were kept", game.seen);
            assert_eq!((&state["rev"], &state["actions"]), (&json!(kept), &json!(game.actions[..kept])));
            assert_eq!(text(&state["position"]), game.positions[kept]);
            cut_short += usize::from(kept < game.actions.len() && kept < game.seen + 5);
            game.seen = kept;
            if kept == game.actions.len() {
                *game = script(&mut pipes[index], variants[index], round);
            }
        }
    }
    assert!(cut_short > 50, "the kills must land during play");
}

#[test]
fn a_computer_carries_on_after_a_kill_with_the_same_dice() {
    let mut server = Server::start(&[]);
    let Party { pipes: [mut ada], users: [user] } = party(&server, ["ada"]);
    let fields = |pace| json!({"game": "morris", "seed": 3, "seats": ["random", "me"], "pace_ms": pace});
    ada.create(fields(0));
    let expected = ada.push(|event| event["ply"] == 1)["last"].clone();
    let id = ada.create(fields(300));
    server.restart();
    assert_eq!(user.pipe(&server).push(|event| event["match"] == id && event["ply"] == 1)["last"], expected);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_refuses_the_action_and_play_goes_on_once_there_is_room() {
    let mut server = Server::start(&[]);
    let Party { pipes: [mut ada], users: [user] } = party(&server, ["ada"]);
    let id = ada.create(json!({"game": "tribe"}));
    let allow = |bytes| {
        rlimit::prlimit(
            server.process.id() as i32,
            rlimit::Resource::FSIZE,
            Some((bytes, rlimit::INFINITY)),
            None,
        )
        .unwrap()
    };
    allow(0);
    assert_eq!(ada.refused(json!({"cmd": "move", "match": id, "move": "down"})), "storage");
    assert_eq!(ada.refused(json!({"cmd": "create", "game": "tribe"})), "storage");
    assert_eq!(ada.on(&id, "watch")["rev"], 0);
    allow(rlimit::INFINITY);
    ada.play(&id, "right");
    server.restart();
    assert_eq!(column(&user.pipe(&server).drain().into(), "actions"), json!([["right"]]));
}

#[test]
fn a_busy_damaged_or_newer_database_is_refused_and_left_untouched() {
    let (mut server, other) = (Server::start(&[]), User::new("other"));
    let (data, file) = (server.data(), server.data().join("parlor.db"));
    let refusal = || other.is_refused("parlor-server", &["--data", data.to_str().unwrap()]);
    assert!(refusal().contains("another server is using it"));
    server.process.signal("TERM");
    server.process.finish();

    let sound = fs::read(&file).unwrap();
    let changed = |at: usize, bytes: &[u8]| [&sound[..at], bytes, &sound[at + bytes.len()..]].concat();
    let cases = [
        (changed(60, &[0, 0, 0, 99]), "newer Parlor"),
        (changed(68, b"ELSE"), "not a Parlor database"),
        (changed(5 * 4096, &[0xff; 64]), "damaged"),
        (sound[..sound.len() / 2].to_vec(), "damaged"),
        (b"dear diary".to_vec(), "damaged"),
    ];
    let files = || -> BTreeMap<_, _> {
        fs::read_dir(&data)
            .unwrap()
            .flatten()
            .map(|entry| (entry.file_name(), fs::read(entry.path()).ok()))
            .collect()
    };
    for (bytes, cause) in cases {
        fs::write(&file, bytes).unwrap();
        let (before, said) = (files(), refusal());
        assert!(said.contains(cause) && files() == before, "{cause}: {said}");
    }
}

/// A server that starts from a copy of this database.
fn restored(database: &std::path::Path) -> Server {
    let owner = User::new("owner");
    fs::create_dir(owner.home.path().join("server")).unwrap();
    fs::copy(database, owner.home.path().join("server/parlor.db")).unwrap();
    Server::owned_by(owner, &[])
}

#[test]
fn a_backup_made_while_running_restores_names_and_matches() {
    let server = Server::start(&[]);
    let Party { pipes: [mut ada], users: [user] } = party(&server, ["ada"]);
    let id = ada.create(json!({"game": "tribe"}));
    let before = ada.play(&id, "down");
    server.admin(&["backup", "club.db"]);
    assert!(server.owner.is_refused("parlor-server", &["admin", "backup", "club.db"]).contains("exists"));
    ada.play(&id, "right");
    let copy = restored(&server.owner.home.path().join("club.db"));
    assert_eq!(user.pipe(&copy).push(|_| true)["position"], before["position"]);
}

#[test]
fn a_schema_1_database_keeps_opening() {
    let fixtures = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures");
    let server = restored(&fixtures.join("schema-1.db"));
    let Party { pipes: [mut reader], users: _users } = party(&server, ["reader"]);
    let answers = fs::read_to_string(fixtures.join("schema-1.jsonl")).unwrap();
    assert!(answers.lines().count() >= 8);
    for line in answers.lines() {
        let (command, expected): (Value, Value) = serde_json::from_str(line).unwrap();
        let reply = reader.ask(command);
        expected
            .as_object()
            .unwrap()
            .iter()
            .for_each(|(field, value)| assert_eq!(&reply[field], value, "{field}"));
    }
    assert!(User::new("ada").is_refused("parlor", &["pipe", &server.address]).contains("someone else's"));
}

#[test]
fn games_saved_by_two_windows_at_once_are_all_there_for_one() {
    let ada = User::new("ada");
    let mut first = ada.start(&["play", "tribe"]);
    first.write("s\n");
    first.until("Position: (2, 1)");
    ada.says(&["play", "onitama"], "crab c5 c4\n");
    first.kill();
    for _ in 0..2 {
        let listed = ada.says(&[], "4\n");
        assert_eq!(
            (listed.matches("Save the Tribe, ply 1").count(), listed.matches("Onitama, ply 1").count()),
            (1, 1),
            "{listed}"
        );
    }
}
