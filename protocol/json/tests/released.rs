//! Whatever the first release's pipe read and printed still holds, byte for byte, but for added fields.

use std::{collections::VecDeque, time::Instant};

use parlor_json::{Conversation, Tracker};
use parlor_protocol::{family::AnyEvent, wire};
use serde_json::Value;

/// Takes out the fields that the released line lacks, and keeps the order of the rest.
fn drop_additions(line: &mut Value, released: &Value) {
    match (line, released) {
        (Value::Object(fields), Value::Object(released)) => fields.retain(|name, value| {
            let old = released.get(name);
            old.inspect(|old| drop_additions(value, old)).is_some()
        }),
        (Value::Array(items), Value::Array(released)) => {
            for (item, old) in items.iter_mut().zip(released) {
                drop_additions(item, old);
            }
        }
        _ => {}
    }
}

#[test]
fn the_released_pipes_session_reads_and_prints_the_same() {
    let now = Instant::now();
    let mut tracker = Tracker::new(now);
    let mut conversation = Conversation::new("ada".parse().unwrap());
    let (mut request, mut lines) = (None, VecDeque::new());
    let rows = include_str!("released-pipe.txt").lines();
    for row in rows.filter(|row| !row.starts_with('#')) {
        match row.split_once(' ').unwrap() {
            ("command", command) => {
                assert_eq!((&request, lines.front()), (&None, None), "before {command}");
                request = conversation.read(command);
            }
            ("request", frame) => {
                assert_eq!(hex::encode(wire::encode(&request.take().unwrap())), frame);
            }
            ("event", frame) => {
                let (delivery, event) = AnyEvent::decode(&hex::decode(frame).unwrap()).unwrap();
                let event = event.unwrap();
                tracker.receive(&event, now);
                lines.extend(conversation.write(delivery, &event, &tracker));
            }
            ("line", released) => {
                let written = lines.pop_front().unwrap();
                let mut line: Value = serde_json::from_str(&written).unwrap();
                let old: Value = serde_json::from_str(released).unwrap();
                for mark in ["reply", "id", "match", "actions", "ignored"] {
                    assert_eq!(line.get(mark), old.get(mark), "{written}");
                }
                drop_additions(&mut line, &old);
                assert_eq!(line.to_string(), released);
            }
            _ => panic!("{row}"),
        }
        lines.extend(conversation.next_ready());
    }
    assert!(lines.is_empty() && conversation.is_settled());
}
