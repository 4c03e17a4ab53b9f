//! The picture of an Onitama card: its name, over the steps that it allows.

use parlor_protocol::{
    Scene, Seat,
    onitama::{Action, Card, Position},
};
use ratatui::style::Style;

use crate::tui::{
    boards::{marks::Marks, selection::Spot},
    widgets::{Area, Canvas, Theme, ink, mix, solid},
};

#[derive(Clone, Copy)]
pub struct CardSize {
    pub w: i32,
    pub h: i32,
    /// The rows of one square of its pattern.
    pitch: i32,
}

/// The largest first.
pub const SIZES: [CardSize; 3] = [
    CardSize {
        w: 24,
        h: 13,
        pitch: 2,
    },
    CardSize {
        w: 14,
        h: 8,
        pitch: 1,
    },
    CardSize {
        w: 10,
        h: 6,
        pitch: 1,
    },
];

pub const SMALL_CARD: CardSize = SIZES[2];

/// A card where it lies.
pub struct Dealt {
    pub card: Card,
    /// `None` for the spare.
    pub owner: Option<Seat>,
    pub area: Area,
    pub size: CardSize,
}

struct Face {
    title: String,
    style: Style,
    /// It can be played now, or is marked in some way, so its title is a solid bar.
    is_lit: bool,
}

/// A card by itself, the right way up.
pub fn draw_card(
    canvas: &mut Canvas<'_, Spot>,
    area: Area,
    card: Card,
    style: Style,
    is_lit: bool,
) {
    let (owner, size, title) = (None, SMALL_CARD, card.to_string());
    Dealt {
        card,
        owner,
        area,
        size,
    }
    .draw_face(
        canvas,
        &Face {
            title,
            style,
            is_lit,
        },
        true,
    );
}

impl Dealt {
    fn face(
        &self,
        theme: &Theme,
        scene: &Scene<Position, Action>,
        marks: &Marks<'_>,
        is_hovered: bool,
    ) -> Face {
        let card = self.card;
        let position = &scene.position;
        let is_usable = scene.legal.iter().any(|action| action.card == card);
        let is_in = |action: Option<parlor_protocol::Action>| {
            let action = action.and_then(|action| Action::try_from(action).ok());
            action.is_some_and(|action| action.card == card)
        };
        let key = (1..)
            .zip(position.sides[position.turn].hand)
            .find(|&(_, held)| held == card);
        let key = key.filter(|_| marks.choosing && is_usable);
        let name = key.map_or(card.to_string(), |(key, _)| format!("{key} {card}"));
        let selection = marks.selection;
        let (title, style, is_lit) = if selection.refused == Some(Spot::Card(card)) {
            (format!("!{card}!"), theme.alert, true)
        } else if selection.card == Some(card) {
            (format!("[{card}]"), theme.selected, true)
        } else if key.is_some() && is_hovered {
            (name, theme.selected, true)
        } else if is_in(marks.hint)
            || is_in(marks.premove)
            || selection.inspected == Some(Spot::Card(card))
        {
            (name, theme.notice, true)
        } else {
            (
                name,
                self.owner.map_or(theme.plain, |seat| theme.onitama[seat]),
                is_usable,
            )
        };
        Face {
            title,
            style,
            is_lit,
        }
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas<'_, Spot>,
        scene: &Scene<Position, Action>,
        marks: &Marks<'_>,
    ) {
        let theme = canvas.theme;
        let area = self.area;
        let face = self.face(theme, scene, marks, canvas.is_hovered(area));
        // The spare faces the side on turn, who takes it next.
        let side = self.owner.unwrap_or(scene.position.turn);
        self.draw_face(canvas, &face, (side == Seat::Two) != marks.flipped);
    }

    fn draw_face(&self, canvas: &mut Canvas<'_, Spot>, face: &Face, is_upright: bool) {
        let (theme, area) = (canvas.theme, self.area);
        canvas.card(area);
        let bar = if face.is_lit {
            solid(face.style)
        } else {
            face.style.bg(theme.control)
        };
        canvas.fill(area.row(0), " ", bar);
        canvas.centred(area.row(0), &face.title, bar);

        let sign = if is_upright { 1 } else { -1 };
        let pitch = self.size.pitch;
        let pattern = area.below(1).centre(10 * pitch, 5 * pitch);
        for (row, column) in (0..5).flat_map(|row| (0..5).map(move |column| (row, column))) {
            let square = Area::new(
                pattern.x + 2 * pitch * column,
                pattern.y + pitch * row,
                2 * pitch,
                pitch,
            );
            let step = ((row - 2) as i8 * sign, (column - 2) as i8 * sign);
            let is_step = self.card.pattern().contains(&step);
            let is_odd = (row + column) % 2 == 1;
            if !(theme.is_painted() && theme.has_surfaces()) {
                let (symbol, style) = match step {
                    (0, 0) => ("○", theme.strong),
                    _ if is_step => ("■", face.style),
                    _ => ("·", theme.faint),
                };
                canvas.fill(square.middle(), symbol, style);
            } else if is_step {
                let shade = if is_odd { 0.12 } else { 0.0 };
                canvas.wash(square, mix(ink(face.style), theme.surface, shade));
            } else if step == (0, 0) {
                canvas.wash(square, ink(theme.disabled));
            } else if !is_odd {
                canvas.wash(square, mix(theme.control, theme.surface, 0.45));
            }
        }
        canvas.hit(area, Spot::Card(self.card));
    }
}
