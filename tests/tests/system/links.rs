//! Invitations, `parlor admin` and `parlor pipe --reconnect`, on loopback.

use std::fs;

use parlor_tests::{JsonClient, Pipe, Running, Server, User};
use serde_json::{Value, json};

use crate::{last_word, text};

/// A running `parlor host`, and its link.
fn host(user: &User, flags: &[&str]) -> (Running, String) {
    let mut host = user.start(&[&["host"], flags].concat());
    let link = last_word(&host.until("Link for friends nearby"));
    (host, link)
}

fn key_of(link: &str) -> &str {
    &link.split_once("#k=").unwrap().1[..32]
}

#[test]
fn every_command_that_takes_an_address_takes_a_link_with_its_password() {
    let ada = User::new("ada");
    let (mut host, lobby) = host(&ada, &["--password", "å & $x"]);
    host.write("new morris\na\n");
    let link = last_word(&host.until("send this link"));
    assert!(link.contains("/m/") && link.ends_with("&p=%C3%A5%20%26%20%24x"));

    let [bob, cy, dee, eve, fay] = ["bob", "cy", "dee", "eve", "fay"].map(User::new);
    let mut player = bob.start(&["join", &link.replace("http:", "https:")]);
    player.write("b\n");
    let board = "# --------- @ --------- .";
    player.until(board);
    cy.start(&["watch", &link]).until(board);
    assert!(dee.says(&["export", &link], "").contains("\"bob\""));
    // The link is also an answer to the question for a server.
    let mut asked = eve.start(&["watch"]);
    asked.write(format!("{link}\n"));
    asked.until(board);

    // A guest passes on a link that is as good as the one they got.
    let mut other = fay.start(&["play", "onitama", "--server", &lobby]);
    let passed_on = last_word(&other.until("send this link"));
    assert_eq!(
        passed_on.split_once('#').unwrap().1,
        link.split_once('#').unwrap().1
    );
}

#[test]
fn a_certificate_that_does_not_fit_the_key_is_refused_on_first_contact_and_learns_nothing() {
    let [ada, bob] = ["ada", "bob"].map(User::new);
    let (_host, link) = host(&ada, &["--password", "sesame"]);
    let forged = link.replace(key_of(&link), &"0".repeat(32));
    for flags in [&[][..], &["--no-tls"]] {
        let output = bob.run("parlor", &[&["pipe", &forged], flags].concat(), "");
        let error: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(error["code"], "certificate_changed");
    }
    let refusal = bob.is_refused("parlor", &["play", "tribe", "--server", &forged]);
    assert!(refusal.contains("Ask for a new link"), "{refusal}");
    assert!(!bob.home.path().join("identity.json").exists());
}

#[test]
fn a_key_that_fits_replaces_the_pin() {
    let [ada, bob, cy] = ["ada", "bob", "cy"].map(User::new);
    let server = Server::owned_by(ada, &[]);
    bob.pipe(&server);
    let address = server.address.clone();
    drop(server);
    let (_host, link) = host(&cy, &["--listen", &address]);
    assert!(
        bob.is_refused("parlor", &["pipe", &address])
            .contains("posing")
    );
    for way in [&link, &address] {
        Pipe::over(bob.start(&["pipe", way]));
    }
}

#[test]
fn the_internet_is_not_let_in_without_tls() {
    let flags = ["--via", "127.0.0.1:1", "--no-tls"];
    let refusal = User::new("ada").is_refused("parlor-server", &flags);
    assert!(refusal.contains("--no-tls"), "{refusal}");
}

#[test]
fn parlor_host_and_parlor_server_are_one_server_unless_each_has_its_folder() {
    let [ada, bob] = ["ada", "bob"].map(User::new);
    let (first, link) = host(&ada, &[]);
    let id = Pipe::over(bob.start(&["pipe", &link])).create(json!({"game": "tribe"}));
    drop(first);
    let server = Server::owned_by(ada, &[]);
    assert_eq!(bob.pipe(&server).push(|_| true)["match"], id);
    assert!(server.admin(&["status"]).contains("Uptime"));

    let Server { owner, process, .. } = server;
    drop(process);
    fs::create_dir(owner.home.path().join("server")).unwrap();
    let server = Server::owned_by(owner, &[]);
    assert!(bob.pipe(&server).drain().is_empty());
    assert_eq!(key_of(&host(&server.owner, &[]).1), key_of(&link));
}

#[test]
fn parlor_admin_finds_the_running_host() {
    let [ada, bob] = ["ada", "bob"].map(User::new);
    assert!(
        ada.is_refused("parlor", &["admin", "status"])
            .contains("no server answers")
    );
    let (_host, link) = host(&ada, &[]);
    let _guest = Pipe::over(bob.start(&["pipe", &link]));
    assert!(
        ada.says(&["admin", "online"], "")
            .contains("bob\t127.0.0.1")
    );
    assert!(
        ada.says(&["admin", "release", "bob"], "")
            .starts_with("bob goes")
    );
}

#[test]
fn a_bot_that_reconnects_outlives_a_restart_and_gets_each_reply_in_order() {
    let (mut server, ada) = (Server::start(&[]), User::new("ada"));
    let mut bot = Pipe::over(ada.start(&["pipe", &server.address, "--reconnect"]));
    let id = bot.create(json!({"game": "tribe"}));
    let rev = bot.on(&id, "watch")["rev"].clone();

    // The server never reads these. The first is safe to send again, and the second is not.
    server.process.signal("STOP");
    bot.send(json!({"cmd": "move", "match": id, "move": "down", "rev": rev, "id": 1}));
    bot.send(json!({"cmd": "chat", "match": id, "text": "hello", "id": 2}));
    bot.send(json!({"cmd": "history", "match": id, "id": 3}));
    server.restart_in_place();
    let replies = [(); 3].map(|()| bot.reply());
    assert_eq!(replies.each_ref().map(|it| it["id"].clone()), [1, 2, 3]);
    assert_eq!(replies[0]["ply"], 1);
    assert_eq!(replies[2]["event"], "history");

    let events = bot.pushes.iter().map(|push| text(&push["event"]));
    let events: Vec<&str> = events.filter(|it| it.ends_with("connected")).collect();
    assert_eq!(events, ["disconnected", "reconnected"]);
    assert_eq!(bot.play(&id, "right")["ply"], 2);
}
