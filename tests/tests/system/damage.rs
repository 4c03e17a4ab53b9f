//! Damage is never silent: what cannot be kept is refused, and what has been lost is said.

use std::{
    fs,
    os::unix::fs::{PermissionsExt, symlink},
    path::Path,
    process::Command,
    thread,
    time::{Duration, Instant},
};

use parlor_tests::{JsonClient, PATIENCE, Pipe, Running, Server, User, binary};
use serde_json::{Value, json};

use crate::storage::restored;

const GAMES: usize = 21;
const WAL: &str = "parlor.db-wal";

fn play_games(user: &User, server: &Server) {
    let mut pipe = user.pipe(server);
    for _ in 0..GAMES {
        let id = pipe.create(json!({"game": "tribe"}));
        pipe.play(&id, "down");
    }
}

/// The unfinished matches with a move in them that a user comes back to.
fn games_kept(user: &User, server: &Server) -> usize {
    let pushes = user.pipe(server).drain();
    pushes.iter().filter(|state| state["ply"] == 1).count()
}

/// A server that was killed with its latest games only in the write-ahead log.
fn killed_in_play(user: &User) -> Server {
    let mut server = Server::start(&[]);
    // An open read holds back every checkpoint, however slowly this test runs.
    let reader = rusqlite::Connection::open(server.data().join("parlor.db")).unwrap();
    reader
        .set_db_config(
            rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE,
            true,
        )
        .unwrap();
    reader
        .execute_batch("BEGIN; SELECT count(*) FROM matches")
        .unwrap();
    play_games(user, &server);
    server.process.kill();
    server
}

/// Flips one bit, about a quarter of the way through what the log holds.
fn flip_a_bit(data: &Path) {
    let mut wal = fs::read(data.join(WAL)).unwrap();
    let used = wal.iter().rposition(|&byte| byte != 0).unwrap();
    wal[used / 4] ^= 1;
    fs::write(data.join(WAL), wal).unwrap();
}

fn remove_the_log(data: &Path) {
    fs::remove_file(data.join(WAL)).unwrap();
}

/// The line with which a server refuses to start. It must leave the database and its log as they are.
fn refusal_to_start(server: &Server) -> String {
    let files = || ["parlor.db", WAL].map(|name| fs::read(server.data().join(name)).ok());
    let before = files();
    let mut start = Running::start(&mut server.owner.command("parlor-server", &[]));
    assert_eq!(start.line(), None, "it started");
    let (status, said) = start.finish();
    assert_eq!(
        (status.code(), said.lines().count()),
        (Some(1), 1),
        "{said}"
    );
    assert!(files() == before, "{said}");
    said
}

/// Does what a refusal says, to go on with what is left.
fn follow_advice(said: &str) {
    let (_, advice) = said.split_once(" delete ").unwrap();
    let (file, _) = advice.split_once(" to go on with what is left").unwrap();
    fs::remove_file(file).unwrap();
}

#[test]
fn a_start_with_less_than_there_was_is_refused_and_says_how_to_go_on() {
    for damage in [flip_a_bit, remove_the_log] {
        let ada = User::new("ada");
        let mut server = killed_in_play(&ada);
        damage(&server.data());
        let said = refusal_to_start(&server);
        assert!(said.contains("it has only"), "{said}");
        assert_eq!(refusal_to_start(&server), said);

        follow_advice(&said);
        // On the same port, ada would refuse another certificate.
        server.restart_in_place();
        assert!(games_kept(&ada, &server) < GAMES);
        server.restart();
    }
}

#[test]
fn the_loss_of_the_very_last_move_is_noticed() {
    let mut server = killed_in_play(&User::new("ada"));
    let path = server.data().join(WAL);
    let mut wal = fs::read(&path).unwrap();
    let last = wal.iter().rposition(|&byte| byte != 0).unwrap();
    wal[last] ^= 1;
    fs::write(path, wal).unwrap();
    follow_advice(&refusal_to_start(&server));
    server.restart();
}

