//! Morris: its boards, positions and actions.

mod point;
mod position;
mod shape;
mod written;

use std::fmt;

pub use point::{Point, Points};
pub use position::Position;
use serde::{Deserialize, Serialize};
pub use shape::Shape;
pub use written::Naming;

/// One ply of Morris. A put or move that closes a mill is followed by a removal by the same seat.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Action {
    /// Puts a man from the hand on an empty point: `put a`.
    Put(Point),
    /// Moves a man from the first point to the second: `move a b`.
    Move(Point, Point),
    /// Takes an opposing man off the board: `remove c`.
    Remove(Point),
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Put(point) => write!(f, "put {point}"),
            Self::Move(from, to) => write!(f, "move {from} {to}"),
            Self::Remove(point) => write!(f, "remove {point}"),
        }
    }
}

word_enum! {
    /// The kind of action that is due.
    Phase, "an action" {
        /// The seat to act still has men in hand. In Lasker Morris it may move instead.
        Put = "put",
        /// The seat to act has placed all its men.
        Move = "move",
        /// The seat to act has just closed a mill.
        Remove = "remove",
    }
}
