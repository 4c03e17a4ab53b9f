//! Keeping order: the orders that can be given, and what those who give them are shown.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Id, Name, Occupant, Text, text};

/// An order of a moderator's, or of the server's owner. A subject is a name, an IP address or `guests`; to kick, also
/// one guest.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Moderation {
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
    /// Shuts all of a name's devices out. The reply is the [code](crate::PeopleEvent::Code) that alone gets in.
    Recover(Name),
    /// Ends a match without a winner, or calls a tournament off.
    End(Id),
    /// Gives someone another name. Their record and their devices follow.
    Rename {
        /// What they are called.
        name: Name,
        /// What they are to be called.
        new: Name,
    },
    /// Removes a person. Their opponents keep their games, against a placeholder.
    Erase(Name),
    /// Shows a line to everyone online.
    Announce(Text),
    /// Makes someone a moderator.
    Grant(Name),
    /// Makes them a player again.
    Revoke(Name),
    /// Refuses new names from now on.
    Lock,
    /// Takes them again.
    Unlock,
    /// Closes the reports of a match.
    Dismiss(Id),
}

impl Moderation {
    /// Whether only the server's owner may give it, and no moderator.
    pub fn is_for_owner(&self) -> bool {
        use Moderation::*;
        match self {
            Release(_) | Recover(_) | Erase(_) | Grant(_) | Revoke(_) => true,
            Kick(_) | Mute(_) | Unmute(_) | Ban(_) | Unban(_) | End(_) | Rename { .. } => false,
            Announce(_) | Lock | Unlock | Dismiss(_) => false,
        }
    }
}

/// What a moderator sees of the server.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overview {
    /// Who is connected: a name once for each of its addresses, and then the guests.
    pub online: Vec<Visitor>,
    /// Who may not write what others read, sorted. A name is written as its [`legacy_key`](Name::legacy_key).
    pub muted: Vec<Text>,
    /// Who is kept out, in the same way.
    pub banned: Vec<Text>,
    /// Sorted.
    pub moderators: Vec<Name>,
    /// Whether new names are refused.
    pub locked: bool,
    /// Those that nobody has dismissed, newest first.
    pub reports: Vec<Report>,
}

/// Someone who is connected.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Visitor {
    /// What an order calls them: their name, or one such as `guest#7`.
    pub subject: Text,
    /// `None` for a guest.
    pub name: Option<Name>,
    /// An IP address, or a few words if there is none.
    pub address: Text,
    /// The other names that their device has. A sanction on any of them reaches this one too.
    pub other_names: Vec<Name>,
    /// Whether a mute reaches them, in whatever way.
    pub muted: bool,
}

/// Such as "eve, from 192.0.2.7, on the device of ada".
impl fmt::Display for Visitor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, from {}", self.subject, self.address)?;
        if self.muted {
            f.write_str(", muted")?;
        }
        if self.other_names.is_empty() {
            return Ok(());
        }
        write!(
            f,
            ", on the device of {}",
            text::list(&self.other_names, "and")
        )
    }
}

/// Someone's complaint about a match.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    /// The match.
    pub id: Id,
    /// Who made it.
    pub from: Name,
    /// What they wrote, which may be nothing.
    pub text: Text,
    /// Seconds since 1970.
    pub time: u64,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.text.as_str() {
            "" => write!(f, "Reported by {}", self.from),
            text => write!(f, "Reported by {}: {text}", self.from),
        }
    }
}

/// What a moderator needs to judge a match.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Transcript {
    /// The match.
    pub id: Id,
    /// Who plays in it, seat 1 first.
    pub seats: Vec<Occupant>,
    /// Those that nobody has dismissed, newest first.
    pub reports: Vec<Report>,
    /// What its players and its spectators have said, oldest first.
    pub chat: Vec<(Name, Text)>,
}

/// On several lines.
impl fmt::Display for Transcript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Match {}: {}",
            self.id,
            text::list(&self.seats, "against")
        )?;
        for report in &self.reports {
            write!(f, "\n  {report}")?;
        }
        if self.chat.is_empty() {
            return f.write_str("\n  Nothing was said.");
        }
        self.chat
            .iter()
            .try_for_each(|(from, text)| write!(f, "\n  <{from}> {text}"))
    }
}