#[test]
fn an_emptied_or_missing_database_is_no_new_server() {
    let server = killed_in_play(&User::new("ada"));
    let database = server.data().join("parlor.db");
    fs::write(&database, "").unwrap();
    assert!(refusal_to_start(&server).contains("emptied"));
    fs::remove_file(&database).unwrap();
    assert!(refusal_to_start(&server).contains("missing"));
    remove_the_log(&server.data());
    assert!(refusal_to_start(&server).contains("missing"));
}

#[test]
fn an_older_copy_or_another_database_is_noticed() {
    let (mut server, ada) = (Server::start(&[]), User::new("ada"));
    server.admin(&["backup", "old.db"]);
    play_games(&ada, &server);
    server.process.signal("TERM");
    server.process.finish();
    let other = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/schema-2.db");
    let copies = [
        (server.owner.home.path().join("old.db"), "older copy"),
        (other.into(), "not the database that was here"),
    ];
    for (copy, cause) in copies {
        fs::copy(copy, server.data().join("parlor.db")).unwrap();
        assert!(refusal_to_start(&server).contains(cause));
    }
}

#[test]
fn local_games_are_guarded_in_the_same_way() {
    let ada = User::new("ada");
    ada.says(&["play", "tribe"], "s\n");
    fs::write(ada.home.path().join("local/1/parlor.db"), "").unwrap();
    assert!(
        ada.is_refused("parlor", &["play", "tribe"])
            .contains("emptied")
    );
}

#[test]
fn an_idle_server_soon_has_nothing_in_its_log_alone() {
    for damage in [flip_a_bit, remove_the_log] {
        let (mut server, ada) = (Server::start(&[]), User::new("ada"));
        play_games(&ada, &server);
        // The log has started afresh with a single page, the first, once the frame after that has another salt.
        let is_checkpointed = || {
            const HEADER: usize = 32;
            const FRAME: usize = 24 + 1024;
            let wal = fs::read(server.data().join(WAL)).unwrap();
            let salt = |frame: usize| &wal[HEADER + frame * FRAME + 8..][..8];
            salt(0) == &wal[16..24] && salt(1) != salt(0)
        };
        let deadline = Instant::now() + PATIENCE;
        while !is_checkpointed() {
            assert!(Instant::now() < deadline, "there was no checkpoint");
            thread::sleep(Duration::from_millis(50));
        }
        server.process.kill();
        damage(&server.data());
        server.restart_in_place();
        assert_eq!(games_kept(&ada, &server), GAMES);
    }
}

#[test]
fn nothing_is_confirmed_once_the_files_are_gone() {
    let losses: [fn(&Path); 4] = [
        |data| fs::remove_dir_all(data).unwrap(),
        remove_the_log,
        |data| fs::remove_file(data.join("parlor.db")).unwrap(),
        |data| {
            fs::copy(data.join("parlor.db"), data.join("copy")).unwrap();
            fs::rename(data.join("copy"), data.join("parlor.db")).unwrap();
        },
    ];
    for lose in losses {
        let (server, user) = (Server::start(&["--no-backups"]), User::new("ada"));
        let mut ada = user.pipe(&server);
        let id = ada.create(json!({"game": "tribe"}));
        lose(&server.data());
        assert_eq!(
            ada.refused(json!({"cmd": "move", "match": id, "move": "down"})),
            "storage"
        );
        assert_eq!(
            ada.refused(json!({"cmd": "create", "game": "tribe"})),
            "storage"
        );
    }
}

#[test]
fn play_goes_on_when_a_moved_folder_is_put_back() {
    let (mut server, user) = (Server::start(&[]), User::new("ada"));
    let mut ada = user.pipe(&server);
    let id = ada.create(json!({"game": "tribe"}));
    let away = server.data().with_extension("away");
    fs::rename(server.data(), &away).unwrap();
    assert_eq!(
        ada.refused(json!({"cmd": "move", "match": id, "move": "down"})),
        "storage"
    );
    fs::rename(&away, server.data()).unwrap();
    ada.play(&id, "right");
    server.restart();
    assert_eq!(
        user.pipe(&server).push(|_| true)["actions"],
        json!(["right"])
    );
}

