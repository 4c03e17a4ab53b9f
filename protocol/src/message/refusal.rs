//! Why a request or a connection was refused.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{ParseError, Text};

word_enum! {
    /// The kind of a refusal.
    Code, "an error code" {
        /// The request makes no sense.
        BadRequest = "bad_request",
        /// No match has this id.
        NoSuchMatch = "no_such_match",
        /// No seat is free for the asker.
        MatchFull = "match_full",
        /// The asker has no seat in the match.
        NotAPlayer = "not_a_player",
        /// The other side is to act.
        NotYourTurn = "not_your_turn",
        /// The rules forbid the action.
        IllegalMove = "illegal_move",
        /// The match has moved on from the revision that was named.
        Stale = "stale",
        /// A seat is still open.
        Waiting = "waiting",
        /// The match or tournament is over.
        Finished = "finished",
        /// Not for this person, or not now.
        NotAllowed = "not_allowed",
        /// The name belongs to another secret.
        NameTaken = "name_taken",
        /// One of the server's limits was met.
        Limit = "limit",
        /// The server could not store the change.
        Storage = "storage",
        /// The server's password is missing or wrong.
        Password = "password",
        /// The server's owner has put the asker out.
        Banned = "banned",
        /// There is no such person or tournament.
        NotFound = "not_found",
        /// The server is stopping, and may be started again.
        Stopped = "stopped",
    }
}

impl Code {
    /// A refusal of this kind.
    pub fn because(self, message: impl fmt::Display) -> Refusal {
        Refusal {
            code: self,
            message: message.to_string().into(),
        }
    }
}

/// Why a request or a connection was refused. A refused request changed nothing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    /// For programs.
    pub code: Code,
    /// For people.
    pub message: Text,
}

impl From<ParseError> for Refusal {
    fn from(error: ParseError) -> Self {
        Code::BadRequest.because(error)
    }
}
