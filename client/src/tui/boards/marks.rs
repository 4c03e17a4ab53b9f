//! What is shown on a board beside its position.

use parlor_protocol::{Action, Note, Ply};

use super::selection::Selection;

/// A row and a column of the board as it is shown, or a step between two such places.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Cell {
    pub row: i32,
    pub column: i32,
}

impl Cell {
    pub const fn new(row: i32, column: i32) -> Self {
        Self { row, column }
    }
}

/// The default is the bare position, with player 1's side on top.
#[derive(Debug, Clone, Copy, Default)]
pub struct Marks<'a> {
    /// Player 1's side is at the bottom.
    pub flipped: bool,
    /// The user may move here, so what can be picked shows it.
    pub choosing: bool,
    pub selection: Selection,
    /// The keyboard's place.
    pub cursor: Option<Cell>,
    /// An action that is recommended.
    pub hint: Option<Action>,
    /// The action that led here.
    pub last: Option<Action>,
    /// What that action brought about, such as a mill.
    pub notes: &'a [Note],
    /// The positions before this one, oldest first, as far as they are known.
    pub earlier: &'a [Ply],
}