#[test]
fn a_folder_that_cannot_share_memory_works() {
    let (owner, ada) = (User::new("owner"), User::new("ada"));
    // SQLite can neither size nor map a pipe, and reports what it does on such a file system.
    let data = owner.home.path().join("server");
    fs::create_dir(&data).unwrap();
    let made = Command::new("mkfifo")
        .arg(data.join("parlor.db-shm"))
        .status();
    assert!(made.unwrap().success());

    let mut server = Server::owned_by(owner, &[]);
    play_games(&ada, &server);
    server.restart();
    assert_eq!(games_kept(&ada, &server), GAMES);
    server.admin(&["backup", "club.db"]);
    let copy = restored(&server.owner.home.path().join("club.db"));
    assert_eq!(games_kept(&ada, &copy), GAMES);
}

#[test]
fn a_long_data_path_has_its_admin_socket() {
    let data = ["long"; 50].join("-");
    let owner = User::new("owner");
    let server = Server::owned_by(owner, &["--data", &data]);
    assert!(
        server
            .admin(&["--data", &data, "status"])
            .contains("Uptime")
    );
    server.admin(&["--data", &data, "backup", "club.db"]);
}

/// Whether this system lets a command have a mount namespace of its own.
fn can_unshare() -> bool {
    let tried = Command::new("unshare").args(["-rm", "true"]).output();
    tried.is_ok_and(|output| output.status.success())
}

#[test]
fn a_full_disk_is_reported_as_one() {
    if !can_unshare() {
        return crate::skip("this needs Linux and mount namespaces");
    }
    let mut server = Server::start(&[]);
    server.process.signal("TERM");
    server.process.finish();
    let home = server.owner.home.path();
    let script = r#"mkdir full && mount -t tmpfs -o size=2m none full && cp -p server/parlor.db server/parlor.db-mark full &&
        ! cat /dev/zero > full/filler && exec "$0" --listen 127.0.0.1:0 --no-announce --data full 2>&1"#;
    let mut command = Command::new("unshare");
    command
        .args(["-rm", "sh", "-c", script])
        .arg(binary("parlor-server"));
    let mut process = Running::start(command.current_dir(home).env("PARLOR_HOME", home));
    let said = process.until_any(&["disk is full", "share memory"]);
    assert!(said.contains("the disk is full"), "{said}");
}

#[test]
fn a_backup_lands_where_the_admin_sees_it_though_the_server_has_a_private_folder_there() {
    if !can_unshare() {
        return crate::skip("this needs Linux and mount namespaces");
    }
    let (owner, ada) = (User::new("owner"), User::new("ada"));
    let home = owner.home.path();
    fs::create_dir(home.join("tmp")).unwrap();
    let script =
        r#"mount -t tmpfs none tmp && exec "$0" --listen 127.0.0.1:0 --no-announce --data server"#;
    let mut command = Command::new("unshare");
    command
        .args(["-rm", "sh", "-c", script])
        .arg(binary("parlor-server"));
    let (_process, address) = Server::launch(command.current_dir(home).env("PARLOR_HOME", home));
    let id = Pipe::over(ada.start(&["pipe", &address])).create(json!({"game": "tribe"}));

    let output = owner.run("parlor-server", &["admin", "backup", "tmp/club.db"], "");
    assert!(output.status.success(), "{output:?}");
    let backup = home.join("tmp/club.db");
    assert_eq!(
        fs::metadata(&backup).unwrap().permissions().mode() & 0o777,
        0o600
    );
    assert_eq!(
        fs::read_dir(home.join("server/admin")).unwrap().count(),
        1,
        "only the socket stays"
    );
    assert_eq!(ada.pipe(&restored(&backup)).push(|_| true)["match"], id);
}

