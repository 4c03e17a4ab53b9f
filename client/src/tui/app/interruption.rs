//! Keeps the keys that were meant for one screen from another, which has taken its place unasked.

use std::time::{Duration, Instant};

use crossterm::event::KeyCode;

/// With a pause this long, the user has stopped typing.
const PAUSE: Duration = Duration::from_millis(1500);

#[derive(Default)]
pub struct Interruption {
    /// When the latest letter came, unless another key or a click has come since.
    typed: Option<Instant>,
    has_happened: bool,
}

impl Interruption {
    /// The screen has changed by itself.
    pub fn happen(&mut self) {
        self.has_happened = true;
    }

    /// Whether this key is to be dropped, as the rest of what was being typed or as the Enter that ends it.
    pub fn swallows(&mut self, key: KeyCode, now: Instant) -> bool {
        let is_text = matches!(key, KeyCode::Char(_) | KeyCode::Backspace);
        let goes_on = self.typed.is_some_and(|typed| now < typed + PAUSE);
        self.typed = is_text.then_some(now);
        self.has_happened &= goes_on;
        self.has_happened && (is_text || key == KeyCode::Enter)
    }
}
