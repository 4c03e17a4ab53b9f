//! The owner's orders, from the screen of the process that runs the server. Anyone else is refused.

use serde::{Deserialize, Serialize};

use crate::{Id, Name, Text};

/// From client to server. A subject is a name or an IP address. The reply is [`Event::Report`], unless said.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Request {
    /// Asks for [`Event::Sanctions`].
    Sanctions,
    /// Disconnects a subject.
    Kick(Text),
    /// Stops a subject from writing what others read.
    Mute(Text),
    /// Lifts a mute.
    Unmute(Text),
    /// Disconnects a subject, and keeps it out.
    Ban(Text),
    /// Lifts a ban.
    Unban(Text),
    /// Gives a name, with its record, to the next one who uses it.
    Release(Name),
    /// Ends a match without a winner, or calls a tournament off.
    End(Id),
}

/// From server to client.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Event {
    /// What was done, in words.
    Report(Text),
    /// The sanctions in force.
    Sanctions(Sanctions),
}

/// The subjects of each sanction, sorted. A name is written as its [`legacy_key`](Name::legacy_key).
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sanctions {
    /// Who may not write what others read.
    pub muted: Vec<Text>,
    /// Who is kept out.
    pub banned: Vec<Text>,
}
