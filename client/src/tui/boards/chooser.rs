//! Choosing a move, one click or key at a time.

use crossterm::event::KeyCode;
use parlor_protocol::{Action, View};

use super::{
    board::{Gesture, Progress},
    diagram::board,
    marks::{Cell, Marks},
    selection::{Selection, Spot},
};

/// What became of a key.
#[derive(Debug, PartialEq)]
pub enum KeyUse {
    /// It names a spot, for [`MoveChooser::pick`].
    Picks(Spot),
    /// It moved the cursor or flipped the board.
    Used,
    Unused,
}

/// What became of a pick.
#[derive(Debug, PartialEq)]
pub enum Pick {
    /// The move needs more.
    Partial,
    Move(Action),
    /// With the reason, as a sentence.
    Refused(String),
}

/// The user's hand on a board. It holds no position: each call is given the view in question.
#[derive(Debug, Default)]
pub struct MoveChooser {
    selection: Selection,
    /// Hidden until an arrow is pressed.
    cursor: Option<Cell>,
    flipped: bool,
}

impl MoveChooser {
    /// With `flipped`, player 1's side is at the bottom.
    pub fn new(flipped: bool) -> Self {
        Self {
            flipped,
            ..Self::default()
        }
    }

    pub fn selection(&self) -> Selection {
        self.selection
    }

    pub fn has_selection(&self) -> bool {
        self.selection.piece.is_some() || self.selection.card.is_some()
    }

    /// The marks for `view` with this hand on it, to which a page adds its own.
    pub fn marks<'a>(&self, view: &View) -> Marks<'a> {
        Marks {
            flipped: self.flipped,
            selection: self.selection,
            cursor: self.cursor,
            last: view.last(),
            ..Marks::default()
        }
    }

    /// Forgets what is selected. Call it when the position changes.
    pub fn clear(&mut self) {
        self.selection = Selection::default();
    }

    pub fn hide_cursor(&mut self) {
        self.cursor = None;
    }

    pub fn flip(&mut self) {
        self.flipped = !self.flipped;
        self.cursor = None;
    }

    pub fn key(&mut self, view: &View, key: KeyCode) -> KeyUse {
        match board(view).key(key, self.cursor, self.flipped) {
            None => return KeyUse::Unused,
            Some(Gesture::Pick(spot)) => return KeyUse::Picks(spot),
            Some(Gesture::Cursor(cell)) => self.cursor = Some(cell),
            Some(Gesture::Flip) => self.flip(),
        }
        KeyUse::Used
    }

    pub fn pick(&mut self, view: &View, spot: Spot) -> Pick {
        self.selection.refused = None;
        match board(view).pick(self.selection, spot) {
            Progress::Selected(selection) => {
                self.selection = selection;
                Pick::Partial
            }
            Progress::Complete(action) => {
                self.clear();
                Pick::Move(action)
            }
            Progress::Refused(why) => {
                self.refuse(spot);
                Pick::Refused(why)
            }
        }
    }

    /// Marks a spot as one that would not do.
    pub fn refuse(&mut self, spot: Spot) {
        self.selection.refused = Some(spot);
        self.selection.ambiguous = None;
    }
}
