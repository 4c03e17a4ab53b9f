//! The Morris board.

mod draw;
mod input;
mod layout;
mod men;

use crossterm::event::KeyCode;
use parlor_protocol::{
    Scene, Seat, View,
    morris::{Action, Naming, Phase, Position},
};

use super::{
    board::{Badge, Board, BoardKeys, KeyUse, Keyboard, Progress},
    marks::Marks,
    selection::{Selection, Spot},
};
use crate::tui::widgets::{Area, Canvas, Theme};

impl Board for Scene<Position, Action> {
    fn draw(&self, canvas: &mut Canvas<'_, Spot>, area: Area, marks: &Marks<'_>) {
        draw::board(canvas, area, self, marks);
    }

    fn key(&self, key: KeyCode, keyboard: &mut Keyboard) -> KeyUse {
        input::key(self.position.shape, key, keyboard)
    }

    fn pick(&self, selection: Selection, spot: Spot, naming: Naming) -> Progress {
        let Spot::Point(point) = spot else {
            return Progress::Selected(selection);
        };
        input::pick(self, selection, point, naming)
    }

    fn prompt(&self, selection: Selection, player: &str, naming: Naming) -> String {
        let wanted = match (self.position.phase(), selection.point()) {
            (Phase::Put, None) if self.position.may_put_or_move() => {
                "put a man on an empty point, or choose one to move."
            }
            (Phase::Put, None) => "put a man on an empty point. Three in a line take one.",
            (Phase::Remove, _) => "a mill! Remove one of the marked men.",
            (Phase::Move, None) => "choose a man to move.",
            (Phase::Put | Phase::Move, Some(from)) => &format!(
                "choose where {} goes.",
                naming.point(self.position.shape, from)
            ),
        };
        format!("{player}: {wanted}")
    }

    fn imagine(&self, seat: Seat) -> Option<View> {
        let position = Position {
            turn: seat,
            removing: false,
            ..self.position
        };
        let [first, second] = position.men;
        let mut legal = Vec::new();
        if position.phase() == Phase::Put {
            legal.extend((position.shape.points() - first - second).map(Action::Put));
        }
        if position.is_mobile(seat) {
            let moves = |from| input::reach(&position, from).map(move |to| Action::Move(from, to));
            legal.extend(position.men[seat].flat_map(moves));
        }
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

    fn keys(&self, naming: Naming) -> BoardKeys {
        let by_coordinates = naming.is_by_coordinates(self.position.shape);
        BoardKeys {
            keys: if by_coordinates {
                "d6 f4…"
            } else {
                "a b c…"
            },
            meaning: "point",
            can_flip: false,
            help: "Click a point, type its name, or use the arrows and Enter.",
        }
    }

    fn badge(&self, seat: Seat, theme: &Theme) -> Badge {
        let signs = if theme.ascii {
            ["#", "@"]
        } else if theme.is_painted() {
            ["●", "●"]
        } else {
            ["●", "○"]
        };
        Badge {
            sign: signs[seat],
            style: theme.morris[seat],
        }
    }

    fn draw_summary(&self, canvas: &mut Canvas<'_, Spot>, area: Area, seat: Seat) {
        let theme = canvas.theme;
        let badge = self.badge(seat, theme);
        match self.position.hand[seat] {
            0 => badge.draw_tally(
                canvas,
                area,
                self.position.men[seat].len() as usize,
                ["man", "men"],
            ),
            hand => badge.draw_tally(canvas, area, hand.into(), ["to put"; 2]),
        }
    }
}
