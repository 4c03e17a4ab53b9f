//! What is shown on a board beside its position.

use parlor_protocol::{Action, Note, Ply, morris::Naming};

use ratatui::style::Style;

use super::selection::Selection;
use crate::tui::widgets::{Theme, solid};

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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Good,
    Even,
    Bad,
}

/// A few letters about an action, such as its value. They stand where a click would lead on to it: on its piece, and
/// once that is picked, on its destination.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Label {
    pub action: Action,
    /// Up to four columns.
    pub text: String,
    pub tone: Tone,
}

impl Label {
    pub(super) fn style(&self, theme: &Theme) -> Style {
        let style = match self.tone {
            Tone::Good => theme.good,
            Tone::Even => theme.faint,
            Tone::Bad => theme.alert,
        };
        solid(style.bg(theme.page))
    }
}

/// The default is the bare position, with player 1's side on top.
#[derive(Debug, Clone, Copy, Default)]
pub struct Marks<'a> {
    /// Player 1's side is at the bottom.
    pub flipped: bool,
    pub naming: Naming,
    /// The user may move here, so what can be picked shows it.
    pub choosing: bool,
    pub selection: Selection,
    /// The keyboard's place.
    pub cursor: Option<Cell>,
    /// An action that is recommended. It is drawn as an arrow.
    pub hint: Option<Action>,
    /// An action that waits for the user's turn.
    pub premove: Option<Action>,
    /// Where several fall on one place, the first is shown.
    pub labels: &'a [Label],
    /// A piece that [`Board::warning`](super::Board::warning) tells of is marked.
    pub warning: bool,
    /// How far the last action has come, from 0 to 1, while it is in motion.
    pub motion: Option<f32>,
    /// Words to stand in place of the story, in a game that tells one.
    pub narration: Option<&'a str>,
    /// The board alone: no labels, cards or story.
    pub bare: bool,
    /// The action that led here.
    pub last: Option<Action>,
    /// What that action brought about, such as a mill.
    pub notes: &'a [Note],
    /// The positions before this one, oldest first, as far as they are known.
    pub earlier: &'a [Ply],
}
