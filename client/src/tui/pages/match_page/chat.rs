//! What has been said in a match, and who is watching.

use parlor_protocol::permission::Ability;

use super::{MatchMessage, state::Shown};
use crate::{
    tui::{
        pages::intent::Intent,
        widgets::{Area, Canvas},
    },
    words,
};

pub fn draw(canvas: &mut Canvas<'_, Intent>, mut area: Area, shown: Shown<'_>) {
    let theme = canvas.theme;
    canvas.heading(area, "Chat");
    if shown.may(Ability::Chat) {
        canvas.hit(area, MatchMessage::Chat);
    }
    if shown.state().roster.spectators > 0 {
        area.h -= 1;
        let watchers = format!("Watching: {}", words::watchers(shown.state()));
        canvas.line(area.row(area.h), &watchers, theme.faint);
    }
    let wanted = shown
        .known
        .chat()
        .values()
        .filter(|(from, _)| !shown.cx.model.blocked().contains(from));
    let said = wanted.rev().map(|(from, text)| {
        let style = if from == shown.cx.me() {
            theme.plain
        } else {
            theme.accent
        };
        (format!("{from}: {text}"), style)
    });
    canvas.tail(area.below(1), said);
}

/// For a page with no panel: makes room for the chat once there is any, and returns what is left of `area`.
pub fn draw_beside(canvas: &mut Canvas<'_, Intent>, area: Area, shown: Shown<'_>) -> Area {
    const ROWS: i32 = 5;
    if shown.known.chat().is_empty() && shown.state().roster.spectators == 0 {
        return area;
    }
    draw(canvas, area.foot(ROWS).inset(1, 0), shown);
    area.with_height(area.h - ROWS)
}
