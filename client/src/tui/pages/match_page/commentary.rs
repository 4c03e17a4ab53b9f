//! The turning points of a match with commentary, for a spectator.

use super::state::Shown;
use crate::{
    tui::{
        pages::intent::Intent,
        widgets::{Area, Canvas, wrap},
    },
    words,
};

/// Draws the latest few at the top of `area`, newest first, and returns the rows used.
pub fn draw(canvas: &mut Canvas<'_, Intent>, area: Area, shown: Shown<'_>) -> i32 {
    let Some(commentary) = shown.known.commentary() else {
        return 0;
    };
    let (naming, style) = (shown.cx.naming(), canvas.theme.notice);
    let points = commentary.turning_points.iter().rev();
    let latest_first =
        points.map(|point| wrap(&words::turning_point(point, shown.state(), naming), area.w));
    let mut used = 0;
    for lines in latest_first {
        if used > 0 && used + lines.len() as i32 > area.h / 3 {
            break;
        }
        for line in lines {
            canvas.line(area.row(used), &line, style);
            used += 1;
        }
    }
    used
}
