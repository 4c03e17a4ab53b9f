//! The Morris board.

mod draw;
mod input;

use crossterm::event::KeyCode;
use parlor_protocol::{
    Scene, Seat,
    morris::{Action, Phase, Position},
};

use super::{
    board::{Badge, Board, Controls, Gesture, Progress},
    marks::{Cell, Marks},
    selection::{Selection, Spot},
};
use crate::tui::widgets::{Area, Canvas, Theme};

impl Board for Scene<Position, Action> {
    fn draw(&self, canvas: &mut Canvas<'_, Spot>, area: Area, marks: &Marks<'_>) {
        draw::board(canvas, area, self, marks);
    }

    fn key(&self, key: KeyCode, cursor: Option<Cell>, _flipped: bool) -> Option<Gesture> {
        input::key(self.position.shape, key, cursor)
    }

    fn pick(&self, selection: Selection, spot: Spot) -> Progress {
        let Spot::Point(point) = spot else {
            return Progress::Selected(selection);
        };
        input::pick(self, selection, point)
    }

    fn prompt(&self, selection: Selection, player: &str) -> String {
        let wanted = match (self.position.phase(), selection.point()) {
            (Phase::Put, _) => "put a man on an empty point. Three in a line take one.",
            (Phase::Remove, _) => "a mill! Remove one of the marked men.",
            (Phase::Move, None) => "choose a man to move.",
            (Phase::Move, Some(from)) => &format!("choose where {from} goes."),
        };
        format!("{player}: {wanted}")
    }

    fn controls(&self) -> Controls {
        Controls {
            keys: "a b c…",
            meaning: "point",
            can_flip: false,
            help: "Click a point, type its letter, or use the arrows and Enter.",
        }
    }

    fn badge(&self, seat: Seat, theme: &Theme) -> Badge {
        let signs = if theme.ascii {
            ["#", "@"]
        } else {
            ["●", "○"]
        };
        Badge {
            sign: signs[seat],
            style: theme.morris[seat],
        }
    }

    fn draw_summary(&self, canvas: &mut Canvas<'_, Spot>, line: Area, seat: Seat, _ply: u32) {
        let theme = canvas.theme;
        let hand = self.position.hand[seat];
        if hand == 0 {
            let men = self.position.men[seat].len();
            canvas.line(line, &format!("{men} men"), theme.faint);
            return;
        }
        let badge = self.badge(seat, theme);
        let end = canvas.line(line, &badge.sign.repeat(hand.min(9).into()), badge.style);
        canvas.line(
            line.right_of(end + 1),
            &format!("{hand} in hand"),
            theme.faint,
        );
    }
}
