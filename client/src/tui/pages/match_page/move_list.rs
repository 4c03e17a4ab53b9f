//! The actions played, scrolled to the one shown.

use super::{message::Message, state::Shown};
use crate::tui::{
    pages::intent::Intent,
    widgets::{Area, Canvas, solid},
};

pub fn draw(canvas: &mut Canvas<'_, Intent>, area: Area, shown: Shown<'_>) {
    let theme = canvas.theme;
    canvas.heading(area, "Moves");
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
        let is_mistake = shown.viewpoint.reviewing && shown.known.mistake(ply).is_some();
        let (text, style) = if is_mistake {
            (format!("{action} ?"), theme.alert)
        } else {
            (action.to_string(), theme.plain)
        };
        let style = if ply == shown.ply() {
            solid(style)
        } else {
            style
        };
        let x = canvas.put(line.x, line.y, &format!("{ply:>digits$} "), theme.faint);
        canvas.put(x, line.y, badge.sign, badge.style);
        canvas.line(line.right_of(x + 2), &text, style);
        canvas.hit(line, Message::ShowPly(ply));
    }
}

fn draw_arrows(canvas: &mut Canvas<'_, Intent>, line: Area, ply: u32) {
    let arrows = [
        (" « ", Message::ShowPly(0)),
        (" ◂ ", Message::ShowPly(ply.saturating_sub(1))),
        (" ▸ ", Message::ShowPly(ply + 1)),
        (" » ", Message::ShowLive),
    ];
    for (x, (arrow, message)) in (line.right() - 12..).step_by(3).zip(arrows) {
        canvas.put(x, line.y, arrow, canvas.theme.accent);
        canvas.hit(Area::new(x, line.y, 3, 1), message);
    }
}
