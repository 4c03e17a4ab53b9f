//! The moves played, scrolled to the one shown.

use parlor_protocol::{Game, Seat};

use super::{MatchMessage, buttons, state::Shown};
use crate::{
    tui::{
        pages::intent::Intent,
        widgets::{Area, Canvas, draw_buttons, solid, width},
    },
    words::{self, Turn},
};

pub fn draw(canvas: &mut Canvas<'_, Intent>, area: Area, shown: Shown<'_>) {
    let theme = canvas.theme;
    canvas.heading(area, "Moves");
    let save = Vec::from_iter(buttons::save(shown));
    let before_arrows = area.right_of(area.right() - 17);
    draw_buttons(canvas, before_arrows, &save, shown.ui.focus.as_ref());
    draw_arrows(canvas, area.row(0), shown.ply());

    let (state, list) = (shown.state(), area.below(1));
    let turns: Vec<Turn<'_>> = words::turns(state.info.first, &state.actions).collect();
    let digits = turns.last().map_or(0, |it| width(&it.number.to_string()));
    let longest = match state.info.variant.game() {
        Game::Morris => width("d6-d5×f4 "),
        Game::Onitama | Game::Tribe => width("elephant c5×c4 "),
    };
    // Where there is room, both turns of a move share a row.
    let column = (list.w - digits - 1) / 2;
    let is_paired = column >= longest;
    let rows: Vec<&[Turn<'_>]> = turns
        .chunk_by(|a, b| is_paired && a.number.number == b.number.number)
        .collect();
    let current = rows.partition_point(|row| row[0].ply <= shown.ply()) as i32;
    let first = (current - list.h / 2 - 1).min(rows.len() as i32 - list.h);
    for (y, row) in (0..list.h).zip(rows.iter().skip(first.max(0) as usize)) {
        let line = list.row(y);
        let mut number = row[0].number;
        if is_paired {
            number.seat = Seat::One;
        }
        let number = format!("{number:>0$} ", digits as usize);
        let x = canvas.put(line.x, line.y, &number, theme.faint);
        for turn in *row {
            let seat = turn.number.seat;
            let indent = if is_paired {
                [0, column][seat]
            } else {
                let badge = shown.badge(seat);
                canvas.put(x, line.y, badge.sign, badge.style);
                2
            };
            draw_turn(canvas, line.right_of(x + indent), turn, shown);
        }
    }
}

fn draw_turn(canvas: &mut Canvas<'_, Intent>, mut line: Area, turn: &Turn<'_>, shown: Shown<'_>) {
    let plain = canvas.theme.plain;
    for (ply, &action) in (turn.ply..).zip(turn.actions) {
        let style = if ply == shown.ply() {
            solid(plain)
        } else {
            plain
        };
        canvas.hit(line, MatchMessage::ShowPly(ply));
        line = line.right_of(canvas.line(line, &shown.played(ply, action), style));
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
