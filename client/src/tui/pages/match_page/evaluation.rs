//! The coach's view of a match: a bar for the position shown, and a graph of the whole game.

use parlor_protocol::{Analysis, Seat, Value};

use super::{message::Message, state::Shown};
use crate::tui::{
    boards::Badge,
    pages::intent::Intent,
    widgets::{Area, Canvas},
};

const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];

/// Player 1's chances, from 0 to 1.
fn share(analysis: &Analysis) -> f32 {
    0.5 + analysis.value_for(Seat::One).advantage() / 2.0
}

/// Player 1's share fills the bar from the left. The last value stays until the next one comes.
pub fn draw_bar(canvas: &mut Canvas<'_, Intent>, line: Area, shown: Shown<'_>) {
    let latest = shown.known.analyses().range(..=shown.ply()).next_back();
    let latest = latest.map(|(_, analysis)| analysis);
    let [first, second] = Seat::ALL.map(|seat| shown.badge(seat));
    // A value counts the turns of both sides, and a player counts their own.
    let winning = |badge: Badge, turns: u16| match turns.div_ceil(2) {
        0 => (format!("{} has won", badge.sign), badge.style),
        own => (format!("{} wins in {own}", badge.sign), badge.style),
    };
    let strong = canvas.theme.strong;
    let (text, style) = match latest.map(|analysis| analysis.value_for(Seat::One)) {
        None => ("…".into(), strong),
        Some(Value::Win(turns)) => winning(first, turns),
        Some(Value::Loss(turns)) => winning(second, turns),
        Some(Value::Draw) => ("a draw".into(), strong),
        Some(Value::Eval(score)) => {
            let leader = if score < 0 { second } else { first };
            let lead = f32::from(score.unsigned_abs()) / 100.0;
            (format!("{} ahead {lead:.1}", leader.sign), leader.style)
        }
    };
    let bar = line.with_width(line.w - 13);
    canvas.bar(bar, latest.map_or(0.5, share), first.style);
    canvas.line(line.right_of(bar.right() + 1), &text, style);
}

/// Player 1's chances through the game, over a row of marks for the mistakes and the position shown.
pub fn draw_graph(canvas: &mut Canvas<'_, Intent>, area: Area, shown: Shown<'_>) {
    let theme = canvas.theme;
    let analyses = shown.known.analyses();
    let positions = shown.state().now.ply + 1;
    match analyses.len() as u32 * 100 / positions {
        done @ ..100 => canvas.heading(area, &format!("Review {done}%")),
        _ => canvas.heading(area, "Review"),
    }

    let plot = area.inset(0, 1);
    let columns = area.w.max(1) as u32;
    let shown_column = (2 * shown.ply() + 1) * columns / (2 * positions);
    let style = shown.badge(Seat::One).style;
    for (column, x) in (0..columns).zip(plot.x..) {
        // A column stands for the first mistake among its plies, or else for the last of them.
        let first = column * positions / columns;
        let end = ((column + 1) * positions / columns).max(first + 1);
        let mistake = (first..end).find(|&ply| shown.known.mistake(ply).is_some());
        let ply = mistake.unwrap_or(end - 1);

        let height = |analysis| ((share(analysis) * (plot.h * 8) as f32) as i32).max(1);
        let eighths = analyses.get(&ply).map_or(0, height);
        for row in 0..plot.h {
            let block = EIGHTHS[(eighths - row * 8).clamp(0, 8) as usize];
            canvas.put(x, plot.bottom() - 1 - row, block, style);
        }
        if column == shown_column {
            canvas.put(x, plot.bottom(), "↑", theme.strong);
        } else if mistake.is_some() {
            canvas.put(x, plot.bottom(), "•", theme.alert);
        }
        canvas.hit(Area::new(x, plot.y, 1, plot.h + 1), Message::ShowPly(ply));
    }
}
