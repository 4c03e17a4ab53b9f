//! The coach's or the commentary's view of a match: a bar for the position shown.

use parlor_protocol::{Seat, Value};

use super::state::Shown;
use crate::tui::{
    boards::Badge,
    pages::intent::Intent,
    widgets::{Area, Canvas},
};

/// Player 1's chances, from 0 to 1.
fn share(value: Value) -> f32 {
    0.5 + value.advantage() / 2.0
}

/// The commentary's value, which is of the live position.
fn commented(shown: Shown<'_>) -> Option<Value> {
    let commentary = shown.known.commentary()?;
    shown.ui.earlier_ply.is_none().then_some(commentary.value)
}

pub fn is_shown(shown: Shown<'_>) -> bool {
    shown.ui.evaluating || shown.known.commentary().is_some()
}

/// Player 1's share fills the bar from the left. The last value stays until the next one comes.
pub fn draw_bar(canvas: &mut Canvas<'_, Intent>, line: Area, shown: Shown<'_>) {
    let latest = shown.known.analyses().range(..=shown.ply()).next_back();
    let latest = latest.map(|(_, analysis)| analysis.value_for(Seat::One));
    let latest = latest.filter(|_| shown.ui.evaluating).or(commented(shown));
    let (sides, strong) = (Seat::ALL.map(|seat| shown.badge(seat)), canvas.theme.strong);
    let (text, style) = latest.map_or(("…".into(), strong), |value| {
        Badge::caption(sides, value, strong)
    });
    let bar = line.with_width(line.w - 13);
    canvas.bar(bar, latest.map_or(0.5, share), sides[0].style);
    canvas.line(line.right_of(bar.right() + 1), &text, style);
}
