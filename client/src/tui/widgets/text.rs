//! Text as a terminal shows it.

use textwrap::{Options, WordSplitter};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// The columns that `text` takes.
pub fn width(text: &str) -> i32 {
    text.graphemes(true).map(|piece| piece.width() as i32).sum()
}

/// Lines of at most `columns`. Hyphens are no place to break, since names and flags have them.
pub fn wrap(text: &str, columns: i32) -> Vec<String> {
    let options = Options::new(columns.max(1) as usize).word_splitter(WordSplitter::NoHyphenation);
    let lines = textwrap::wrap(text, options);
    lines.into_iter().map(String::from).collect()
}

/// As much of the start of `text` as fits in `columns`.
pub fn fit(text: &str, mut columns: i32) -> String {
    let fits = |piece: &&str| {
        columns -= width(piece);
        columns >= 0
    };
    text.graphemes(true).take_while(fits).collect()
}

/// The nearest ASCII to each character that Parlor draws with.
pub fn to_ascii(symbol: char) -> char {
    match symbol {
        _ if symbol.is_ascii() => symbol,
        '─' | '▀' | '▄' => '-',
        '━' => '=',
        '╲' => '\\',
        '╱' => '/',
        '│' | '▐' | '▌' => '|',
        '┃' | '█' | '▅'..='▇' => '#',
        '\u{2500}'..='\u{257f}' => '+',
        '▁'..='▃' => '_',
        '░' | '·' | '…' => '.',
        '■' | '◆' | '•' | '★' | '♥' => '*',
        '▾' => 'v',
        '½' => '=',
        '●' | '○' => 'o',
        '▸' | '→' | '»' => '>',
        '◂' | '←' | '«' => '<',
        '↑' => '^',
        '↓' | '✓' => 'v',
        '≈' => '~',
        '×' => 'x',
        _ => '?',
    }
}
