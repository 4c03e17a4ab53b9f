//! An event as one line, with the marks of a reply if it is one.

use parlor_protocol::{Id, Name};
use serde::Serialize;
use serde_json::Value;

use crate::{event::Event, fields::Fields};

/// What a reply says about its command.
#[derive(Default, Serialize)]
pub struct Ticket {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Value>,
    /// The match that a refused command was about. Other replies name their match themselves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub r#match: Option<Id>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ignored: Vec<String>,
}

impl Ticket {
    pub fn echoing(fields: &Fields) -> Self {
        Self {
            id: fields.get("id").cloned(),
            ..Self::default()
        }
    }
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    event: &'a Event<'a>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    reply: bool,
    #[serde(flatten)]
    ticket: Option<&'a Ticket>,
}

/// A reply if it has a ticket, and otherwise a push.
pub fn write(event: &Event<'_>, ticket: Option<&Ticket>) -> String {
    let line = Line {
        event,
        reply: ticket.is_some(),
        ticket,
    };
    // Room for most states.
    let mut bytes = Vec::with_capacity(2048);
    let written = serde_json::to_writer(&mut bytes, &line);
    debug_assert!(
        written.is_ok(),
        "every key is a string, and a Vec takes any write"
    );
    String::from_utf8(bytes).unwrap_or_default()
}

/// The pipe's first line.
pub fn welcome_line(name: &Name) -> String {
    let name = Some(name);
    write(&Event::Welcome { name, links: None }, None)
}

/// The last line, which says why there is no connection.
pub fn error_line(code: &str, message: &str) -> String {
    write(&Event::Error { code, message }, None)
}
