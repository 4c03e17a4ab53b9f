//! Onitama: its cards, squares, positions and actions.

mod card;
mod choice;
mod position;
mod square;

use std::fmt;

pub use card::Card;
pub use choice::Cards;
pub use position::{Piece, Position, Side, Written};
use serde::{Deserialize, Serialize};
pub use square::{Size, Square};

/// A card and the step made with it, or a pass.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Action {
    /// The card that is used, and then swapped with the spare.
    pub card: Card,
    /// Equal squares stand for a pass, which keeps an action at three bytes on the wire.
    from: Square,
    to: Square,
}

impl Action {
    /// Moves the piece on `from` to `to`, which must be another square.
    #[inline]
    pub const fn step(card: Card, from: Square, to: Square) -> Self {
        Self { card, from, to }
    }

    /// Gives up the card without moving, as a player with no move must.
    pub const fn pass(card: Card) -> Self {
        Self {
            card,
            from: Square::A1,
            to: Square::A1,
        }
    }

    /// Where the piece goes from and to, or `None` for a pass.
    #[inline]
    pub fn squares(self) -> Option<(Square, Square)> {
        (self.from != self.to).then_some((self.from, self.to))
    }

    /// The action in rows and columns from 0 at the top left, as in `3 4 2 3 mantis`.
    pub fn numeric(self, size: Size) -> String {
        match self.squares() {
            Some((from, to)) => {
                format!(
                    "{} {} {} {} {}",
                    size.row(from),
                    from.file(),
                    size.row(to),
                    to.file(),
                    self.card
                )
            }
            None => self.to_string(),
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.squares() {
            Some((from, to)) => write!(f, "{} {from} {to}", self.card),
            None => write!(f, "{} pass", self.card),
        }
    }
}
