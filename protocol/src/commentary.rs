//! What the spectators of a match with commentary are told, and its players never are.

use serde::{Deserialize, Serialize};

use crate::{Action, Id, Seat, Value};

/// All that there is to say of a match so far. Each replaces the one before.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Commentary {
    /// The match.
    pub id: Id,
    /// How many actions led to the position that `value` is of.
    pub ply: u32,
    /// What that position is worth to seat 1.
    pub value: Value,
    /// The latest few, oldest first.
    pub turning_points: Vec<TurningPoint>,
}

/// An action that has given much away.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct TurningPoint {
    /// Which action of the game it was, from 1.
    pub ply: u32,
    /// Who played it.
    pub seat: Seat,
    /// What they played.
    pub action: Action,
    /// What the position was worth to them before it.
    pub before: Value,
    /// What it was worth to them afterwards.
    pub after: Value,
}
