//! Names, certificates, passwords and reconnects.

use std::{fs, os::unix::fs::PermissionsExt};

use parlor_tests::{JsonClient, Server, User};
use serde_json::{Value, json};

use crate::{Party, begin, party, text};

#[test]
fn a_name_outlives_a_restart_and_a_move_and_cannot_be_stolen() {
    let (mut server, ada, thief) = (Server::start(&[]), User::new("Ada"), User::new("aDA"));
    let id = ada.pipe(&server).create(json!({"game": "tribe"}));
    server.restart();
    assert!(
        thief
            .is_refused("parlor", &["pipe", &server.address])
            .contains("someone else's")
    );
    assert_eq!(ada.pipe(&server).push(|_| true)["match"], id);

    let file = ada.home.path().join("identity.json");
    assert_eq!(
        fs::metadata(&file).unwrap().permissions().mode() & 0o777,
        0o600
    );
    let identity: Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
    let secret: parlor_protocol::Fingerprint = text(
        &identity["servers"]
            .as_object()
            .unwrap()
            .values()
            .next()
            .unwrap()["secrets"]["ada"],
    )
    .parse()
    .unwrap();
    let stored = ["parlor.db", "parlor.db-wal"]
        .map(|name| fs::read(server.data().join(name)).unwrap())
        .concat();
    let is_stored = |bytes: [u8; 32]| stored.windows(32).any(|window| window == bytes);
    assert!(!is_stored(secret.0) && is_stored(parlor_system::sha256(&secret.0)));

    thief.says(
        &["identity", "import"],
        ada.says(&["identity", "export"], ""),
    );
    assert_eq!(thief.pipe(&server).push(|_| true)["seats"], json!(["Ada"]));
}

#[test]
fn a_changed_certificate_is_refused_until_it_is_trusted_and_learns_no_secret() {
    let (mut server, ada) = (Server::start(&["--in-memory"]), User::new("ada"));
    ada.pipe(&server);
    server.restart_in_place();
    ada.pipe(&server);

    fs::remove_file(server.owner.home.path().join("in-memory-server.key")).unwrap();
    server.restart_in_place();
    let refusal = ada.is_refused("parlor", &["join", &server.address]);
    let fingerprints: Vec<&str> = refusal
        .split([' ', ';', '\n'])
        .filter(|word| word.len() == 64)
        .collect();
    assert!(
        fingerprints.len() == 3 && fingerprints[0] != fingerprints[1],
        "{refusal}"
    );
    ada.says(
        &refusal
            .trim()
            .split_once("run: parlor ")
            .unwrap()
            .1
            .split(' ')
            .collect::<Vec<_>>(),
        "",
    );
    ada.pipe(&server);
    let identity: Value = serde_json::from_str(&ada.says(&["identity", "export"], "")).unwrap();
    let secrets: Vec<&Value> = identity["servers"]
        .as_object()
        .unwrap()
        .values()
        .map(|account| &account["secrets"]["ada"])
        .collect();
    assert!(secrets.len() == 2 && secrets[0] != secrets[1]);
}

#[test]
fn tls_on_one_side_only_says_so() {
    let (encrypted, open, ada) = (
        Server::start(&["--in-memory"]),
        Server::start(&["--in-memory", "--no-tls"]),
        User::new("ada"),
    );
    assert!(
        ada.is_refused("parlor", &["pipe", &encrypted.address, "--no-tls"])
            .contains("uses TLS")
    );
    assert!(
        ada.is_refused("parlor", &["pipe", &open.address])
            .contains("runs with --no-tls")
    );
}

#[test]
fn a_password_is_needed_once_and_never_logged() {
    let (owner, ada) = (User::new("owner"), User::new("ada"));
    let (mut server, address) = Server::launch(
        owner
            .command("parlor-server", &["--password", "sesame"])
            .env("RUST_LOG", "trace"),
    );
    assert!(
        ada.is_refused("parlor", &["pipe", &address])
            .contains("needs a password")
    );
    assert!(
        ada.is_refused("parlor", &["pipe", &address, "--password", "barley"])
            .contains("not this server's")
    );
    assert!(
        ada.says(&["pipe", &address, "--password", "sesame"], "")
            .contains("welcome")
    );
    assert!(ada.says(&["pipe", &address], "").contains("welcome"));
    server.signal("INT");
    let log = server.finish().1;
    assert!(
        log.contains("wrong password") && !log.contains("sesame") && !log.contains("barley"),
        "{log}"
    );
}

#[test]
fn players_and_spectators_come_back_by_themselves() {
    let mut server = Server::start(&[]);
    let Party {
        pipes: [mut ada, mut bob, _],
        users: [first, second, third],
    } = party(&server, ["ada", "bob", "cy"]);
    let id = begin(&mut ada, &mut bob, json!({"game": "morris"}));
    let mut player = first.start(&["join", &server.address, text(&id)]);
    let mut watcher = third.start(&["watch", &server.address, text(&id)]);
    player.until("--name");
    player.write("a\nc\n");
    watcher.until("# --------- . --------- .");
    server.restart_in_place();
    second.pipe(&server).play(&id, "b");
    for client in [&mut player, &mut watcher] {
        client.until("# --------- @ --------- #");
    }
    assert_eq!(player.finish().1.lines().count(), 1);
}
