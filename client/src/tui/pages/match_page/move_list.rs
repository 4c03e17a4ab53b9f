//! The actions played, scrolled to the one shown.

use super::{MatchMessage, buttons, state::Shown};
use crate::{
    tui::{
        pages::intent::Intent,
        widgets::{Area, Canvas, draw_buttons, solid},
    },
    words,
};

pub fn draw(canvas: &mut Canvas<'_, Intent>, area: Area, shown: Shown<'_>) {
    let theme = canvas.theme;
    canvas.heading(area, "Moves");
    let save = Vec::from_iter(buttons::save(shown));
    let before_arrows = area.right_of(area.right() - 17);
    draw_buttons(canvas, before_arrows, &save, shown.ui.focus.as_ref());
    draw_arrows(canvas, area.row(0), shown.ply());

    let list = area.below(1);
    let total = shown.state().actions.len() as i32;
    let first = (shown.ply() as i32 - list.h / 2 - 1)
        .min(total - list.h)
        .max(0);
    let digits = total.to_string().len();
    let plays = (1..).zip(shown.state().plays()).skip(first as usize);
    for (row, (ply, (seat, action))) in (0..list.h).zip(plays) {
        let line = list.row(row);
        let badge = shown.badge(seat);
        let notes = shown
            .known
            .plies()
            .get(ply as usize)
            .map(|ply| &ply.notes[..]);
        let text = words::played_action(action, notes.unwrap_or_default());
        let style = if ply == shown.ply() {
            solid(theme.plain)
        } else {
            theme.plain
        };
        let x = canvas.put(line.x, line.y, &format!("{ply:>digits$} "), theme.faint);
        canvas.put(x, line.y, badge.sign, badge.style);
        canvas.line(line.right_of(x + 2), &text, style);
        canvas.hit(line, MatchMessage::ShowPly(ply));
    }
}

fn draw_arrows(canvas: &mut Canvas<'_, Intent>, line: Area, ply: u32) {
    let messages = [
        MatchMessage::ShowPly(0),
        MatchMessage::ShowPly(ply.saturating_sub(1)),
        MatchMessage::ShowPly(ply + 1),
        MatchMessage::ShowLive,
    ];
    let arrows = canvas.theme.step_signs().into_iter().zip(messages);
    for (x, (arrow, message)) in (line.right() - 11..).step_by(3).zip(arrows) {
        canvas.put(x, line.y, arrow, canvas.theme.accent);
        canvas.hit(Area::new(x, line.y, 3, 1), message);
    }
}
