//! Choosing a move, one click or key at a time.

use std::mem;

use crossterm::event::KeyCode;
use parlor_protocol::{Action, Seat, View, morris::Naming};

use super::{
    board::{KeyUse, Keyboard, Progress},
    diagram::board,
    marks::Marks,
    selection::{Selection, Spot},
};

/// What became of a pick.
#[derive(Debug, PartialEq)]
pub enum PickResult {
    /// The move needs more.
    Partial,
    Move(Action),
    /// With the reason, as a sentence.
    Refused(String),
}

/// The user's hand on a board. It holds no position: each call is given the view in question.
#[derive(Debug)]
pub struct MoveChooser {
    selection: Selection,
    keyboard: Keyboard,
}

impl MoveChooser {
    pub fn new(naming: Naming) -> Self {
        let keyboard = Keyboard {
            naming,
            ..Keyboard::default()
        };
        Self {
            selection: Selection::default(),
            keyboard,
        }
    }

    /// Puts the user's own side at the bottom. For someone with no side, or with both, that is player 2's, where `a1` is.
    pub fn face(&mut self, own: Option<Seat>) {
        self.keyboard.flipped = own == Some(Seat::One);
    }

    /// What is wanted next of `player`, who is on turn.
    pub fn prompt(&self, view: &View, player: &str) -> String {
        match self.typed() {
            "" => board(view).prompt(self.selection, player, self.keyboard.naming),
            typed => format!("{player}: {typed}_"),
        }
    }

    pub fn selection(&self) -> Selection {
        self.selection
    }

    pub fn has_selection(&self) -> bool {
        let Selection {
            piece,
            card,
            inspected,
            ..
        } = self.selection;
        piece.or(inspected).is_some() || card.is_some() || !self.typed().is_empty()
    }

    /// The start of a square's name, while it is being typed.
    pub fn typed(&self) -> &str {
        &self.keyboard.typed
    }

    pub fn is_flipped(&self) -> bool {
        self.keyboard.flipped
    }

    /// The marks for `view` with this hand on it, to which a page adds its own.
    pub fn marks<'a>(&self, view: &View) -> Marks<'a> {
        Marks {
            flipped: self.keyboard.flipped,
            naming: self.keyboard.naming,
            selection: self.selection,
            cursor: self.keyboard.cursor,
            last: view.last(),
            ..Marks::default()
        }
    }

    /// Forgets what is selected. Call it when the position changes.
    pub fn clear(&mut self) {
        self.selection = Selection::default();
        self.keyboard.typed.clear();
    }

    /// Keeps the piece and the card that are selected, as far as they can still be picked in a new position.
    pub fn carry_over(&mut self, view: &View) {
        let Selection { piece, card, .. } = mem::take(&mut self.selection);
        for spot in piece.into_iter().chain(card.map(Spot::Card)) {
            if let Progress::Selected(selection) =
                board(view).pick(self.selection, spot, self.keyboard.naming)
            {
                self.selection = Selection {
                    inspected: None,
                    ..selection
                };
            }
        }
    }

    pub fn hide_cursor(&mut self) {
        self.keyboard.cursor = None;
    }

    pub fn flip(&mut self) {
        self.keyboard.flip();
    }

    pub fn key(&mut self, view: &View, key: KeyCode) -> KeyUse {
        board(view).key(key, &mut self.keyboard)
    }

    pub fn pick(&mut self, view: &View, spot: Spot) -> PickResult {
        self.selection.refused = None;
        let inspected = self.selection.inspected.take();
        match board(view).pick(self.selection, spot, self.keyboard.naming) {
            Progress::Selected(mut selection) => {
                // A second look puts it away.
                selection.inspected.take_if(|spot| Some(*spot) == inspected);
                self.selection = selection;
                PickResult::Partial
            }
            Progress::Complete(action) => {
                self.clear();
                PickResult::Move(action)
            }
            Progress::Refused(why) => {
                self.refuse(spot);
                PickResult::Refused(why)
            }
        }
    }

    /// Shows the reach of a piece or a card to someone who is not to move. Returns whether it has any.
    pub fn inspect(&mut self, view: &View, spot: Spot) -> bool {
        let before = self.selection.inspected;
        self.clear();
        let has_reach = Seat::ALL.into_iter().any(|seat| {
            let imagined = board(view).imagine(seat);
            let progress = imagined
                .map(|view| board(&view).pick(Selection::default(), spot, self.keyboard.naming));
            matches!(progress, Some(Progress::Selected(_)))
        });
        self.selection.inspected = Some(spot).filter(|_| has_reach && before != Some(spot));
        has_reach
    }

    /// Marks a spot as one that would not do.
    pub fn refuse(&mut self, spot: Spot) {
        self.selection.refused = Some(spot);
        self.selection.ambiguous = None;
    }
}
