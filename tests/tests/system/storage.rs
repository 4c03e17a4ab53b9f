//! Nothing that a client saw is lost: not to a full disk, damage, an upgrade or a second window.

use std::{collections::BTreeMap, fs};

use parlor_tests::{JsonClient, Server, User};
use serde_json::{Value, json};

use crate::{Party, party};

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_refuses_the_action_and_play_goes_on_once_there_is_room() {
    let mut server = Server::start(&[]);
    let Party {
        pipes: [mut ada],
        users: [user],
    } = party(&server, ["ada"]);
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
    assert_eq!(
        ada.refused(json!({"cmd": "move", "match": id, "move": "down"})),
        "storage"
    );
    assert_eq!(
        ada.refused(json!({"cmd": "create", "game": "tribe"})),
        "storage"
    );
    assert_eq!(ada.on(&id, "watch")["rev"], 0);
    allow(rlimit::INFINITY);
    ada.play(&id, "right");
    server.restart();
    assert_eq!(
        crate::column(&user.pipe(&server).drain().into(), "actions"),
        json!([["right"]])
    );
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
    let changed =
        |at: usize, bytes: &[u8]| [&sound[..at], bytes, &sound[at + bytes.len()..]].concat();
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
pub fn restored(database: &std::path::Path) -> Server {
    let owner = User::new("owner");
    fs::create_dir(owner.home.path().join("server")).unwrap();
    fs::copy(database, owner.home.path().join("server/parlor.db")).unwrap();
    Server::owned_by(owner, &[])
}

#[test]
fn a_backup_made_while_running_restores_names_and_matches() {
    let server = Server::start(&[]);
    let Party {
        pipes: [mut ada],
        users: [user],
    } = party(&server, ["ada"]);
    let id = ada.create(json!({"game": "tribe"}));
    let before = ada.play(&id, "down");
    server.admin(&["backup", "club.db"]);
    assert!(
        server
            .owner
            .is_refused("parlor-server", &["admin", "backup", "club.db"])
            .contains("exists")
    );
    ada.play(&id, "right");
    let copy = restored(&server.owner.home.path().join("club.db"));
    assert_eq!(
        user.pipe(&copy).push(|_| true)["position"],
        before["position"]
    );
}

#[test]
fn a_schema_1_database_keeps_opening() {
    let fixtures = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures");
    let server = restored(&fixtures.join("schema-1.db"));
    let Party {
        pipes: [mut reader],
        users: _users,
    } = party(&server, ["reader"]);
    let answers = fs::read_to_string(fixtures.join("schema-1.jsonl")).unwrap();
    assert!(answers.lines().count() >= 8);
    for line in answers.lines() {
        let (command, expected): (Value, Value) = serde_json::from_str(line).unwrap();
        let reply = reader.ask(command.clone());
        crate::upgrade::assert_includes(&reply, &expected, &command.to_string());
    }
    assert!(
        User::new("ada")
            .is_refused("parlor", &["pipe", &server.address])
            .contains("someone else's")
    );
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
            (
                listed.matches("Save the Tribe, ply 1").count(),
                listed.matches("Onitama, ply 1").count()
            ),
            (1, 1),
            "{listed}"
        );
    }
}
