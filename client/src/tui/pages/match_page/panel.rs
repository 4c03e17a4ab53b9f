//! The panel on the right: players and clocks, buttons, the move list, and chat or the review.

use super::{buttons, chat, evaluation, move_list, players, state::Shown};
use crate::tui::{
    pages::{context::Location, intent::Intent},
    widgets::{Area, Canvas, draw_buttons},
};

pub fn draw(canvas: &mut Canvas<'_, Intent>, whole: Area, shown: Shown<'_>) {
    let viewpoint = shown.viewpoint;
    canvas.fill(whole.with_width(1), "│", canvas.theme.faint);
    let mut area = Area::new(whole.x + 2, whole.y, whole.w - 3, whole.h);
    area = area.below(i32::from(whole.h > 24));
    area = area.below(players::draw(canvas, area, shown));
    if viewpoint.evaluating {
        evaluation::draw_bar(canvas, area.row(0), shown);
    }
    area = area.below(1);
    for row in buttons::panel(shown) {
        draw_buttons(canvas, area, &row, viewpoint.focus.as_ref());
        area = area.below(1);
    }
    area = area.below(1);

    // Alone on this machine there is nobody to chat with, so the moves get the room.
    let is_offline = matches!(shown.cx.location, Location::Local | Location::Replay);
    let has_chat = !is_offline || !shown.known.chat().is_empty();
    let upper = area.with_height(area.h / 2);
    let lower = area.below(upper.h);
    if viewpoint.reviewing {
        move_list::draw(canvas, upper, shown);
        evaluation::draw_graph(canvas, lower, shown);
    } else if has_chat {
        move_list::draw(canvas, upper, shown);
        chat::draw(canvas, lower, shown);
    } else {
        move_list::draw(canvas, area, shown);
    }
}
