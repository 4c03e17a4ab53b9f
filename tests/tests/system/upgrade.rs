//! A database of an earlier release opens whole.
//!
//! Each `schema-N.db` is a backup that a release's server made after its clients had played, with rows in every table.
//! In `schema-2.db` the journal has been folded once. `schema-3.db` has a running tournament with a ruling and a removal,
//! and finished ones with ties and a leaver. `schema-N.jsonl` is what that server answered when started from it, and
//! `schema-N-identity.json` holds the players' secrets, and `schema-3-device.json` that of ada's second device.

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

fn upgraded(schema: u8) -> Server {
    restored(&fixture(&format!("schema-{schema}.db")))
}

/// Someone with all the secrets, who has pinned the stored certificate.
fn member(schema: u8, name: &str, server: &Server) -> User {
    holder_of(&format!("schema-{schema}-identity.json"), name, server)
}

fn holder_of(secrets: &str, name: &str, server: &Server) -> User {
    let user = User::new(name);
    let mut identity: Value = serde_json::from_slice(&fs::read(fixture(secrets)).unwrap()).unwrap();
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

/// Release 0.1 gave a game's own result as its `result`, whatever the ruling on it.
fn without_rulings(mut answer: Value) -> Value {
    for list in ["history", "results"] {
        let Some(games) = answer.get_mut(list).and_then(Value::as_array_mut) else {
            continue;
        };
        for game in games.iter_mut().filter(|game| game["ruled"] == true) {
            game["result"] = game["played"].clone();
        }
        games.retain(|game| list == "history" || game["result"]["reason"] != "aborted");
    }
    answer
}

fn assert_answers_as_before(schema: u8, count: usize) {
    let mut server = upgraded(schema);
    let answers = fs::read_to_string(fixture(&format!("schema-{schema}.jsonl"))).unwrap();
    assert_eq!(answers.lines().count(), count);
    for _migrated_and_then_reopened in 0..2 {
        let users = ["ada", "Åsa"].map(|name| member(schema, name, &server));
        let [mut ada, mut asa] = users.each_ref().map(|user| user.pipe(&server));
        for line in answers.lines() {
            let (command, mut expected): (Value, Value) = serde_json::from_str(line).unwrap();
            // Release 0.1 named a tournament's files for its id.
            expected.as_object_mut().unwrap().remove("file");
            // On its own day, a run of the daily map is shown only to its player.
            let is_asas_run = expected["seats"] == json!(["Åsa"]);
            let asker = if is_asas_run { &mut asa } else { &mut ada };
            let answer = without_rulings(asker.ask(command.clone()));
            assert_includes(&answer, &expected, &command.to_string());
        }
        server.restart();
    }
}

#[test]
fn a_schema_2_database_gives_the_answers_that_the_release_gave() {
    assert_answers_as_before(2, 38);
}

#[test]
fn a_schema_3_database_gives_the_answers_that_the_release_gave() {
    assert_answers_as_before(3, 37);
}

fn held_names(schema: u8) -> u32 {
    let file = fixture(&format!("schema-{schema}.db"));
    let database = Connection::open(format!("file:{}?immutable=1", file.display())).unwrap();
    let query = "SELECT count(secret_hash) FROM people";
    database.query_row(query, [], |row| row.get(0)).unwrap()
}

#[test]
fn no_table_loses_a_row() {
    for (schema, count) in [(2, 13), (3, 20)] {
        let mut server = upgraded(schema);
        server.process.signal("TERM");
        server.process.finish();
        let before = tables(&fixture(&format!("schema-{schema}.db")));
        let after = tables(&server.data().join("parlor.db"));
        assert_eq!(before.len(), count);
        let rows_now = |table: &str| after.iter().find(|it| it.0 == table).unwrap().1;
        for (table, rows) in before {
            let kept = match table.as_str() {
                // Each name's first secret has moved among its devices.
                "devices" => rows_now("devices") - held_names(schema),
                "rivals" => rows_now("rivals") + rows_now("private_rivals"),
                table => rows_now(table),
            };
            assert!(
                rows > 0 && kept == rows,
                "{rows} in {table} became {after:?}"
            );
        }
    }
}

#[test]
fn its_matches_and_its_tournament_go_on() {
    let server = upgraded(2);
    let users = ["ada", "bob"].map(|name| member(2, name, &server));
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
fn a_schema_3_databases_rulings_devices_mutes_and_tournaments_go_on() {
    let server = upgraded(3);
    let phone = holder_of("schema-3-device.json", "ada", &server);
    let eve = member(3, "eve", &server);
    let (mut ada, mut eve) = (phone.pipe(&server), eve.pipe(&server));
    let history = ada.ask(json!({"cmd": "profile"}))["history"].take();
    let ruled = history
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["match"] == "3qk9");
    assert_eq!(
        ruled.unwrap()["result"],
        json!({"winner": 1, "reason": "ruling"})
    );
    assert_eq!(
        eve.refused(json!({"cmd": "chat", "match": "j8sd", "text": "hi"})),
        "not_allowed"
    );

    // Today's rules would strike the leaver, and have three winners.
    let finished = ada.ask(json!({"cmd": "tournament", "tournament": "tvr"}));
    assert_eq!(column(&finished["standings"], "place"), json!([1, 2, 3, 4]));
    assert_eq!(finished["winners"], json!(["bob"]));
    let trophies = ada.ask(json!({"cmd": "profile", "name": "bob"}))["trophies"].take();
    let is_the_win = |it: &Value| it["tournament"] == "tvr" && it["place"] == 1;
    assert!(
        trophies.as_array().unwrap().iter().any(is_the_win),
        "{trophies}"
    );

    ada.on(&json!("ddqp"), "resign");
    eve.on(&json!("j8sd"), "resign");
    let scored = json!([2.0, 1.0, 1.0, 1.0, 0.0]);
    ada.push(|event| {
        event["event"] == "tournament" && column(&event["standings"], "points") == scored
    });
}

#[test]
fn a_deviation_grows_while_its_player_is_away() {
    let mut server = upgraded(2);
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
    let users = ["ada", "bob"].map(|name| member(2, name, &server));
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

#[test]
fn someone_from_an_earlier_release_is_erased_without_a_trace_and_their_games_still_open() {
    for schema in [2, 3] {
        let server = upgraded(schema);
        let user = member(schema, "ada", &server);
        let mut ada = user.pipe(&server);
        let history = |ada: &mut parlor_tests::Pipe| {
            column(&ada.ask(json!({"cmd": "profile"}))["history"], "match")
        };
        let games = history(&mut ada);
        server.admin(&["erase", "bob"]);
        assert_eq!(
            crate::people::traces(&server.data(), &["bob", "ada"]),
            ["ada"]
        );
        let after = history(&mut ada);
        for id in games.as_array().unwrap() {
            assert!(after.as_array().unwrap().contains(id));
            assert!(!ada.on(id, "export").to_string().contains("bob"));
        }
    }
}
