//! What each game's board can do.

use crossterm::event::KeyCode;
use parlor_protocol::{Action, Seat};
use ratatui::style::Style;

use super::{
    marks::{Cell, Marks},
    selection::{Selection, Spot},
};
use crate::tui::widgets::{Area, Button, Canvas, Theme};

/// The sign and the colour of a seat's pieces.
#[derive(Debug, Clone, Copy)]
pub struct Badge {
    pub sign: &'static str,
    pub style: Style,
}

/// What a key means on a board.
pub enum Gesture {
    Pick(Spot),
    Cursor(Cell),
    Flip,
}

/// Where picking one more spot leads.
pub enum Progress {
    Selected(Selection),
    Complete(Action),
    /// With the reason, as a sentence.
    Refused(String),
}

/// A game's keys, as the footer and the help tell of them.
pub struct Controls {
    /// The main keys and their meaning, each in a word or two.
    pub keys: &'static str,
    pub meaning: &'static str,
    pub can_flip: bool,
    /// All of them, in one line.
    pub help: &'static str,
}

/// A position of one game, as something to look at and to move in. Each game's scene is one.
pub trait Board {
    fn draw(&self, canvas: &mut Canvas<'_, Spot>, area: Area, marks: &Marks<'_>);

    fn key(&self, key: KeyCode, cursor: Option<Cell>, flipped: bool) -> Option<Gesture>;

    fn pick(&self, selection: Selection, spot: Spot) -> Progress;

    /// What is wanted next of `player`, who is on turn.
    fn prompt(&self, selection: Selection, player: &str) -> String;

    /// Buttons for a question that the selection has raised, such as which card to use.
    fn alternatives(&self, _selection: Selection) -> Vec<Button<Spot>> {
        Vec::new()
    }

    fn controls(&self) -> Controls;

    fn badge(&self, seat: Seat, theme: &Theme) -> Badge;

    /// One line on how a seat stands after `ply` actions.
    fn draw_summary(&self, canvas: &mut Canvas<'_, Spot>, line: Area, seat: Seat, ply: u32);
}

/// The step that an arrow key makes.
pub fn heading(key: KeyCode) -> Option<Cell> {
    match key {
        KeyCode::Up => Some(Cell::new(-1, 0)),
        KeyCode::Down => Some(Cell::new(1, 0)),
        KeyCode::Left => Some(Cell::new(0, -1)),
        KeyCode::Right => Some(Cell::new(0, 1)),
        _ => None,
    }
}

/// Two signs that stand on either side of a place, so that a mark shows without colour.
#[derive(Clone, Copy)]
pub struct Brackets {
    pub left: &'static str,
    pub right: &'static str,
    pub style: Style,
}

impl Brackets {
    pub const fn new(left: &'static str, right: &'static str, style: Style) -> Self {
        Self { left, right, style }
    }
}
