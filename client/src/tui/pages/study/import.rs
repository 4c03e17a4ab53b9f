//! Takes a position or a game from elsewhere, pasted or typed.

use crossterm::event::KeyCode;
use parlor_protocol::{
    Event, Invitation, Request, StudyRequest, Variant,
    study::{MAX_TEXT, Source},
};

use crate::tui::{
    pages::{
        context::Context,
        intent::{Intent, Intents},
        page::Page,
        route::{Opening, Route},
    },
    widgets::{Area, Canvas, KeyHint, solid, width},
};

const INVITATION: &str = "Paste or type a position or a game: a list such as 1. d6 f4 2. d2 b4, a file's text from \
    Parlor, Sanmill or PlayOK, a position as Parlor or Sanmill writes it, or a link to a position or to a study on this server.";

pub struct Import {
    /// What is played, if the text does not tell.
    variant: Option<Variant>,
    text: String,
    /// Whether the user has typed here, and not only pasted.
    is_edited: bool,
    fault: Option<String>,
}

impl Import {
    pub fn new(variant: Option<Variant>, text: String) -> Self {
        let fault = None;
        Self {
            variant,
            text,
            is_edited: false,
            fault,
        }
    }

    fn submit(&mut self, out: &mut Intents) {
        self.text = self.text.replace("\r\n", "\n").replace('\r', "\n");
        if self.text.len() > MAX_TEXT {
            self.text.clear();
            self.fault = Some(format!(
                "a pasted game has at most {MAX_TEXT} bytes; parlor replay opens larger files"
            ));
        }
        out.push(self.open());
    }

    /// The page shows a refusal itself.
    fn open(&self) -> Intent {
        if self.text.trim().is_empty() {
            return Intent::All(Vec::new());
        }
        let (variant, text) = (self.variant, self.text.clone());
        let linked = text
            .parse::<Invitation>()
            .ok()
            .and_then(|link| link.landing.studied());
        Intent::Quietly(StudyRequest::Open(linked.unwrap_or(Source::Text { variant, text })).into())
    }
}

impl Page for Import {
    fn title(&self, _cx: &Context) -> String {
        "Paste a game".into()
    }

    fn key_hints(&self, _cx: &Context) -> Vec<KeyHint<Intent>> {
        vec![KeyHint::clickable("Enter", "open", self.open())]
    }

    fn draw(&self, canvas: &mut Canvas<'_, Intent>, area: Area, cx: &Context) {
        let theme = &cx.theme;
        let area = area.centre(area.w.min(100) - 4, area.h - 2);
        canvas.paragraph(area.with_height(3), INVITATION, theme.plain);
        let frame = area.below(3).with_height(area.h - 6);
        canvas.frame(frame, "", theme.faint);
        let inside = frame.inset(2, 1);
        let lines: Vec<&str> = self.text.split('\n').collect();
        let hidden = lines.len().saturating_sub(inside.h.max(0) as usize);
        for (row, (number, text)) in (0..).zip((1..).zip(&lines).skip(hidden)) {
            let line = inside.row(row);
            let x = canvas.put(line.x, line.y, &format!("{number:>3} "), theme.faint);
            // A long line shows its end, which is where the typing goes on.
            let cut = text
                .chars()
                .rev()
                .take((line.right() - x - 1).max(0) as usize)
                .count();
            let shown: String = text.chars().skip(text.chars().count() - cut).collect();
            canvas.line(line.right_of(x), &shown, theme.plain);
            if number == lines.len() {
                canvas.put(
                    (x + width(&shown)).min(line.right()),
                    line.y,
                    " ",
                    solid(theme.plain),
                );
            }
        }
        if let Some(fault) = &self.fault {
            canvas.paragraph(
                area.below(area.h - 3),
                &format!("Sorry, {fault}."),
                theme.alert,
            );
        }
    }

    fn key(&mut self, key: KeyCode, _cx: &Context, out: &mut Intents) {
        self.is_edited |= matches!(key, KeyCode::Backspace | KeyCode::Char(_));
        match key {
            KeyCode::Esc => out.push(Intent::Back),
            KeyCode::Enter => self.submit(out),
            KeyCode::Backspace => drop(self.text.pop()),
            KeyCode::Char(letter) if self.text.len() < MAX_TEXT => self.text.push(letter),
            _ => {}
        }
    }

    fn has_unsaved_work(&self) -> bool {
        self.is_edited && !self.text.trim().is_empty()
    }

    fn paste(&mut self, text: &str, _cx: &Context, out: &mut Intents) {
        self.text = text.into();
        self.submit(out);
    }

    fn enter(&mut self, _cx: &Context, out: &mut Intents) {
        self.submit(out);
    }

    fn reply(&mut self, request: &Request, reply: &Event, _cx: &Context, out: &mut Intents) {
        let Request::Study(StudyRequest::Open(source)) = request else {
            return;
        };
        if let Event::Error(refusal) = reply {
            self.fault = Some(refusal.to_string());
        } else {
            out.push(Route::Analysis(Opening::new(source.clone(), 0)));
        }
    }
}
