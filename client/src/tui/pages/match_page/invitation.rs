//! While a seat is open, the ways of taking it.

use parlor_protocol::Landing;

use super::state::Shown;
use crate::tui::{
    pages::{intent::Intent, invite},
    widgets::{Area, Canvas},
};

pub fn draw(canvas: &mut Canvas<'_, Intent>, room: Area, shown: Shown<'_>) {
    let (theme, cx) = (canvas.theme, shown.cx);
    let state = shown.state();
    let Some(command) = &cx.invitation else {
        return;
    };
    // The command has no password in it, and reaches no farther than the LAN.
    let is_far = cx.reach.as_ref().is_some_and(|reach| reach.far().is_some());
    let needs_link = is_far || cx.link.as_ref().is_some_and(|link| link.password.is_some());
    let lead = match &state.info.invited {
        Some(name) => format!("{name} has your challenge, and can also join with"),
        None if needs_link => "Send your friend the link".into(),
        None => "Your friend types".into(),
    };
    let height = if cx.reach.is_some() { 23 } else { 9 };
    let card = room.centre(80, height.min(room.h));
    canvas.fade();
    canvas.frame(card, &lead, theme.accent);
    let inside = card.inset(2, 1);
    let command = format!("{command} {}", state.id());
    if needs_link {
        let line = format!("Nearby, with the password: {command}");
        canvas.centred(inside.row(0), &line, theme.faint);
    } else {
        canvas.centred(inside.row(0), &command, theme.strong);
    }

    invite::draw(canvas, inside.below(2), Landing::Match(state.id()), cx);
}
