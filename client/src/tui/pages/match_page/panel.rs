//! The panel on the right: each player on their own side, and between them the buttons, the moves and the chat.

use parlor_protocol::Seat;

use super::{buttons, chat, commentary, evaluation, event, move_list, players, state::Shown};
use crate::{
    mode::Mode,
    tui::{
        pages::{context::Location, intent::Intent},
        widgets::{Area, Canvas, draw_buttons, draw_wrapped},
    },
};

pub fn draw(canvas: &mut Canvas<'_, Intent>, whole: Area, shown: Shown<'_>) {
    let ui = shown.ui;
    let gap = i32::from(whole.h >= 30);
    let top = if ui.chooser.is_flipped() {
        Seat::Two
    } else {
        Seat::One
    };
    let card = players::height(shown, gap);
    players::draw(canvas, whole.with_height(card), shown, top, gap);
    players::draw(canvas, whole.foot(card), shown, !top, gap);

    let mut area = whole.inset(1, card + gap);
    let used = event::draw_lines(canvas, area, shown);
    area = area.below(used + used.min(gap));
    let has_bar = evaluation::is_shown(shown);
    if has_bar {
        evaluation::draw_bar(canvas, area.row(0), shown);
    }
    area = area.below(1 + if has_bar { gap } else { -gap });
    area = area.below(draw_modes(canvas, area, shown, gap));
    for group in buttons::actions(shown) {
        // An empty row under each keeps them from merging.
        area = draw_wrapped(canvas, area, &group, ui.focus.as_ref(), 2);
    }

    area = area.below(commentary::draw(canvas, area, shown));

    // Alone on this machine there is nobody to chat with, so the moves get the room.
    let is_offline = matches!(shown.cx.location, Location::Local | Location::Replay);
    let has_chat = !is_offline || !shown.known.chat().is_empty();
    let upper = area.with_height(area.h / 2);
    let lower = area.below(upper.h + gap);
    if has_chat {
        move_list::draw(canvas, upper, shown);
        chat::draw(canvas, lower, shown);
    } else {
        move_list::draw(canvas, area, shown);
    }
}

/// The mode buttons, over the meaning of the one that is pointed at or in force. Returns the rows used.
fn draw_modes(canvas: &mut Canvas<'_, Intent>, area: Area, shown: Shown<'_>, gap: i32) -> i32 {
    let modes = buttons::modes(shown);
    if modes.is_empty() {
        return 0;
    }
    let focus = shown.ui.focus.as_ref();
    draw_buttons(canvas, area, &modes, focus);
    let mut explained = Mode::of(shown.state());
    let mut x = area.x;
    for (mode, button) in Mode::ALL.into_iter().zip(&modes) {
        if focus == Some(&button.target)
            || canvas.is_hovered(Area::new(x, area.y, button.width(), 1))
        {
            explained = mode;
        }
        x += button.width();
    }
    let line = area.row(1);
    let end = canvas.put(line.x, line.y, explained.meaning(), canvas.theme.faint);
    let level = Vec::from_iter(buttons::level(shown));
    draw_buttons(canvas, line.right_of(end + 1), &level, focus);
    2 + gap
}
