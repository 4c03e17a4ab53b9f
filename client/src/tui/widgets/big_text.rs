//! Capitals and digits three rows tall, for clocks and verdicts.

use ratatui::style::Style;

use super::canvas::Canvas;

pub const BIG_HEIGHT: i32 = 3;

fn glyph(letter: char) -> [&'static str; 3] {
    match letter.to_ascii_uppercase() {
        '0' | 'O' => ["█▀█", "█ █", "▀▀▀"],
        '1' => ["▄█ ", " █ ", "▀▀▀"],
        '2' => ["▀▀█", "█▀▀", "▀▀▀"],
        '3' => ["▀▀█", " ▀█", "▀▀▀"],
        '4' => ["█ █", "▀▀█", "  ▀"],
        '5' | 'S' => ["█▀▀", "▀▀█", "▀▀▀"],
        '6' => ["█▀▀", "█▀█", "▀▀▀"],
        '7' => ["▀▀█", "  █", "  ▀"],
        '8' => ["█▀█", "█▀█", "▀▀▀"],
        '9' => ["█▀█", "▀▀█", "▀▀▀"],
        ':' => ["▄", "▄", " "],
        '-' => ["   ", "▀▀▀", "   "],
        'A' => ["▄▀▄", "█▀█", "▀ ▀"],
        'C' => ["▄▀▀", "█  ", " ▀▀"],
        'D' => ["█▀▄", "█ █", "▀▀ "],
        'E' => ["█▀▀", "█▀ ", "▀▀▀"],
        'F' => ["█▀▀", "█▀ ", "▀  "],
        'I' => ["▀█▀", " █ ", "▀▀▀"],
        'L' => ["█  ", "█  ", "▀▀▀"],
        'N' => ["█▄ █", "█ ▀█", "▀  ▀"],
        'P' => ["█▀▄", "█▀ ", "▀  "],
        'R' => ["█▀▄", "█▀▄", "▀ ▀"],
        'T' => ["▀█▀", " █ ", " ▀ "],
        'V' => ["█ █", "█ █", " ▀ "],
        'W' => ["█   █", "█ █ █", " ▀ ▀ "],
        'Y' => ["█ █", "▀█▀", " ▀ "],
        _ => [" "; 3],
    }
}

fn row(text: &str, row: usize) -> String {
    let pieces: Vec<&str> = text.chars().map(|letter| glyph(letter)[row]).collect();
    pieces.join(" ")
}

pub fn big_width(text: &str) -> i32 {
    row(text, 0).chars().count() as i32
}

/// Only the letters that Parlor's own words need have a shape. In ASCII, the text is of ordinary size.
pub fn big_text<T>(canvas: &mut Canvas<'_, T>, x: i32, y: i32, text: &str, style: Style) {
    if canvas.theme.ascii {
        let indent = (big_width(text) - text.len() as i32) / 2;
        canvas.put(x + indent, y + 1, text, style);
        return;
    }
    for line in 0..BIG_HEIGHT {
        canvas.put(x, y + line, &row(text, line as usize), style);
    }
}
