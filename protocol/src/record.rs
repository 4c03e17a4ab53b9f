use serde::{Deserialize, Serialize};

use crate::{Action, Clock, Id, Outcome, Text, Variant, tribe::Scenario};

/// A whole match, as it is exported.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// The match's id on the server that it came from.
    pub id: Id,
    /// What was played.
    pub variant: Variant,
    /// Seconds since 1970.
    pub created: u64,
    /// Who played, seat 1 first.
    pub players: Vec<Text>,
    /// The starting position in notation, for the games that can start from one.
    pub start: Option<Text>,
    /// For Save the Tribe: the map and the rolls that were seen.
    pub scenario: Option<Scenario>,
    /// Whether the `repetition` option was on.
    pub repetition: bool,
    /// The time control, if there was one.
    pub clock: Option<Clock>,
    /// Every action that was played and not undone, in order.
    pub actions: Vec<Action>,
    /// `None` for an unfinished match.
    pub result: Option<Outcome>,
}
