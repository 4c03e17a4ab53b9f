//! Breaks text by the columns that a terminal gives it.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Lines of at most `width` columns, broken between words, or inside one that is too long.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for word in text.split_whitespace() {
        if !line.is_empty() && line.width() + 1 + word.width() > width && word.width() <= width {
            lines.push(std::mem::take(&mut line));
        }
        let space = (!line.is_empty()).then_some(" ");
        for piece in space.into_iter().chain(word.graphemes(true)) {
            if !line.is_empty() && line.width() + piece.width() > width {
                lines.push(std::mem::take(&mut line));
            }
            line += if line.is_empty() {
                piece.trim_start()
            } else {
                piece
            };
        }
    }
    lines.push(line);
    lines
}

#[cfg(test)]
mod tests {
    #[test]
    fn wide_and_combining_characters_count_by_columns() {
        assert_eq!(
            super::wrap("ab 李小龍李小龍 e\u{301}e\u{301} x", 5),
            ["ab 李", "小龍", "李小", "龍 e\u{301}e\u{301}", "x"]
        );
    }
}
