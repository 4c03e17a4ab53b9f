//! The Onitama board and its five cards.

mod card;
mod draw;
mod input;
mod square;

use crossterm::event::KeyCode;
use parlor_protocol::{
    Scene, Seat,
    onitama::{Action, Position},
};

use super::{
    board::{Badge, Board, Controls, Gesture, Progress},
    marks::{Cell, Marks},
    selection::{Selection, Spot},
};
use crate::tui::widgets::{Area, Button, Canvas, Theme};

impl Board for Scene<Position, Action> {
    fn draw(&self, canvas: &mut Canvas<'_, Spot>, area: Area, marks: &Marks<'_>) {
        draw::board(canvas, area, self, marks);
    }

    fn key(&self, key: KeyCode, cursor: Option<Cell>, flipped: bool) -> Option<Gesture> {
        input::key(&self.position, key, cursor, flipped)
    }

    fn pick(&self, selection: Selection, spot: Spot) -> Progress {
        match spot {
            Spot::Square(square) => input::pick_square(self, selection, square),
            Spot::Card(card) => input::pick_card(self, selection, card),
            Spot::Point(_) | Spot::Action(_) => Progress::Selected(selection),
        }
    }

    fn prompt(&self, selection: Selection, player: &str) -> String {
        let must_pass = input::steps(self, None, None).next().is_none();
        let wanted = match (selection.ambiguous, selection.square(), selection.card) {
            _ if must_pass => "you have no move. Choose the card to give up.",
            (Some(to), ..) => &format!("both cards reach {to}. Which one?"),
            (None, None, None) => "choose a piece or a card. Take their master or their temple.",
            (None, None, Some(card)) => &format!("choose the piece to move with {card}."),
            (None, Some(from), _) => &format!("choose where {from} goes."),
        };
        format!("{player}: {wanted}")
    }

    fn alternatives(&self, selection: Selection) -> Vec<Button<Spot>> {
        if selection.ambiguous.is_none() {
            return Vec::new();
        }
        let hand = self.position.sides[self.position.turn].hand;
        hand.map(|card| Button::new(card, Spot::Card(card))).into()
    }

    fn controls(&self) -> Controls {
        Controls {
            keys: "1 2",
            meaning: "card",
            can_flip: true,
            help: "Click, or use the arrows and Enter.  1 2  choose a card    v  flip",
        }
    }

    fn badge(&self, seat: Seat, theme: &Theme) -> Badge {
        Badge {
            sign: ["X", "Y"][seat],
            style: theme.onitama[seat],
        }
    }

    fn draw_summary(&self, canvas: &mut Canvas<'_, Spot>, line: Area, seat: Seat, _ply: u32) {
        let monks = self.position.sides[seat].monks.len();
        canvas.line(line, &format!("monks: {monks}"), canvas.theme.faint);
    }
}
