//! Keeps the answer to a question from being played as a move. In Morris, `n`, `o`, `e` and `s` are all points.

use std::time::{Duration, Instant};

use crossterm::event::KeyCode;

/// For how long the rest of a word, or an answer that comes too late, is looked out for.
const PATIENCE: Duration = Duration::from_millis(1500);

#[derive(Default)]
pub struct TypedAnswer {
    /// What may still be typed of an answer, and until when.
    expected: Vec<&'static str>,
    until: Option<Instant>,
}

impl TypedAnswer {
    /// A question has gone from the screen, perhaps just as the user answers it.
    pub fn question_gone(&mut self, now: Instant) {
        self.expected = vec!["yes", "no"];
        self.until = Some(now + PATIENCE);
    }

    /// Whether this key is to be dropped. While a question stands, its first letter is let through, as the answer.
    pub fn swallows(&mut self, key: KeyCode, is_asking: bool, now: Instant) -> bool {
        let letter = key.as_char().unwrap_or_default().to_ascii_lowercase();
        let is_in_time = self.until.is_some_and(|until| now < until);
        let rests = |words: &[&'static str]| {
            words
                .iter()
                .filter_map(|word| word.strip_prefix(letter))
                .collect()
        };
        let answers: Vec<_> = rests(&["yes", "no"]);
        self.until = Some(now + PATIENCE);
        if is_asking && !answers.is_empty() {
            self.expected = answers;
            return false;
        }
        // An `o` may be the start of "ok", so it is a move only when it is typed again.
        let is_repeated = is_in_time && self.expected == ["k"];
        if is_asking && letter == 'o' && !is_repeated {
            self.expected = vec!["k"];
            return true;
        }
        self.expected = if is_in_time {
            rests(&self.expected)
        } else {
            Vec::new()
        };
        !self.expected.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ok_is_no_move_but_the_point_o_can_still_be_played() {
        let dropped = |keys: &str| {
            let (mut answer, now) = (TypedAnswer::default(), Instant::now());
            let drops = |key| answer.swallows(KeyCode::Char(key), true, now);
            keys.chars().map(drops).collect::<Vec<_>>()
        };
        assert_eq!(dropped("ok"), [true, true]);
        assert_eq!(dropped("oo"), [true, false]);
    }
}
