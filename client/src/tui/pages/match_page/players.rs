//! Who sits in each seat, with their clock and how they stand.

use parlor_protocol::{Occupant, Seat};

use super::state::Shown;
use crate::{
    tui::{
        pages::intent::Intent,
        widgets::{Area, Canvas, solid, width},
    },
    words,
};

/// A clock turns red below this.
const LOW_TIME_MS: u32 = 10_000;

/// Returns the rows used.
pub fn draw(canvas: &mut Canvas<'_, Intent>, area: Area, shown: Shown<'_>) -> i32 {
    let mut used = 0;
    for (seat, who) in Seat::ALL.into_iter().zip(&shown.state().roster.seats) {
        draw_name(canvas, area.row(used), shown, seat, who);
        draw_standing(
            canvas,
            area.row(used + 1).right_of(area.x + 2),
            shown,
            seat,
            who,
        );
        used += 2;
    }
    used
}

fn draw_name(
    canvas: &mut Canvas<'_, Intent>,
    line: Area,
    shown: Shown<'_>,
    seat: Seat,
    who: &Occupant,
) {
    let theme = canvas.theme;
    let state = shown.state();
    let on_turn = state.turn() == Some(seat) && !state.is_waiting();
    let mut room = line.right_of(line.x + 2);
    if let Some(left) = shown.known.time_left_ms(seat, shown.cx.now) {
        let clock = format!(" {} ", words::clock(left));
        let urgency = if left < LOW_TIME_MS {
            theme.alert
        } else {
            theme.strong
        };
        let style = if on_turn { solid(urgency) } else { theme.plain };
        room.w -= width(&clock);
        canvas.put(room.right(), line.y, &clock, style);
    }
    if on_turn {
        canvas.put(line.x - 1, line.y, "▸", theme.accent);
    }
    let badge = shown.badge(seat);
    canvas.put(line.x, line.y, badge.sign, badge.style);
    let name = if *who == Occupant::Open && state.is_waiting() {
        who.to_string()
    } else {
        state.names()[seat].clone()
    };
    canvas.line(
        room,
        &name,
        if on_turn { theme.strong } else { theme.plain },
    );
}

fn draw_standing(
    canvas: &mut Canvas<'_, Intent>,
    line: Area,
    shown: Shown<'_>,
    seat: Seat,
    who: &Occupant,
) {
    let is_away = who.person().is_some() && !shown.state().is_connected(seat);
    if is_away && !shown.known.is_finished() {
        canvas.line(line, "disconnected", canvas.theme.alert);
    } else {
        canvas.inert(|canvas| shown.board().draw_summary(canvas, line, seat, shown.ply()));
    }
}
