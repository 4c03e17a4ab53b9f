//! The shapes of Onitama's pieces: a robed monk, and a crown for the master.

use parlor_protocol::onitama::Piece;

use crate::tui::widgets::{Area, Canvas, Painting, Pixel, Theme, ink, mix, solid};

/// The left half of a piece, one letter a pixel: `#` is its colour, and `+` a shade of it.
type Half = &'static [&'static str];

fn half(piece: Piece, size: i32) -> Half {
    match (piece.master, size) {
        (false, ..10) => &[
            "....", "...#", "...#", "..++", "..##", "..##", ".###", "....",
        ],
        (true, ..10) => &[
            "....", "#..#", "#..#", "##.#", "####", ".+++", ".###", "....",
        ],
        (false, 10..14) => &[
            ".....", "....#", "...##", "...##", "....+", "...##", "..###", "..+++", ".####",
            ".....",
        ],
        (true, 10..14) => &[
            ".....", "....#", ".#..#", ".#.##", ".####", ".####", ".###+", "..###", ".++++",
            ".....",
        ],
        (false, 14..) => &[
            ".......", ".......", ".....##", "....###", "....###", ".....##", "....+++", "...####",
            "...####", "...++++", "...####", "..#####", "..+++++", ".......",
        ],
        (true, 14..) => &[
            ".......", "......#", "......#", ".#...##", ".#...##", ".##.###", ".######", ".######",
            ".##+##+", "..#####", "..+++++", "..#####", ".######", ".......",
        ],
    }
}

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
            let (sign, style) = if piece.master {
                ("♚ ", solid(style))
            } else {
                ("▲", style)
            };
            canvas.put(x, y, sign, style);
            return;
        }
        for (y, row) in (y..).zip(small(piece, pitch)) {
            let indent = row.len() - row.trim_start().len();
            canvas.put(x + indent as i32, y, row.trim(), style);
        }
        return;
    }
    let scale = (pitch / 5).max(1);
    let half = half(piece, 2 * pitch / scale);
    let rows: Vec<String> = half
        .iter()
        .map(|row| row.chars().chain(row.chars().rev()).collect())
        .collect();
    let reach = (rows.len() as i32 * scale) as f32 / 2.0;
    let corner = Pixel {
        x: (centre.x - reach).round(),
        y: (centre.y - reach).round(),
    };
    let mut painting = Painting::default();
    painting.sprite(corner, &rows, scale, |letter| match letter {
        '#' => Some(ink(style)),
        '+' => Some(mix(ink(style), theme.tiles[0], 0.35)),
        _ => None,
    });
    canvas.paint(painting);
}

/// The gate that marks a temple.
pub fn paint_gate(painting: &mut Painting, cell: Area, colour: ratatui::style::Color) {
    let rows: &[&str] = if cell.h < 5 {
        &["......", "######", ".#..#.", ".####.", ".#..#.", "......"]
    } else {
        &[
            "..........",
            ".#......#.",
            ".########.",
            "..#....#..",
            ".########.",
            "..#....#..",
            "..#....#..",
            "..#....#..",
            "..#....#..",
            "..........",
        ]
    };
    let scale = (cell.h / 5).max(1);
    let reach = (rows.len() as i32 * scale) as f32 / 2.0;
    let corner = Pixel::centre(cell).offset(-reach, -reach);
    painting.sprite(corner, rows, scale, |letter| {
        (letter == '#').then_some(colour)
    });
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
