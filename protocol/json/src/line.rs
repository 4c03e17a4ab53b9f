//! An event as one line, with the marks of a reply if it is one.

use parlor_protocol::{Id, Name};
use serde::Serialize;
use serde_json::Value;

use crate::{
    event::Event,
    fields::Fields,
    writer::{Members, append, join},
};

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

/// Room for most lines.
const USUAL_LENGTH: usize = 512;

#[derive(Serialize)]
struct Line<'a, T> {
    #[serde(flatten)]
    fields: &'a T,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    reply: bool,
    #[serde(flatten)]
    ticket: Option<&'a Ticket>,
}

impl<'a, T> Line<'a, T> {
    fn new(fields: &'a T, ticket: Option<&'a Ticket>) -> Self {
        let reply = ticket.is_some();
        Self {
            fields,
            reply,
            ticket,
        }
    }
}

/// A reply if it has a ticket, and otherwise a push.
pub fn write(event: &Event<'_>, ticket: Option<&Ticket>) -> String {
    let mut bytes = Vec::with_capacity(USUAL_LENGTH);
    append(&mut bytes, &Line::new(event, ticket));
    String::from_utf8(bytes).unwrap_or_default()
}

/// The same for a line that begins with two parts that are written already.
pub fn finish(begun: [&Members; 2], fields: &impl Serialize, ticket: Option<&Ticket>) -> String {
    let rest = Members::of(&Line::new(fields, ticket));
    join([begun[0], begun[1], &rest])
}

/// The pipe's first line.
pub fn welcome_line(name: &Name) -> String {
    let name = Some(name);
    write(
        &Event::Welcome {
            name,
            links: None,
            link_warning: None,
            public_url: None,
        },
        None,
    )
}

/// The line that says why a connection is down, and that it is being made again.
pub fn disconnected_line(message: &str) -> String {
    write(&Event::Disconnected { message }, None)
}

/// The line that says that it is up again.
pub fn reconnected_line() -> String {
    write(&Event::Reconnected, None)
}

/// The last line, which says why there is no connection.
pub fn error_line(code: &str, message: &str) -> String {
    write(&Event::Error { code, message }, None)
}

/// A line of `parlor turns --json`.
pub fn turn_line(server: &str, turn: &parlor_protocol::Turn) -> String {
    #[derive(Serialize)]
    struct OnServer<'a> {
        server: &'a str,
        #[serde(flatten)]
        turn: crate::event::Turn<'a>,
    }
    let (turn, mut bytes) = (turn.into(), Vec::new());
    append(&mut bytes, &OnServer { server, turn });
    String::from_utf8(bytes).unwrap_or_default()
}
