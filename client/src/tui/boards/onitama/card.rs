//! The picture of an Onitama card.

use parlor_protocol::{
    Scene, Seat,
    onitama::{Action, Card, Position},
};

use crate::tui::{
    boards::{marks::Marks, selection::Spot},
    widgets::{Area, Canvas, solid},
};

#[derive(Clone, Copy)]
pub struct CardSize {
    pub w: i32,
    pub h: i32,
}

pub const FRAMED: CardSize = CardSize { w: 13, h: 7 };
/// Without room for a frame, a card is its name over the four rows that steps can use.
pub const BARE: CardSize = CardSize { w: 10, h: 5 };

/// Draws a card of `owner`'s, or with `None` the spare.
pub fn draw(
    canvas: &mut Canvas<'_, Spot>,
    area: Area,
    scene: &Scene<Position, Action>,
    marks: &Marks<'_>,
    card: Card,
    owner: Option<Seat>,
) {
    let theme = canvas.theme;
    let turn = scene.position.turn;
    // The spare faces the side on turn, who takes it next.
    let side = owner.unwrap_or(turn);
    let is_usable = scene.legal.iter().any(|action| action.card == card);
    let hint = marks.hint.and_then(|action| Action::try_from(action).ok());
    let is_hinted = hint.is_some_and(|action| action.card == card);
    let key = (1..)
        .zip(scene.position.sides[turn].hand)
        .find(|&(_, held)| held == card);
    let key = key.filter(|_| marks.choosing && is_usable);
    let name = match key {
        Some((key, _)) => format!("{key} {card}"),
        None => card.to_string(),
    };
    let (title, ink, is_lit) = if marks.selection.refused == Some(Spot::Card(card)) {
        (format!("!{card}!"), theme.alert, true)
    } else if marks.selection.card == Some(card) {
        (format!("[{card}]"), theme.selected, true)
    } else if is_hinted {
        (name, theme.notice, true)
    } else if is_usable {
        (
            name,
            theme.onitama[side],
            key.is_some() && canvas.is_hovered(area),
        )
    } else {
        (name, theme.idle_card, false)
    };

    let faces_up = (side == Seat::Two) != marks.flipped;
    let is_framed = area.h == FRAMED.h;
    let (body, middle) = if is_framed {
        canvas.frame(area, "", ink);
        (area.inset(1, 1), area.centre(1, 1))
    } else {
        let middle = Area::new(area.x + 4, area.y + 2 + i32::from(faces_up), 1, 1);
        (area.below(1), middle)
    };
    canvas.centred(area.row(0), &title, if is_lit { solid(ink) } else { ink });
    let sign = if faces_up { 1 } else { -1 };
    for y in body.y..body.bottom() {
        for right in -2..=2 {
            let step = ((y - middle.y) as i8 * sign, right as i8 * sign);
            let (symbol, style) = match step {
                (0, 0) => ("○", ink),
                _ if card.pattern().contains(&step) => ("■", ink),
                _ => ("·", theme.faint),
            };
            canvas.put(middle.x + 2 * right, y, symbol, style);
        }
    }
    if owner.is_none() {
        let foot = area.row(area.h - i32::from(is_framed));
        canvas.centred(foot, " spare ", theme.faint);
    }
    canvas.hit(area, Spot::Card(card));
}
