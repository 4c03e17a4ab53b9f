//! The Onitama board and its five cards.

mod card;
mod draw;
mod input;
mod pieces;
mod squares;

pub use card::{SMALL_CARD, draw_card};
use crossterm::event::KeyCode;
use parlor_protocol::{
    Scene, Seat, View,
    morris::Naming,
    onitama::{Action, Position},
};

use super::{
    board::{Badge, Board, BoardKeys, KeyUse, Keyboard, Progress},
    marks::Marks,
    selection::{Selection, Spot},
};
use crate::tui::widgets::{Area, Button, Canvas, Theme};

impl Board for Scene<Position, Action> {
    fn draw(&self, canvas: &mut Canvas<'_, Spot>, area: Area, marks: &Marks<'_>) {
        draw::board(canvas, area, self, marks);
    }

    fn key(&self, key: KeyCode, keyboard: &mut Keyboard) -> KeyUse {
        input::key(&self.position, key, keyboard)
    }

    fn pick(&self, selection: Selection, spot: Spot, _: Naming) -> Progress {
        match spot {
            Spot::Square(square) => input::pick_square(self, selection, square),
            Spot::Card(card) => input::pick_card(self, selection, card),
            Spot::Point(_) | Spot::Cell(_) | Spot::Action(_) => Progress::Selected(selection),
        }
    }

    fn prompt(&self, selection: Selection, player: &str, _: Naming) -> String {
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

    /// A step onto one's own piece is kept where that piece may be taken first.
    fn imagine(&self, seat: Seat) -> Option<View> {
        let position = Position {
            turn: seat,
            ..self.position.clone()
        };
        let is_open = |to| {
            let is_ours = position.piece(to).is_some_and(|piece| piece.seat == seat);
            !is_ours || self.legal.iter().any(|&action| input::ends_on(action, to))
        };
        let mut legal = input::reach(&position, seat);
        legal.retain(|action| action.squares().is_some_and(|(_, to)| is_open(to)));
        let last = self.last;
        Some(
            Scene {
                position,
                last,
                legal,
            }
            .into(),
        )
    }

    fn warning(&self) -> Option<String> {
        let threat = input::threat(&self.position)?;
        let (from, _) = threat.squares()?;
        Some(format!(
            "Careful: {from} can take your master with {}.",
            threat.card
        ))
    }

    fn keys(&self, _: Naming) -> BoardKeys {
        BoardKeys {
            keys: "1 2 c3",
            meaning: "card, square",
            can_flip: true,
            help: "Click or drag, type a square, or use the arrows.  1 2  a card    v  flip",
        }
    }

    fn badge(&self, seat: Seat, theme: &Theme) -> Badge {
        Badge {
            sign: if theme.is_painted() {
                "▲"
            } else {
                ["X", "Y"][seat]
            },
            style: theme.onitama[seat],
        }
    }

    fn draw_summary(&self, canvas: &mut Canvas<'_, Spot>, area: Area, seat: Seat) {
        let monks = self.position.sides[seat].monks.len();
        let badge = self.badge(seat, canvas.theme);
        badge.draw_tally(canvas, area, monks, ["monk", "monks"]);
    }
}
