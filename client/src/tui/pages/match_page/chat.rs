//! What has been said in a match, and who is watching.

use parlor_protocol::permission::Ability;

use super::{message::Message, state::Shown};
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
        canvas.hit(area, Message::Chat);
    }
    if shown.state().roster.spectators > 0 {
        area.h -= 1;
        let watchers = format!("Watching: {}", words::watchers(shown.state()));
        canvas.line(area.row(area.h), &watchers, theme.faint);
    }
    let said = shown.known.chat().iter().rev().map(|(from, text)| {
        let style = if from == shown.cx.me() {
            theme.plain
        } else {
            theme.accent
        };
        (format!("{from}: {text}"), style)
    });
    canvas.tail(area.below(1), said);
}
