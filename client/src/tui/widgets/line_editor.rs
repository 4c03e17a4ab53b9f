//! One line of text that is being typed.

use crossterm::event::{Event, KeyEvent};
use parlor_protocol::text::{self, MAX_CHAT};
use tui_input::{Input, InputRequest, backend::crossterm::to_input_request};
use unicode_segmentation::UnicodeSegmentation;

use super::{area::Area, canvas::Canvas, text::width, theme::solid};

/// There was more text than the field takes. What fitted is kept.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("The limit is {0} characters.")]
pub struct TooLong(usize);

#[derive(Debug, Clone)]
pub struct LineEditor {
    input: Input,
    /// It shows stars, as for a password.
    pub hidden: bool,
    most: usize,
}

impl Default for LineEditor {
    fn default() -> Self {
        Self::new("", MAX_CHAT)
    }
}

impl LineEditor {
    /// One that begins with this text, and does not grow past so many characters.
    pub fn new(text: &str, most: usize) -> Self {
        let (input, hidden) = (text.into(), false);
        Self {
            input,
            hidden,
            most,
        }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    /// Adds typed or pasted text at the cursor, without what would steer a terminal.
    pub fn insert(&mut self, text: &str) -> Result<(), TooLong> {
        for letter in text::clean(text).chars() {
            self.edit(InputRequest::InsertChar(letter))?;
        }
        Ok(())
    }

    pub fn key(&mut self, key: KeyEvent) -> Result<(), TooLong> {
        match to_input_request(&Event::Key(key)) {
            Some(InputRequest::InsertChar(letter)) => self.insert(&letter.to_string()),
            Some(request) => self.edit(request),
            None => Ok(()),
        }
    }

    fn edit(&mut self, request: InputRequest) -> Result<(), TooLong> {
        let mut edited = self.input.clone();
        edited.handle(request);
        if edited.value().len() > self.text().len() && edited.value().chars().count() > self.most {
            return Err(TooLong(self.most));
        }
        self.input = edited;
        Ok(())
    }

    /// Draws as much as fits, scrolled to keep the cursor in view.
    pub fn draw<T>(&self, canvas: &mut Canvas<'_, T>, area: Area) {
        let theme = canvas.theme;
        let head: String = self.text().chars().take(self.input.cursor()).collect();
        let cursor = head.graphemes(true).count();
        let pieces = self.text().graphemes(true);
        let mut pieces: Vec<&str> = pieces
            .map(|piece| if self.hidden { "*" } else { piece })
            .collect();
        pieces.push(" ");

        let mut first = 0;
        let mut needed: i32 = pieces.iter().take(cursor + 1).copied().map(width).sum();
        while needed > area.w && first < cursor {
            needed -= width(pieces[first]);
            first += 1;
        }
        let mut x = area.x;
        for (index, piece) in pieces.into_iter().enumerate().skip(first) {
            if x + width(piece) > area.right() {
                break;
            }
            let style = if index == cursor {
                solid(theme.plain)
            } else {
                theme.strong
            };
            x = canvas.put(x, area.y, piece, style);
        }
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyCode, KeyModifiers};

    use super::*;

    #[test]
    fn text_goes_in_at_the_cursor_and_no_way_of_adding_it_passes_the_limit() {
        let control = |letter| KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL);
        let mut editor = LineEditor::default();
        editor.insert("ae\u{301}").unwrap();
        editor.key(KeyCode::Left.into()).unwrap();
        editor.insert("b\tc").unwrap();
        assert_eq!(editor.text(), "ab ce\u{301}");

        editor.key(control('w')).unwrap();
        assert_eq!(editor.insert(&"x".repeat(MAX_CHAT)), Err(TooLong(MAX_CHAT)));
        assert_eq!(editor.key(control('y')), Err(TooLong(MAX_CHAT)));
        assert_eq!(editor.text().chars().count(), MAX_CHAT);
    }
}
