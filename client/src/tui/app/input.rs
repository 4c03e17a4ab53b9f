//! Keys, clicks and pastes: which of the dialog, the page and the app itself gets each.

use std::mem;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseEvent};

use super::{App, Click, chrome, dialogs, interruption::Interruption, mouse::Gesture};
use crate::tui::{
    pages::{Effect, Intent, Scroll},
    widgets::{Answer, Hits},
};

impl App {
    /// Takes an event, with the hits of the picture in view. Returns whether to draw again.
    pub fn input(&mut self, event: Event, hits: &Hits<Click>) -> bool {
        match (event, &mut self.dialog) {
            // Windows reports releases too.
            (Event::Key(key), _) if key.kind == KeyEventKind::Release => return false,
            (Event::Key(key), _) => self.key(key),
            (Event::Mouse(mouse), _) => return self.mouse(mouse, hits),
            (Event::Paste(text), Some(dialog)) => dialog.paste(&text),
            (Event::Paste(text), None) => {
                self.toast = None;
                self.with_page(|page, cx, out| page.paste(&text, cx, out));
            }
            (Event::Resize(..), _) => {}
            (focus @ (Event::FocusGained | Event::FocusLost), _) => {
                self.is_focused = focus == Event::FocusGained;
                return false;
            }
        }
        true
    }

    fn key(&mut self, key: KeyEvent) {
        let was_quitting = mem::take(&mut self.is_quitting);
        let is_asking = match &self.dialog {
            Some(dialog) => dialog.is_yes_or_no(),
            None => self.history.page().is_asking(&self.context),
        };
        if self
            .typed_answer
            .swallows(key.code, is_asking, self.context.now)
        {
            return;
        }
        // Windows reports AltGr, which types letters, as Ctrl and Alt together.
        let held = key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
        let is_control = held == KeyModifiers::CONTROL;
        // An answer asks for the change that follows it.
        if is_asking || is_control {
            self.interruption = Interruption::default();
        } else if self.interruption.swallows(key.code, self.context.now) {
            return self.tell("The screen changed as you typed. Pause, and keys count again.");
        }
        self.toast = None;
        let next_game = chrome::next_game(self.route(), &self.context).map(Intent::from);
        match (key.code, &mut self.dialog) {
            // Some terminals send this byte, 0x08, for Backspace.
            (KeyCode::Char('h'), _) if is_control => self.key(KeyCode::Backspace.into()),
            (KeyCode::Char('z'), _) if is_control => self.effects.push(Effect::Suspend),
            // The second in a row needs no answer.
            (KeyCode::Char('c'), Some(_)) if is_control && was_quitting => {
                self.effects.push(Effect::Quit)
            }
            (KeyCode::Char('c'), _) if is_control => {
                self.is_quitting = true;
                let quit = Effect::Quit.minding_guests();
                match self.history.has_unsaved_work() {
                    true => self.dialog = Some(dialogs::unsaved("Quit", quit.into())),
                    false => self.effects.push(quit),
                }
            }
            (_, Some(dialog)) => {
                let answer = dialog.key(key);
                self.answer(answer);
            }
            (_, None) if is_control => {}
            (KeyCode::Char(_), None) if held == KeyModifiers::ALT => {}
            (KeyCode::Char('?') | KeyCode::F(1), None) => self.perform(Intent::Help),
            (KeyCode::Char('>'), None) if next_game.is_some() => {
                self.perform(Intent::All(Vec::from_iter(next_game)))
            }
            (code, None) => self.with_page(|page, cx, out| page.key(code, cx, out)),
        }
    }

    fn mouse(&mut self, event: MouseEvent, hits: &Hits<Click>) -> bool {
        match self.mouse.read(event, hits) {
            Gesture::Click(click) => self.click(&click),
            Gesture::Scroll(scroll) => self.scroll(scroll),
            Gesture::Moved => {}
            Gesture::Nothing => return false,
        }
        true
    }

    fn click(&mut self, click: &Click) {
        self.is_quitting = false;
        self.interruption = Interruption::default();
        self.toast = None;
        match click {
            Click::Intent(intent) => {
                self.history.page_mut().clicked(intent, &self.context);
                self.perform(intent.clone());
            }
            Click::DialogButton(button) => {
                let answer = self
                    .dialog
                    .as_mut()
                    .and_then(|dialog| dialog.press(*button));
                self.answer(answer);
            }
        }
    }

    fn scroll(&mut self, scroll: Scroll) {
        if self.dialog.is_none() {
            self.toast = None;
            self.with_page(|page, cx, out| page.scroll(scroll, cx, out));
        }
    }

    /// Closes the dialog, if it has been answered.
    fn answer(&mut self, answer: Option<Answer<Intent>>) {
        let Some(answer) = answer else { return };
        self.dialog = None;
        match answer {
            Answer::Cancelled => self.effects.push(Effect::Dismissed),
            Answer::Given(intent) => self.perform(intent),
        }
    }
}
