//! A page that is a menu and nothing more.

use std::time::Instant;

use crossterm::event::KeyCode;
use parlor_protocol::{Event, Request};

use super::{
    context::Context,
    intent::{Intent, Intents, Message, WrongPage},
    page::{Page, Scroll},
};
use crate::tui::widgets::{Area, Canvas, Focus, KeyHint, Menu};

/// The rows of a [`MenuPage`]. The hooks are those of [`Page`].
pub trait MenuContent {
    fn title(&self, cx: &Context) -> String;

    fn menu(&self, cx: &Context) -> Menu<Intent>;

    /// What `q` does.
    fn quit(&self) -> Intent {
        Intent::Back
    }

    /// Draws at the top of the last column, and returns the rows used.
    fn draw_above(&self, _canvas: &mut Canvas<'_, Intent>, _room: Area, _cx: &Context) -> i32 {
        0
    }

    /// Draws in the room that is left under the last column. What can be clicked here needs a row too, for the keyboard.
    fn draw_below(&self, _canvas: &mut Canvas<'_, Intent>, _room: Area, _cx: &Context) {}

    fn update(
        &mut self,
        _message: Message,
        _cx: &Context,
        _out: &mut Intents,
    ) -> Result<(), WrongPage> {
        Err(WrongPage)
    }

    fn enter(&mut self, _cx: &Context, _out: &mut Intents) {}

    fn close(&mut self, _cx: &Context, _out: &mut Intents) {}

    fn reply(&mut self, _request: &Request, _reply: &Event, _cx: &Context, _out: &mut Intents) {}

    fn refresh(&mut self, _cx: &Context, _out: &mut Intents) {}

    fn next_change(&self, _cx: &Context) -> Option<Instant> {
        None
    }
}

/// Gives some content a focus, the keys that move it, and a picture.
pub struct MenuPage<C> {
    content: C,
    focus: Focus<Intent>,
}

impl<C: MenuContent + 'static> MenuPage<C> {
    pub fn boxed(content: C) -> Box<dyn Page> {
        let focus = Focus::default();
        Box::new(Self { content, focus })
    }
}

impl<C: MenuContent> Page for MenuPage<C> {
    fn title(&self, cx: &Context) -> String {
        self.content.title(cx)
    }

    fn key_hints(&self, _cx: &Context) -> Vec<KeyHint<Intent>> {
        vec![
            KeyHint::new("↑↓←→", "move"),
            KeyHint::new("Enter", "choose"),
        ]
    }

    fn draw(&self, canvas: &mut Canvas<'_, Intent>, area: Area, cx: &Context) {
        let menu = self.content.menu(cx);
        let above =
            |canvas: &mut Canvas<'_, Intent>, room| self.content.draw_above(canvas, room, cx);
        let room = menu.draw_under(canvas, area, &self.focus, above);
        self.content.draw_below(canvas, room, cx);
    }

    fn key(&mut self, key: KeyCode, cx: &Context, out: &mut Intents) {
        let intent = match key {
            KeyCode::Char('q' | 'Q') => Some(self.content.quit()),
            KeyCode::Esc | KeyCode::Backspace => Some(Intent::Back),
            _ => self.content.menu(cx).key(&mut self.focus, key),
        };
        if let Some(intent) = intent {
            out.push(intent);
        }
    }

    fn scroll(&mut self, scroll: Scroll, cx: &Context, out: &mut Intents) {
        let key = match scroll {
            Scroll::Up => KeyCode::Up,
            Scroll::Down => KeyCode::Down,
        };
        self.key(key, cx, out);
    }

    fn clicked(&mut self, intent: &Intent, cx: &Context) {
        self.content.menu(cx).click(&mut self.focus, intent);
    }

    fn update(
        &mut self,
        message: Message,
        cx: &Context,
        out: &mut Intents,
    ) -> Result<(), WrongPage> {
        self.content.update(message, cx, out)
    }

    fn enter(&mut self, cx: &Context, out: &mut Intents) {
        self.content.enter(cx, out);
    }

    fn close(&mut self, cx: &Context, out: &mut Intents) {
        self.content.close(cx, out);
    }

    fn reply(&mut self, request: &Request, reply: &Event, cx: &Context, out: &mut Intents) {
        self.content.reply(request, reply, cx, out);
    }

    fn refresh(&mut self, cx: &Context, out: &mut Intents) {
        self.content.refresh(cx, out);
    }

    fn next_change(&self, cx: &Context) -> Option<Instant> {
        self.content.next_change(cx)
    }
}
