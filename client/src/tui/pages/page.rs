//! What a page is to the app.

use std::time::Instant;

use crossterm::event::KeyCode;
use parlor_protocol::{Event, Request};

use super::{
    context::Context,
    effect::Effect,
    help,
    intent::{Intent, Intents, Message, WrongPage},
};
use crate::{
    model::News,
    tui::widgets::{Area, Canvas, Dialog, KeyHint},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scroll {
    Up,
    Down,
}

/// A component that fills the screen. It changes only its own state: it reads the rest from the
/// [`Context`], and asks for the rest through the [`Intents`].
pub trait Page {
    /// For the header.
    fn title(&self, cx: &Context) -> String;

    /// For the footer, which adds help and the way back.
    fn key_hints(&self, cx: &Context) -> Vec<KeyHint<Intent>>;

    fn draw(&self, canvas: &mut Canvas<'_, Intent>, area: Area, cx: &Context);

    fn key(&mut self, key: KeyCode, cx: &Context, out: &mut Intents);

    /// Text was pasted, and no dialog is open.
    fn paste(&mut self, _text: &str, _cx: &Context, _out: &mut Intents) {}

    fn scroll(&mut self, _scroll: Scroll, _cx: &Context, _out: &mut Intents) {}

    /// Whether `y` and `n` answer a question just now.
    fn is_asking(&self, _cx: &Context) -> bool {
        false
    }

    /// Whether leaving it would discard what the user has made there.
    fn has_unsaved_work(&self) -> bool {
        false
    }

    /// What saves its unsaved work with no server.
    fn rescue(&self) -> Option<Effect> {
        None
    }

    /// Something was clicked, and its intent is about to be carried out.
    fn clicked(&mut self, _intent: &Intent, _cx: &Context) {}

    /// One of its own messages has come back, from a key, a click or a dialog.
    fn update(
        &mut self,
        _message: Message,
        _cx: &Context,
        _out: &mut Intents,
    ) -> Result<(), WrongPage> {
        Err(WrongPage)
    }

    /// It has come into view, newly opened or by going back.
    fn enter(&mut self, _cx: &Context, _out: &mut Intents) {}

    /// It is about to be dropped.
    fn close(&mut self, _cx: &Context, _out: &mut Intents) {}

    /// A request has been answered. The model has taken the reply in, and a refusal is shown already.
    fn reply(&mut self, _request: &Request, _reply: &Event, _cx: &Context, _out: &mut Intents) {}

    /// The model has something to tell.
    fn news(&mut self, _news: &News, _cx: &Context, _out: &mut Intents) {}

    /// The model or the time may have changed.
    fn refresh(&mut self, _cx: &Context, _out: &mut Intents) {}

    /// When it next changes by itself. An idle page is never drawn again.
    fn next_change(&self, _cx: &Context) -> Option<Instant> {
        None
    }

    fn help(&self, _cx: &Context) -> Dialog<Intent> {
        help::general()
    }
}
