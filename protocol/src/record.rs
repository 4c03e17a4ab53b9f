use serde::{Deserialize, Serialize};

use crate::{Action, Clock, Id, Outcome, Text, Variant, tribe::Scenario};

/// A whole match, as it is exported.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub id: Id,
    pub variant: Variant,
    /// Seconds since 1970.
    pub created: u64,
    pub players: Vec<Text>,
    /// The starting position in notation, for the games that can start from one.
    pub start: Option<Text>,
    pub scenario: Option<Scenario>,
    pub repetition: bool,
    pub clock: Option<Clock>,
    pub actions: Vec<Action>,
    pub result: Option<Outcome>,
}
