//! A database of the first release opens whole.
//!
//! `schema-2.db` is a backup that the release's server made after its clients had played: every table has rows,
//! and the journal has been folded once. `schema-2.jsonl` is what that server answered when started from it, and
//! `schema-2-identity.json` holds the players' secrets.

use std::{
    fs,
    path::{Path, PathBuf},
};

use parlor_tests::{JsonClient, Server, User};
use rusqlite::Connection;
use serde_json::{Value, json};

use crate::{column, storage::restored};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("fixtures")
        .join(name)
}

fn upgraded() -> Server {
    restored(&fixture("schema-2.db"))
}

/// Someone with all the secrets, who has pinned the stored certificate.
fn member(name: &str, server: &Server) -> User {
    let user = User::new(name);
    let mut identity: Value =
        serde_json::from_slice(&fs::read(fixture("schema-2-identity.json")).unwrap()).unwrap();
    let pin = identity["pins"]
        .as_object()
        .unwrap()
        .values()
        .next()
        .unwrap()
        .clone();
    identity["pins"][&server.address] = pin;
    fs::write(user.home.path().join("identity.json"), identity.to_string()).unwrap();
    user
}

/// Later releases may add fields, at any depth.
#[track_caller]
pub fn assert_includes(found: &Value, expected: &Value, place: &str) {
    match (found, expected) {
        (Value::Object(_), Value::Object(fields)) => {
            for (field, value) in fields {
                assert_includes(&found[field], value, &format!("{place}.{field}"));
            }
        }
        (Value::Array(found), Value::Array(expected)) if found.len() == expected.len() => {
            for (index, (found, expected)) in found.iter().zip(expected).enumerate() {
                assert_includes(found, expected, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(found, expected, "{place}"),
    }
}

/// Each table of a database that nobody has open, with its number of rows.
fn tables(database: &Path) -> Vec<(String, u32)> {
    let sql = Connection::open(format!("file:{}?immutable=1", database.display())).unwrap();
    let mut names = sql
        .prepare("SELECT name FROM sqlite_schema WHERE type = 'table'")
        .unwrap();
    let count = |name: String| {
        let rows = sql.query_row(&format!("SELECT count(*) FROM {name}"), [], |row| {
            row.get(0)
        });
        (name, rows.unwrap())
    };
    let names = names.query_map([], |row| row.get(0)).unwrap();
    names.map(|name| count(name.unwrap())).collect()
}

#[test]
fn a_schema_2_database_gives_the_answers_that_the_release_gave() {
    let mut server = upgraded();
    let answers = fs::read_to_string(fixture("schema-2.jsonl")).unwrap();
    assert_eq!(answers.lines().count(), 38);
    for _migrated_and_then_reopened in 0..2 {
        let ada = member("ada", &server);
        let mut ada = ada.pipe(&server);
        for line in answers.lines() {
            let (command, expected): (Value, Value) = serde_json::from_str(line).unwrap();
            assert_includes(&ada.ask(command.clone()), &expected, &command.to_string());
        }
        server.restart();
    }
}

#[test]
fn no_table_loses_a_row() {
    let mut server = upgraded();
    server.process.signal("TERM");
    server.process.finish();
    let (before, after) = (
        tables(&fixture("schema-2.db")),
        tables(&server.data().join("parlor.db")),
    );
    assert_eq!(before.len(), 13);
    for table in &before {
        assert!(
            table.1 > 0 && after.contains(table),
            "{table:?} became {after:?}"
        );
    }
}

#[test]
fn its_matches_and_its_tournament_go_on() {
    let server = upgraded();
    let users = ["ada", "bob"].map(|name| member(name, &server));
    let [mut ada, mut bob] = users.each_ref().map(|user| user.pipe(&server));
    let resumed = column(&ada.drain().into(), "match");
    for id in ["ykb7", "vsdz", "cbk5", "pzpj"] {
        assert!(
            resumed.as_array().unwrap().contains(&json!(id)),
            "{id}: {resumed}"
        );
    }
    // This one's log is partly in `logs` and partly in the journal.
    assert_eq!(ada.play(&json!("ykb7"), "c").get("ply"), Some(&json!(8)));

    bob.on(&json!("pzpj"), "resign");
    ada.ask(json!({"cmd": "tournament", "tournament": "ykb"}));
    let rated = ada.ask(json!({"cmd": "leaderboard", "game": "onitama"}));
    assert_eq!(column(&rated["rows"], "losses"), json!([0, 0, 2, 1]));
}

#[test]
fn a_deviation_grows_while_its_player_is_away() {
    let mut server = upgraded();
    server.process.signal("TERM");
    server.process.finish();
    Connection::open(server.data().join("parlor.db"))
        .unwrap()
        .execute(
            "UPDATE ratings SET day = day - 3 * 365 WHERE person = 'ada'",
            [],
        )
        .unwrap();
    server.restart();
    let users = ["ada", "bob"].map(|name| member(name, &server));
    let [mut ada, mut bob] = users.each_ref().map(|user| user.pipe(&server));
    let rows = ada.ask(json!({"cmd": "leaderboard", "game": "morris"}))["rows"].clone();
    assert_eq!(column(&rows, "rating"), json!([1677, 1558, 1274]));
    // 156 weeks: the root of 233.4² + 156 × (0.06 × 173.7)².
    assert_eq!(column(&rows, "deviation"), json!([267, 287, 256]));

    let id = crate::begin(
        &mut ada,
        &mut bob,
        json!({"game": "morris", "clock": "60+0"}),
    );
    ada.play(&id, "a");
    bob.play(&id, "b");
    bob.on(&id, "resign");
    let deviation = &ada.ask(json!({"cmd": "profile"}))["records"][0]["deviation"];
    assert!(
        (234..267).contains(&deviation.as_i64().unwrap()),
        "{deviation}"
    );
}
