//! A card for each player: who they are, their clock, and how they stand.

use parlor_protocol::{Occupant, Seat};
use ratatui::style::Style;

use super::state::Shown;
use crate::{
    tui::{
        pages::intent::Intent,
        widgets::{Area, BIG_HEIGHT, Canvas, Theme, big_text, big_width, width},
    },
    words,
};

/// A clock turns red below this.
const LOW_TIME_MS: u32 = 10_000;
/// The round trips up to which a connection is good, and fair.
const GOOD_LINK_MS: u32 = 150;
const FAIR_LINK_MS: u32 = 400;

/// `padding` is 1 where there is room for it.
pub fn height(shown: Shown<'_>, padding: i32) -> i32 {
    match shown.state().now.clocks_ms {
        Some(_) => 1 + BIG_HEIGHT + 2 * padding,
        None => 2 + 3 * padding,
    }
}

pub fn draw(
    canvas: &mut Canvas<'_, Intent>,
    card: Area,
    shown: Shown<'_>,
    seat: Seat,
    padding: i32,
) {
    let theme = canvas.theme;
    let state = shown.state();
    let on_turn = state.turn() == Some(seat) && !state.is_waiting();
    canvas.card(card);
    if on_turn {
        canvas.fill(card.with_width(1), "▌", shown.badge(seat).style);
    }
    let inside = Area::new(
        card.x + 1 + padding,
        card.y + padding,
        card.w - 2 - 2 * padding,
        card.h - 2 * padding,
    );
    draw_name(canvas, inside.row(0), shown, seat, on_turn);

    let mut rest = inside.below(1);
    if let Some(left) = shown.known.time_left_ms(seat, shown.cx.now) {
        rest = rest.below(padding).with_height(2);
        let clock = words::clock(left);
        let style = match (on_turn, left) {
            _ if shown.cx.model.is_down() => theme.faint,
            (_, ..LOW_TIME_MS) => theme.alert,
            (true, _) => theme.strong,
            (false, _) => theme.faint,
        };
        if left <= words::LONG_TIME_MS && big_width(&clock) <= rest.w {
            rest.w -= big_width(&clock) + 1;
            big_text(canvas, rest.right() + 1, rest.y, &clock, style);
        } else {
            rest.w -= width(&clock) + 1;
            canvas.put(rest.right() + 1, rest.y, &clock, style);
        }
    }
    canvas.inert(|canvas| shown.with_board(|board| board.draw_summary(canvas, rest, seat)));
}

fn draw_name(
    canvas: &mut Canvas<'_, Intent>,
    line: Area,
    shown: Shown<'_>,
    seat: Seat,
    on_turn: bool,
) {
    let theme = canvas.theme;
    let state = shown.state();
    let occupant = state.occupant(seat);
    let is_live =
        !shown.known.is_finished() && !shown.cx.model.is_down() && !state.info.is_over_days();
    let mut remarks = Vec::new();
    if let Some(rating) = state.roster.ratings[seat] {
        remarks.push((rating.to_string(), theme.faint));
    }
    if let Some(changes) = state.now.rating_changes {
        remarks.push(rating_change(changes[seat], theme));
    } else if occupant.and_then(Occupant::person).is_some() && is_live {
        if !state.is_connected(seat) {
            remarks.push(("away".into(), theme.alert));
        } else if let Some(millis) =
            state.roster.round_trips_ms[seat].filter(|_| state.is_between_people())
        {
            remarks.push(link_quality(millis, theme));
        }
    }

    let mut room = line.right_of(line.x + 2);
    for (text, style) in remarks.iter().rev() {
        room.w -= width(text) + 1;
        canvas.put(room.right() + 1, line.y, text, *style);
    }
    let badge = shown.badge(seat);
    canvas.put(line.x, line.y, badge.sign, badge.style);
    let name = match occupant {
        Some(open @ Occupant::Open) if state.is_waiting() => open.to_string(),
        Some(_) | None => words::name(state, seat),
    };
    canvas.line(
        room,
        &name,
        if on_turn { theme.strong } else { theme.plain },
    );
}

pub fn rating_change(change: i32, theme: &Theme) -> (String, Style) {
    let style = if change < 0 { theme.alert } else { theme.good };
    (format!("{change:+}"), style)
}

/// Bars, as a phone has. A slow link shows its round trip too.
fn link_quality(millis: u32, theme: &Theme) -> (String, Style) {
    match millis {
        ..GOOD_LINK_MS => ("▂▄▆".into(), theme.good),
        GOOD_LINK_MS..FAIR_LINK_MS => ("▂▄ ".into(), theme.accent),
        FAIR_LINK_MS.. => (format!("▂ {:.1}s", millis as f32 / 1000.0), theme.alert),
    }
}
