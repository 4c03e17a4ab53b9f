//! The shapes of Onitama's pieces: a robed monk, and a crown for the master.

use parlor_protocol::onitama::Piece;

use crate::tui::widgets::{Area, Canvas, Painting, Pixel, Theme, ink, solid};

/// The right half of an outline, from top to bottom, in a square of side 1 around the origin.
type Outline = &'static [(f32, f32)];

const ROBE: Outline = &[
    (0.07, -0.1),
    (0.15, 0.0),
    (0.17, 0.16),
    (0.27, 0.3),
    (0.27, 0.375),
];
const CROWN: Outline = &[
    (0.0, -0.33),
    (0.16, 0.0),
    (0.37, -0.22),
    (0.28, 0.2),
    (0.32, 0.25),
    (0.32, 0.375),
];

/// At three rows or fewer, each character of a piece is chosen by hand.
fn small(piece: Piece, rows: i32) -> &'static [&'static str] {
    match (piece.master, rows) {
        (true, 3) => &["▗ ▗▖ ▖", "▐▙██▟▌", "▝▀▀▀▀▘"],
        (false, 3) => &["  ▗▖  ", "  ▟▙  ", " ▝▀▀▘ "],
        (true, _) => &["▗▗▖▖", "▐██▌"],
        (false, _) => &[" ▗▖ ", " ▟▙ "],
    }
}

/// A piece as large as a cell of `pitch` rows, around `centre`.
pub fn paint<T>(canvas: &mut Canvas<'_, T>, centre: Pixel, pitch: i32, piece: Piece) {
    let theme = canvas.theme;
    let style = theme.onitama[piece.seat];
    let size = 2.0 * pitch as f32;
    if pitch <= 3 {
        let corner = centre.offset(-size / 2.0, -size / 2.0);
        let (x, y) = (corner.x.round() as i32, (corner.y / 2.0).round() as i32);
        if pitch == 1 {
            canvas.put(x, y, if piece.master { "♚" } else { "▲" }, style);
            return;
        }
        for (y, row) in (y..).zip(small(piece, pitch)) {
            let indent = row.len() - row.trim_start().len();
            canvas.put(x + indent as i32, y, row.trim(), style);
        }
        return;
    }
    let place = |(x, y): (f32, f32)| centre.offset(x * size, y * size);
    let (half, knobs): (_, &[_]) = if piece.master {
        (
            CROWN,
            &[
                ((0.0, -0.33), 0.075),
                ((-0.37, -0.22), 0.065),
                ((0.37, -0.22), 0.065),
            ],
        )
    } else {
        (ROBE, &[((0.0, -0.19), 0.145)])
    };
    let mirrored = half.iter().rev().map(|&(x, y)| (-x, y));
    let outline: Vec<Pixel> = half.iter().copied().chain(mirrored).map(place).collect();
    let mut painting = Painting::default();
    painting.polygon(&outline, ink(style));
    for &(knob, radius) in knobs {
        painting.disc(place(knob), radius * size, ink(style));
    }
    canvas.paint(painting);
}

/// The gate that marks a temple.
pub fn paint_gate(painting: &mut Painting, cell: Area, colour: ratatui::style::Color) {
    let size = cell.w as f32;
    let bars = [
        (0.1, 0.17, 0.8, 0.1),
        (0.19, 0.37, 0.62, 0.08),
        (0.26, 0.2, 0.1, 0.68),
        (0.64, 0.2, 0.1, 0.68),
    ];
    for (x, y, w, h) in bars {
        let corner = Pixel::top_left(cell).offset(x * size, y * size);
        painting.rectangle(corner, w * size, h * size, colour);
    }
}

/// Without colour, a piece shows its letter, and a master is the larger.
pub fn type_out<T>(canvas: &mut Canvas<'_, T>, cell: Area, piece: Piece) {
    let Theme { ascii, onitama, .. } = *canvas.theme;
    let style = onitama[piece.seat];
    let middle = cell.middle();
    let is_tiny = cell.w < 3;
    let is_tall = cell.h >= 2;
    let rows: &[&str] = match (piece.master, is_tall, ascii) {
        _ if is_tiny => &[],
        (true, true, false) => &["▄ █ ▄", "█████", "▀▀▀▀▀"],
        (false, true, false) => &["  ▄  ", " ▟█▙ ", " ▀▀▀ "],
        (true, true, true) => &["\\^^^/", "| # |", "-----"],
        (false, true, true) => &["  o  ", " / \\ ", "     "],
        (true, false, _) => &[if ascii { "< >" } else { "███" }],
        (false, false, _) => &[if ascii { "   " } else { "▐ ▌" }],
    };
    let top = middle.y - rows.len() as i32 / 2;
    for (y, row) in (top..cell.bottom()).zip(rows) {
        canvas.put(middle.x - row.chars().count() as i32 / 2, y, row, style);
    }
    let is_filled = piece.master || !(ascii || is_tiny);
    let style = if is_filled { solid(style) } else { style };
    canvas.put(middle.x, middle.y, &piece.symbol().to_string(), style);
}
