//! What keeps a server running for a year: its health, its metrics and its own backups.

use std::{fs, path::Path};

use parlor_tests::{JsonClient, Server, User, api::get};
use serde_json::{Value, json};

use crate::{Party, party, storage::restored};

fn status(server: &Server) -> Value {
    serde_json::from_str(&server.admin(&["status", "--json"])).unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn health_follows_the_disk_though_nobody_plays_and_whatever_name_is_asked_for() {
    for flags in [&[][..], &["--no-web"]] {
        let server = Server::start(flags);
        let health = || get(&server.address, "/healthz", &[("Host", "lb.example")]).status;
        let allow = |bytes| {
            let (process, limits) = (server.process.id() as i32, (bytes, rlimit::INFINITY));
            rlimit::prlimit(process, rlimit::Resource::FSIZE, Some(limits), None).unwrap();
        };
        assert_eq!((health(), server.admin(&["health"])), (200, "ok\n".into()));
        allow(0);
        assert_eq!(
            (health(), &status(&server)["healthy"]),
            (503, &json!(false))
        );
        let said = server
            .owner
            .is_refused("parlor-server", &["admin", "health"]);
        assert!(said.contains("cannot store a move"), "{said}");
        allow(rlimit::INFINITY);
        party(&server, ["ada"]);
        assert_eq!(health(), 200);
    }
}

#[test]
fn metrics_are_on_their_own_port_alone_and_agree_with_the_status() {
    let mut server = Server::start(&["--metrics", "127.0.0.1:0"]);
    let port = server
        .process
        .until("metrics on ")
        .replace("metrics on ", "");
    let Party {
        pipes: [mut ada],
        users: _users,
    } = party(&server, ["ada"]);
    let id = ada.create(json!({"game": "tribe"}));
    ada.play(&id, "down");
    ada.play(&id, "up");
    server.admin(&["mute", "ada"]);

    let (page, status) = (get(&port, "/metrics", &[]), status(&server));
    let text = page.text();
    for line in [
        "people 1",
        "matches_running 1",
        "actions_total 2",
        "healthy 1",
    ] {
        assert!(
            text.contains(&format!("\nparlor_{line}\n")),
            "{line}: {text}"
        );
    }
    assert!(text.ends_with("# EOF\n") && !text.contains("ada"));
    assert_eq!([&status["people"], &status["matches_running"]], [1, 1]);
    assert_eq!(status["muted"].as_array().unwrap().len(), 1);
    let database = fs::metadata(server.data().join("parlor.db")).unwrap();
    assert!(status["disk"]["database_bytes"].as_u64() >= Some(database.len()));

    assert_eq!(get(&server.address, "/metrics", &[]).status, 404);
    assert_eq!(get(&port, "/", &[]).status, 404);
    let taken = User::new("other").is_refused("parlor-server", &["--metrics", &port]);
    assert!(taken.contains("--metrics"), "{taken}");
}

#[test]
fn a_refusal_to_start_names_the_newest_backup_and_that_restores_the_games() {
    let mut server = Server::start(&[]);
    let Party {
        pipes: [mut ada],
        users: [user],
    } = party(&server, ["ada"]);
    let id = ada.create(json!({"game": "tribe"}));
    let before = ada.play(&id, "down");
    let backup = server.next_daily_backup();
    let status = status(&server);
    assert_eq!(status["last_backup_file"], backup.to_str().unwrap());
    assert!(status["last_backup"].as_str().unwrap().ends_with('Z'));
    assert!(status["disk"]["backups_bytes"].as_u64() > Some(0));

    server.stop();
    fs::write(server.data().join("parlor.db"), "dear diary").unwrap();
    let said = server.owner.is_refused("parlor-server", &[]);
    assert!(said.contains(backup.to_str().unwrap()), "{said}");
    let state = user.pipe(&restored(&backup)).push(|_| true);
    assert_eq!(state["position"], before["position"]);
}

#[test]
fn an_upgrade_first_keeps_the_database_as_it_was() {
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/schema-3.db");
    let mut server = restored(&fixture);
    server.stop();
    let files = fs::read_dir(server.data().join("backups")).unwrap();
    let mut paths = files.map(|file| file.unwrap().path());
    let is_it = |path: &Path| path.to_str().unwrap().ends_with("_schema-3.db");
    let backup = paths.find(|path| is_it(path)).unwrap();
    // SQLite's header has the schema's version here.
    assert_eq!(fs::read(&backup).unwrap()[60..64], [0, 0, 0, 3]);

    let file = server.data().join("parlor.db");
    let mut from_the_future = fs::read(&file).unwrap();
    from_the_future[63] = 99;
    fs::write(file, from_the_future).unwrap();
    let said = server.owner.is_refused("parlor-server", &[]);
    assert!(said.contains(backup.to_str().unwrap()), "{said}");
}

#[test]
fn a_bot_outlives_the_goodbye_and_one_that_does_not_reconnect_is_told_as_ever() {
    let (mut server, ada) = (Server::start(&[]), User::new("ada"));
    let mut once = ada.pipe(&server);
    let mut bot = parlor_tests::Pipe::over(ada.start(&["pipe", &server.address, "--reconnect"]));
    server.stop();
    let words = "the host has stopped; your games are saved";
    let error = once.push(|event| event["event"] == "error");
    assert_eq!([&error["code"], &error["message"]], ["connection", words]);
    let down = bot.push(|event| event["event"] == "disconnected");
    assert_eq!(down["message"], words);
    server.restart_in_place();
    bot.push(|event| event["event"] == "reconnected");
}
