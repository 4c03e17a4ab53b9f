//! Morris: its boards, positions and actions.

mod point;
mod position;
mod shape;

use std::fmt;

pub use point::{Point, Points};
pub use position::Position;
use serde::{Deserialize, Serialize};
pub use shape::Shape;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Action {
    Put(Point),
    Move(Point, Point),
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
        Put = "put",
        Move = "move",
        Remove = "remove",
    }
}
