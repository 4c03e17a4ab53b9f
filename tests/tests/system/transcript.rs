//! A program that was written for the first release's JSON gets the same values today. Fields and variants may be added.

use std::collections::HashMap;

use parlor_tests::{
    JsonClient, Server,
    api::{Api, login},
};
use serde_json::{Value, json};

use crate::party;

const TRANSCRIPT: &str = include_str!("../../fixtures/json-1.txt");
const NAMES: [&str; 3] = ["ada", "bob", "eve"];
const FLAGS: &[&str] = &["--in-memory", "--round-break", "0"];

/// The texts that have changed on purpose: what each said, and what it says now.
const CHANGED: &[(&str, &str)] = &[
    ("(six or nine)", "(six, nine, twelve or lasker)"),
    ("2. d2 b4\\n", "2. d2 {solid} 2... b4\\n"),
    ("parlor-<t2>.csv", "<any>"),
    ("parlor-<t2>-games.txt", "<any>"),
    ("Onitama, dealt", "Onitama, deck"),
    (",playing,", ",finished,"),
    (
        "who has stayed away",
        "who has stayed away on their own turn",
    ),
];

fn is_new_command(command: &Value) -> bool {
    command == "more_time" || command == "tournament_season" || command == "tournament_again"
}

/// Holds today's events against the recorded ones.
#[derive(Default)]
struct Comparison {
    /// Today's id for each placeholder.
    ids: HashMap<String, String>,
    differences: Vec<String>,
}

impl Comparison {
    fn with_ids(&self, text: &str) -> String {
        let fill =
            |text: String, (placeholder, id): (&String, &String)| text.replace(placeholder, id);
        self.ids.iter().fold(text.into(), fill)
    }

    fn compare(&mut self, found: &Value, recorded: &Value, place: &str) {
        match (found, recorded) {
            (_, Value::String(any)) if any == "<any>" => {}
            (Value::Object(found), Value::Object(recorded)) => {
                for (field, value) in recorded {
                    let place = format!("{place}.{field}");
                    match found.get(field) {
                        Some(found) => self.compare(found, value, &place),
                        None => self.differences.push(format!("{place} is missing")),
                    }
                }
            }
            // Commands may be added.
            (Value::Array(found), Value::Array(recorded))
                if place.ends_with(".can")
                    && found.iter().filter(|it| !is_new_command(it)).eq(recorded) => {}
            (Value::Array(found), Value::Array(recorded))
                if found.len() == recorded.len()
                    || (place.ends_with(".variants") && found.len() > recorded.len()) =>
            {
                for (index, (found, recorded)) in found.iter().zip(recorded).enumerate() {
                    self.compare(found, recorded, &format!("{place}[{index}]"));
                }
            }
            (Value::String(found), Value::String(recorded)) if self.is_same(found, recorded) => {}
            _ if found == recorded => {}
            _ => self
                .differences
                .push(format!("{place} is {found}, and was {recorded}")),
        }
    }

    fn is_same(&mut self, found: &str, recorded: &str) -> bool {
        if recorded.starts_with('<') && recorded.ends_with('>') {
            self.ids.entry(recorded.into()).or_insert(found.into());
        }
        let lines = found.split_inclusive('\n');
        let undated: String = lines.filter(|line| !line.starts_with("[Date ")).collect();
        undated == self.with_ids(recorded)
    }
}

fn replay(mut clients: [impl JsonClient; 3]) {
    let mut comparison = Comparison::default();
    let is_comment = |line: &str| line.is_empty() || line.starts_with('#');
    let mut lines = (1..)
        .zip(TRANSCRIPT.lines())
        .filter(|(_, line)| !is_comment(line));
    while let (Some((_, step)), Some((number, recorded))) = (lines.next(), lines.next()) {
        let step = comparison.with_ids(step);
        let [name, verb, json] = step.splitn(3, ' ').collect::<Vec<_>>()[..] else {
            panic!("{step}")
        };
        // The server drops a WebSocket that is silent for long.
        for client in &mut clients {
            client.ask(json!({"cmd": "ping"}));
        }
        let client = &mut clients[NAMES.iter().position(|&it| it == name).unwrap()];
        let found = if verb == "sends" {
            client.send(json);
            client.reply()
        } else {
            let wanted: serde_json::Map<_, _> = serde_json::from_str(json).unwrap();
            client.push(|event| wanted.iter().all(|(field, value)| event[field] == *value))
        };
        let update = |line: String, (old, new): (&str, &str)| line.replace(old, new);
        let mut recorded = CHANGED.iter().copied().fold(recorded.into(), update);
        // A computer always declines a draw, so none is offered.
        if recorded.contains(r#""seats":["easy","ada"]"#) {
            recorded = recorded.replace(r#""draw","#, "");
        }
        let recorded = serde_json::from_str(&recorded).unwrap();
        comparison.compare(&found, &recorded, &format!("line {number}: "));
    }
    let differences = comparison.differences;
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn the_pipe_answers_as_the_first_release_did() {
    let server = Server::start(FLAGS);
    let party = party(&server, NAMES);
    replay(party.pipes);
}

#[test]
fn the_websocket_answers_as_the_first_release_did() {
    let server = Server::start(FLAGS);
    replay(NAMES.map(|name| {
        let mut client = Api::open(&server.address);
        client.ask(login(name));
        // On a busy machine the first search builds its table for longer than the other sockets may be silent.
        client
            .ask(json!({"cmd": "explore", "game": "morris", "position": "................ 1 6 6"}));
        client
    }));
}
