//! A tournament's first three places, as steps with names on them.

use parlor_protocol::tournament::Tournament;

use crate::{
    tui::widgets::{Area, BIG_HEIGHT, Canvas, big_text, big_width, solid},
    words,
};

const WIDEST_STEP: i32 = 26;
/// The rows that it needs with small steps, and with large ones.
pub const SMALL: i32 = 5;
pub const LARGE: i32 = 12;

/// It stands on the foot of `area`.
pub fn draw<T>(canvas: &mut Canvas<'_, T>, area: Area, tournament: &Tournament) {
    let theme = canvas.theme;
    let is_large = area.h >= LARGE;
    let named = |place| {
        let level = tournament.podium().filter(|row| row.place == Some(place));
        level.map(|row| row.player.to_string()).collect::<Vec<_>>()
    };
    let mut steps = Vec::from([2, 1, 3].map(|place| (place, named(place))));
    steps.retain(|(_, names)| !names.is_empty());
    let count = (steps.len() as i32).max(1);
    let step_width = (area.w / count).min(WIDEST_STEP);
    let area = area.centre(step_width * count, area.h);
    for (index, (place, mut names)) in (0..).zip(steps) {
        let column = area.right_of(area.x + index * step_width);
        let column = column.with_width(step_width).inset(1, 0);
        let style = if place == 1 {
            theme.notice
        } else {
            theme.plain
        };
        let rise = 4 - place.cast_signed();
        let step = column.foot(if is_large {
            BIG_HEIGHT + 1 + 2 * rise
        } else {
            rise
        });
        if is_large {
            let digit = place.to_string();
            canvas.frame(step, "", style);
            let spot = step.centre(big_width(&digit), BIG_HEIGHT - 1);
            big_text(canvas, spot.x, spot.y, &digit, style);
        } else {
            canvas.fill(step, " ", solid(style));
            canvas.centred(step.row(0), &words::ordinal(place), solid(style));
        }

        let room = (step.y - area.y).max(1) as usize;
        if names.len() > room {
            let more = names.drain(room - 1..).count();
            names.push(format!("and {more} more"));
        }
        for (row, name) in (1..).zip(names.iter().rev()) {
            canvas.centred(step.row(-row), name, theme.strong);
        }
    }
}
