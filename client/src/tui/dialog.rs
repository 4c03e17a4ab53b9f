//! A box over the screen: a message, perhaps a line to type, and buttons.

use crossterm::event::KeyCode;
use parlor_protocol::{Id, text};
use unicode_segmentation::UnicodeSegmentation;

use super::{
    act::Act,
    canvas::{ACCENT, ALERT, Area, BOLD, Button, Canvas, PLAIN, solid, width},
};
use crate::wrap::wrap;

/// What is being typed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Name,
    Password,
    Address,
    MatchId,
    Chat(Id),
}

#[derive(Debug, Clone)]
pub struct Dialog {
    title: String,
    paragraphs: Vec<String>,
    pub field: Option<Field>,
    pub typed: String,
    error: Option<String>,
    buttons: Vec<Button>,
    focus: usize,
}

impl Dialog {
    /// The first button is the one that Enter presses.
    pub fn new(
        title: &str,
        paragraphs: impl IntoIterator<Item = impl ToString>,
        buttons: Vec<Button>,
    ) -> Self {
        let paragraphs = paragraphs
            .into_iter()
            .map(|text| text::clean(&text.to_string()))
            .collect();
        Self {
            title: title.into(),
            paragraphs,
            field: None,
            typed: String::new(),
            error: None,
            buttons,
            focus: 0,
        }
    }

    pub fn message(title: &str, paragraphs: impl IntoIterator<Item = impl ToString>) -> Self {
        Self::new(title, paragraphs, vec![Button::new("Close", Act::Back)])
    }

    pub fn confirm(title: &str, question: &str, act: Act) -> Self {
        Self::new(
            title,
            [question],
            vec![Button::new("Yes", act), Button::new("No", Act::Back)],
        )
    }

    pub fn asking(field: Field) -> Self {
        let (title, question) = match field {
            Field::Name => ("Your name", Some("What should others call you?")),
            Field::Password => (
                "Password",
                Some("This server has a password. It is asked for once."),
            ),
            Field::Address => (
                "Join a server",
                Some("Type the address on the host's screen, such as 192.168.1.20."),
            ),
            Field::MatchId => ("Find a match", Some("Type the match's id.")),
            Field::Chat(_) => ("Chat", None),
        };
        let mut buttons = vec![
            Button::new(if question.is_some() { "OK" } else { "Send" }, Act::Submit),
            Button::new("Cancel", Act::Back),
        ];
        if let Field::Chat(id) = field {
            let phrases = ["Good luck!", "Well played", "Good game"];
            buttons.extend(phrases.map(|phrase| {
                Button::new(
                    phrase,
                    Act::Send(parlor_protocol::Request::Chat(id, phrase.into())),
                )
            }));
        }
        Self {
            field: Some(field),
            ..Self::new(title, question, buttons)
        }
    }

    pub fn with_error(self, error: impl ToString) -> Self {
        Self {
            error: Some(error.to_string()),
            ..self
        }
    }

    /// Adds typed or pasted text, cleaned, up to the longest that any field takes.
    pub fn insert(&mut self, text: &str) {
        let room = text::MAX_CHAT.saturating_sub(self.typed.chars().count());
        self.error = text
            .chars()
            .nth(room)
            .map(|_| format!("The limit is {} characters.", text::MAX_CHAT));
        self.typed.extend(text::clean(text).chars().take(room));
    }

    pub fn key(&mut self, key: KeyCode) -> Option<Act> {
        let count = self.buttons.len().max(1);
        let labelled = |label: &str| {
            self.buttons
                .iter()
                .find(|button| button.label == label)
                .map(|button| button.act.clone())
        };
        match key {
            KeyCode::Esc => return Some(Act::Back),
            KeyCode::Enter => {
                return self
                    .buttons
                    .get(self.focus)
                    .map(|button| button.act.clone());
            }
            KeyCode::Tab | KeyCode::Right | KeyCode::Down => self.focus = (self.focus + 1) % count,
            KeyCode::BackTab | KeyCode::Left | KeyCode::Up => {
                self.focus = (self.focus + count - 1) % count
            }
            KeyCode::Char(letter) if self.field.is_some() => {
                self.insert(letter.encode_utf8(&mut [0; 4]))
            }
            KeyCode::Backspace => self.typed.truncate(
                self.typed
                    .grapheme_indices(true)
                    .next_back()
                    .map_or(0, |(at, _)| at),
            ),
            KeyCode::Char('y' | 'Y') => return labelled("Yes"),
            KeyCode::Char('n' | 'N') => return labelled("No"),
            KeyCode::Char('?' | 'q' | ' ') => return labelled("Close"),
            _ => {}
        }
        None
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        let screen = canvas.area();
        let longest = self
            .paragraphs
            .iter()
            .map(|text| width(text))
            .max()
            .unwrap_or(0);
        let inner = longest.clamp(if self.field.is_some() { 62 } else { 30 }, 74);
        // Lines that fit are kept as they are, since their spaces may line up columns.
        let fit = |text: &String| {
            if width(text) <= inner {
                vec![text.clone()]
            } else {
                wrap(text, inner as usize)
            }
        };
        let mut lines: Vec<_> = self
            .paragraphs
            .iter()
            .flat_map(fit)
            .map(|line| (line, PLAIN))
            .collect();
        lines.extend(self.error.iter().flat_map(fit).map(|line| (line, ALERT)));
        let mut area = screen.centre(
            inner + 4,
            lines.len() as i32 + 4 + i32::from(self.field.is_some()),
        );
        if matches!(self.field, Some(Field::Chat(_))) {
            area.y = screen.bottom() - area.h;
        }

        canvas.forget_hits();
        canvas.frame(area, &self.title, ACCENT);
        let body = area.inset(2, 1);
        for (row, (line, style)) in (0..).zip(&lines) {
            canvas.line(body.row(row), line, *style);
        }
        if let Some(field) = self.field {
            let pieces: Vec<&str> = self
                .typed
                .graphemes(true)
                .map(|piece| if field == Field::Password { "*" } else { piece })
                .collect();
            let shown = (0..=pieces.len())
                .map(|from| pieces[from..].concat())
                .find(|rest| width(rest) < inner - 2);
            let end = canvas.put(
                body.x,
                body.y + lines.len() as i32,
                &format!("> {}", shown.unwrap_or_default()),
                BOLD,
            );
            canvas.put(end, body.y + lines.len() as i32, " ", solid(PLAIN));
        }
        let mut place: Area = body
            .row(body.h - 1)
            .centre(self.buttons.iter().map(Button::width).sum::<i32>() - 1, 1);
        for (index, button) in self.buttons.iter().enumerate() {
            place.x = canvas.button(place.x, place.y, button, index == self.focus) + 1;
        }
    }
}
