//! The review: who stood better at each ply, about a midline, and how well each side played.

use parlor_protocol::{
    Seat,
    study::{Judgement, Severity},
};

use super::state::{AnalysisBoard, AnalysisMessage};
use crate::{
    tui::{
        boards::board,
        pages::{intent::Intent, study::frame},
        widgets::{Area, Canvas, solid, width},
    },
    words,
};

const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];

/// The rows to take of so many: a heading, the two halves and their midline, and a row for each side.
pub fn height(rows: i32) -> i32 {
    4 + 2 * (rows / 8).clamp(2, 4)
}

pub fn draw(canvas: &mut Canvas<'_, Intent>, area: Area, analysis: &AnalysisBoard) {
    let judgements: Vec<Judgement> = analysis.judgements().collect();
    match judgements.len() * 100 / analysis.reviewed.len().max(1) {
        done @ ..100 => canvas.heading(area, &format!("Review {done}%")),
        _ => match analysis.mistake_number() {
            Some((number, all)) => canvas.heading(area, &format!("Mistake {number} of {all}")),
            None => canvas.heading(area, "Review"),
        },
    }
    draw_plot(
        canvas,
        area.below(1).with_height(area.h - 3),
        analysis,
        &judgements,
    );
    for (row, seat) in (area.h - 2..).zip(Seat::ALL) {
        draw_side(canvas, area.row(row), seat, analysis, &judgements);
    }
}

/// Player 1's advantage rises from the midline, and player 2's hangs below it.
fn draw_plot(
    canvas: &mut Canvas<'_, Intent>,
    plot: Area,
    analysis: &AnalysisBoard,
    judgements: &[Judgement],
) {
    let theme = canvas.theme;
    let [first, second] = Seat::ALL.map(|seat| board(analysis.view()).badge(seat, theme).style);
    let (half, columns, positions) = (plot.h / 2, plot.w.max(1) as usize, analysis.reviewed.len());
    let midline = plot.y + half;
    let fork = analysis.tree.fork(analysis.current);
    let shown = analysis.reviewed.iter().position(|&node| node == fork);
    let shown_column = shown.map(|ply| (2 * ply + 1) * columns / (2 * positions));
    let severity = |ply: usize| judgements.get(ply)?.severity;

    for (column, x) in (0..columns).zip(plot.x..) {
        // A column stands for the worst mistake among its plies, or else for the last of them.
        let start = column * positions / columns;
        let end = ((column + 1) * positions / columns).max(start + 1);
        let ply = (start..end)
            .max_by_key(|&ply| severity(ply))
            .unwrap_or(start);
        let advantage = judgements
            .get(ply)
            .map_or(0.0, |it| it.value.advantage() * [1.0, -1.0][it.seat]);
        let eighths = (advantage.abs() * (half * 8) as f32).round() as i32;
        for row in (0..half).take_while(|row| eighths > row * 8) {
            let filled = (eighths - row * 8).min(8) as usize;
            match (advantage > 0.0, filled) {
                (true, _) => canvas.put(x, midline - 1 - row, EIGHTHS[filled], first),
                (false, 8) => canvas.put(x, midline + 1 + row, "█", second),
                (false, _) if theme.ascii => canvas.put(x, midline + 1 + row, "\"", second),
                // There are no blocks that hang from the top, but for the reverse of those that stand.
                (false, _) => canvas.put(x, midline + 1 + row, EIGHTHS[8 - filled], solid(second)),
            };
        }
        match severity(ply) {
            _ if shown_column == Some(column) => canvas.put(x, midline, "◆", theme.accent),
            Some(severity) => canvas.put(x, midline, "•", frame::severity_style(severity, theme)),
            None => canvas.put(x, midline, "─", theme.faint),
        };
        if let Some(&node) = analysis.reviewed.get(ply) {
            canvas.hit(Area::new(x, plot.y, 1, plot.h), AnalysisMessage::Show(node));
        }
    }
}

/// A side's name, its accuracy, and how many mistakes of each severity it made.
fn draw_side(
    canvas: &mut Canvas<'_, Intent>,
    line: Area,
    seat: Seat,
    analysis: &AnalysisBoard,
    judgements: &[Judgement],
) {
    let theme = canvas.theme;
    let accuracy = judgements.last().and_then(|last| last.accuracy[seat]);
    let mut parts = Vec::new();
    for severity in Severity::ALL {
        let own = judgements
            .iter()
            .filter(|it| it.seat == seat && it.severity == Some(severity));
        if let count @ 1.. = own.count() {
            parts.push((
                format!(" {count}{}", words::mark(severity)),
                frame::severity_style(severity, theme),
            ));
        }
    }
    parts.extend(accuracy.map(|percent| (format!(" {percent:>3}%"), theme.strong)));
    let mut x = line.right() - parts.iter().map(|(text, _)| width(text)).sum::<i32>();
    let badge = board(analysis.view()).badge(seat, theme);
    canvas.put(line.x, line.y, badge.sign, badge.style);
    canvas.line(
        line.with_width(x - line.x).right_of(line.x + 2),
        &analysis.names[seat],
        theme.plain,
    );
    for (text, style) in parts {
        x = canvas.put(x, line.y, &text, style);
    }
}
