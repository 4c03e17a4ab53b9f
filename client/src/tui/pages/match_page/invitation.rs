//! While a seat is open, the exact command that takes it.

use super::state::Shown;
use crate::tui::{
    pages::intent::Intent,
    widgets::{Area, Canvas, width},
};

pub fn draw(canvas: &mut Canvas<'_, Intent>, board: Area, shown: Shown<'_>) {
    let theme = canvas.theme;
    let state = shown.state();
    let Some(command) = &shown.cx.invitation else {
        return;
    };
    if !state.is_waiting() || !state.is_run_by(shown.cx.me()) {
        return;
    }
    let command = format!("{command} {}", state.id());
    let lead = match &state.info.invited {
        Some(name) => format!("{name} is challenged, and can also type:"),
        None => "Your friend types:".into(),
    };
    let wide = (width(&command) + 6).max(48);
    let room = if wide > board.w { canvas.area() } else { board };
    let area = room.centre(wide, 7);
    canvas.frame(area, "Waiting", theme.accent);
    canvas.centred(area.row(2).inset(2, 0), &lead, theme.plain);
    canvas.centred(area.row(4), &command, theme.strong);
}
