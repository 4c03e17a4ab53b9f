//! What each game's board can do.

use crossterm::event::KeyCode;
use parlor_protocol::{Action, Seat, Value, View, morris::Naming};
use ratatui::style::Style;

use super::{
    marks::{Cell, Marks},
    selection::{Selection, Spot},
};
use crate::{
    tui::widgets::{Area, Button, Canvas, Theme, width},
    words,
};

/// The sign and the colour of a seat's pieces.
#[derive(Debug, Clone, Copy)]
pub struct Badge {
    pub sign: &'static str,
    pub style: Style,
}

impl Badge {
    /// Who stands better, in a few words, for a value as the first of the sides sees it.
    pub fn caption([first, second]: [Self; 2], value: Value, level: Style) -> (String, Style) {
        // A value counts the turns of both sides, and a player counts their own.
        let winning = |turns: u16| match turns.div_ceil(2) {
            0 => "has won".into(),
            own => format!("wins in {own}"),
        };
        let (side, words) = match value {
            Value::Draw => return ("a draw".into(), level),
            Value::Eval(score) if words::is_even(score) => return ("even".into(), level),
            Value::Win(turns) => (first, winning(turns)),
            Value::Loss(turns) => (second, winning(turns)),
            Value::Eval(score) => {
                let lead = f32::from(score.unsigned_abs()) / 100.0;
                let leader = if score < 0 { second } else { first };
                (leader, format!("ahead {lead:.1}"))
            }
        };
        (format!("{} {words}", side.sign), side.style)
    }

    /// A row of signs, as many as fit, over their number and a noun in the singular or the plural.
    pub(super) fn draw_tally<T>(
        self,
        canvas: &mut Canvas<'_, T>,
        area: Area,
        count: usize,
        nouns: [&str; 2],
    ) {
        let gap = if 2 * count as i32 <= area.w { " " } else { "" };
        let signs = format!("{}{gap}", self.sign).repeat(count.min(area.w.max(0) as usize));
        let words = format!("{count} {}", nouns[usize::from(count != 1)]);
        let end = canvas.line(area, signs.trim_end(), self.style);
        let rest = if area.h > 1 {
            area.row(1)
        } else {
            area.right_of(end + 1)
        };
        let words = if width(&words) <= rest.w {
            words
        } else {
            count.to_string()
        };
        canvas.line(rest, &words, canvas.theme.faint);
    }
}

/// What became of a key.
#[derive(Debug, PartialEq)]
pub enum KeyUse {
    /// It names a spot, for [`MoveChooser::pick`](super::MoveChooser::pick).
    Picks(Spot),
    /// It moved the cursor, flipped the board, or began a square's name.
    Used,
    Unused,
}

/// What keys have left behind on a board.
#[derive(Debug, Default)]
pub struct Keyboard {
    /// Hidden until an arrow is pressed.
    pub cursor: Option<Cell>,
    /// The start of a square's name.
    pub typed: String,
    pub flipped: bool,
    pub naming: Naming,
}

impl Keyboard {
    pub fn flip(&mut self) {
        self.flipped = !self.flipped;
        self.cursor = None;
    }
}

/// Where picking one more spot leads.
pub enum Progress {
    Selected(Selection),
    Complete(Action),
    /// With the reason, as a sentence.
    Refused(String),
}

/// A game's keys, as the footer and the help tell of them.
pub struct BoardKeys {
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

    fn key(&self, key: KeyCode, keyboard: &mut Keyboard) -> KeyUse;

    fn pick(&self, selection: Selection, spot: Spot, naming: Naming) -> Progress;

    /// What is wanted next of `player`, who is on turn.
    fn prompt(&self, selection: Selection, player: &str, naming: Naming) -> String;

    /// Buttons for a question that the selection has raised, such as which card to use.
    fn alternatives(&self, _selection: Selection) -> Vec<Button<Spot>> {
        Vec::new()
    }

    /// Whether picking this spot starts a walk of several actions, for each of which it is picked again.
    fn is_far(&self, _spot: Spot) -> bool {
        false
    }

    /// This position as if `seat` were on turn, with the steps that the lines or the cards show as its actions.
    /// They may not be legal: they are for a premove, and for looking at a piece's reach.
    fn imagine(&self, _seat: Seat) -> Option<View> {
        None
    }

    /// What a beginner on turn should be told before moving.
    fn warning(&self) -> Option<String> {
        None
    }

    fn keys(&self, naming: Naming) -> BoardKeys;

    fn badge(&self, seat: Seat, theme: &Theme) -> Badge;

    /// How a seat stands, in one or two rows.
    fn draw_summary(&self, _canvas: &mut Canvas<'_, Spot>, _area: Area, _seat: Seat) {}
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
