//! Keys that mean the same on every page with a board.

use crossterm::event::KeyCode;

/// A key with its letter in lower case.
pub fn lower(key: KeyCode) -> KeyCode {
    match key {
        KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
        other => other,
    }
}

/// Where Tab or Shift-Tab leads. After the last button, the focus goes back to the board.
pub fn tabbed<T>(buttons: &[T], focus: Option<usize>, key: KeyCode) -> Option<&T> {
    match key {
        KeyCode::BackTab => buttons[..focus.unwrap_or(buttons.len())].last(),
        _ => buttons.get(focus.map_or(0, |it| it + 1)),
    }
}
