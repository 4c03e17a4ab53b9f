//! The line under the board: whose turn it is and what is wanted, offers, and the ending.

use parlor_protocol::{Occupant, Outcome};
use ratatui::style::Style;

use super::{buttons, state::Shown};
use crate::{
    tui::{
        pages::{intent::Intent, route::Source},
        widgets::{Area, Button, Canvas, draw_buttons, solid},
    },
    words,
};

pub fn draw(canvas: &mut Canvas<'_, Intent>, area: Area, shown: Shown<'_>) {
    let buttons = buttons::status(shown);
    let buttons_x = area.right() - buttons.iter().map(Button::width).sum::<i32>();
    let room = area.with_width(buttons_x - area.x - 1);
    let (text, style) = text(shown);
    canvas.fill(room, " ", style);
    if shown.may_move() {
        canvas.put(room.x, room.y, "▸", canvas.theme.accent);
    }
    canvas.line(room.right_of(room.x + 2), &text, style);
    draw_buttons(
        canvas,
        area.right_of(buttons_x),
        &buttons,
        shown.viewpoint.focus.as_ref(),
    );
}

/// Why a pick on the board does nothing just now.
pub fn why_no_move(shown: Shown<'_>) -> &'static str {
    let state = shown.state();
    if shown.viewpoint.earlier_ply.is_some() {
        "This is an earlier position. End returns to the live one."
    } else if shown.known.is_finished() {
        "The match is over."
    } else if shown.viewpoint.source == Source::File || state.seats_of(shown.cx.me()).is_empty() {
        "You are watching."
    } else if state.is_waiting() {
        "A seat is still open."
    } else {
        "It is not your turn."
    }
}

fn text(shown: Shown<'_>) -> (String, Style) {
    let theme = &shown.cx.theme;
    let state = shown.state();
    if let Some(offer) = &state.offer {
        let is_ours = offer.from == *shown.cx.me();
        let style = if is_ours {
            theme.plain
        } else {
            solid(theme.notice)
        };
        (words::offer(offer), style)
    } else if let Some(ply) = shown.viewpoint.earlier_ply {
        earlier_position(shown, ply)
    } else if let Some(result) = state.now.result {
        ending(shown, result)
    } else if state.is_waiting() {
        ("Waiting for an opponent…".into(), theme.plain)
    } else if !shown.may_move() {
        (others_turn(shown), theme.plain)
    } else if let Some(best) = shown.hint() {
        (format!("The coach would play {best}."), theme.notice)
    } else if shown.viewpoint.hinting {
        ("The coach is thinking…".into(), theme.notice)
    } else {
        (our_turn(shown), theme.strong)
    }
}

fn earlier_position(shown: Shown<'_>, ply: u32) -> (String, Style) {
    let theme = &shown.cx.theme;
    let better = shown.known.mistake(ply).and_then(|before| before.best);
    match better.zip(shown.view().last()) {
        Some((better, played)) => (format!("Mistake: {played}. Better: {better}."), theme.alert),
        None => (
            format!("Ply {ply} of {}", shown.state().now.ply),
            theme.accent,
        ),
    }
}

fn ending(shown: Shown<'_>, result: Outcome) -> (String, Style) {
    let theme = &shown.cx.theme;
    let names = shown.state().names();
    let mine = shown.state().seats_of(shown.cx.me());
    let (verdict, style) = match result.winner {
        Some(seat) if mine == [seat] => ("You win! ".into(), theme.good),
        Some(seat) => (format!("{} wins. ", names[seat]), theme.notice),
        None if result.is_draw() => ("Draw. ".into(), theme.notice),
        None => (String::new(), theme.notice),
    };
    (verdict + &result.explain(&names), solid(style))
}

fn others_turn(shown: Shown<'_>) -> String {
    let state = shown.state();
    let seat = shown.view().seat();
    let doing = if let Some(Occupant::Computer(_)) = state.occupant(seat) {
        "is thinking…"
    } else if state.is_connected(seat) {
        "is to move."
    } else {
        "is disconnected."
    };
    format!("{} {doing}", state.names()[seat])
}

fn our_turn(shown: Shown<'_>) -> String {
    let state = shown.state();
    let names = state.names();
    let has_one_seat = state.seats_of(shown.cx.me()).len() == 1;
    let player = if has_one_seat {
        "Your turn"
    } else {
        &names[shown.view().seat()]
    };
    shown
        .board()
        .prompt(shown.viewpoint.chooser.selection(), player)
}