#[test]
fn a_host_who_moves_to_a_server_keeps_their_name_as_the_docs_say() {
    let ada = User::new("ada");
    let mut host = ada.start(&["host"]);
    host.until("parlor join");
    host.write("1\n");
    let data = ada.home.path().join("host");
    let admin = |order: &[&str]| {
        ada.run(
            "parlor-server",
            &[&["admin", "--data", data.to_str().unwrap()], order].concat(),
            "",
        )
    };
    let deadline = Instant::now() + PATIENCE;
    while !admin(&["online"]).stdout.starts_with(b"ada") {
        assert!(Instant::now() < deadline, "the host never logged in");
    }
    assert!(admin(&["backup", "club.db"]).status.success());
    host.kill();

    let server = restored(&ada.home.path().join("club.db"));
    ada.pipe(&server);
    let elsewhere = User::new("ada");
    assert!(
        elsewhere
            .is_refused("parlor", &["pipe", &server.address])
            .contains("someone else's")
    );
    elsewhere.says(
        &["identity", "import"],
        ada.says(&["identity", "export"], ""),
    );
    elsewhere.pipe(&server);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs strace, which .ci/full installs"]
fn a_new_secret_is_on_disk_with_its_folder_before_the_server_hears_it() {
    let (server, ada) = (Server::start(&[]), User::new("ada"));
    let home = ada.home.path().canonicalize().unwrap();
    let traced = Command::new("strace")
        .args([
            "-f",
            "-y",
            "-e",
            "trace=fsync,fdatasync,rename,renameat,renameat2",
        ])
        .arg(binary("parlor"))
        .args(["pipe", &server.address, "--name", "ada"])
        .env("PARLOR_HOME", &home)
        .output()
        .unwrap();
    let calls = String::from_utf8(traced.stderr).unwrap();
    let after_renames: Vec<&str> = calls.split("identity.json\"").skip(1).collect();
    assert!(!after_renames.is_empty(), "{calls}");
    for later in after_renames {
        assert!(later.contains(&format!("<{}>", home.display())), "{calls}");
    }
}

#[test]
fn an_import_never_leaves_an_identity_that_cannot_be_read() {
    let ada = User::new("ada");
    // Each takes about 3 MiB, and so fits alone.
    let export = |server: &str| {
        let secrets: Value = (0..36_000)
            .map(|n| (n.to_string(), "ab".repeat(32)))
            .collect();
        json!({"version": 1, "servers": {server: {"secrets": secrets}}, "pins": {}}).to_string()
    };
    ada.says(&["identity", "import"], export("tls:one"));
    let before = ada.says(&["identity", "export"], "");
    fs::write(ada.home.path().join("more.json"), export("tls:two")).unwrap();
    assert!(
        ada.is_refused("parlor", &["identity", "import", "more.json"])
            .contains("4 MiB")
    );
    assert!(ada.says(&["identity", "export"], "") == before);
}

#[test]
fn an_identity_that_cannot_be_reached_is_not_replaced_by_a_new_one() {
    let (server, ada) = (Server::start(&["--in-memory"]), User::new("ada"));
    let file = ada.home.path().join("identity.json");
    symlink("unmounted/identity.json", &file).unwrap();
    assert!(
        ada.is_refused("parlor", &["pipe", &server.address])
            .contains("identity.json")
    );
    assert!(file.is_symlink());
}

/// Cargo reads `.cargo/config.toml` in a checkout, but not in a repository that it fetches itself.
#[test]
fn the_documented_install_from_a_repository_builds_sqlite_as_a_checkout_does() {
    let config = include_str!("../../../.cargo/config.toml");
    let (_, flags) = config.split_once("LIBSQLITE3_FLAGS = ").unwrap();
    let docs = include_str!("../../../docs/installing.md");
    assert!(docs.contains(&format!(
        "LIBSQLITE3_FLAGS={} \\\n    cargo install --locked --git",
        flags.trim()
    )));
}
