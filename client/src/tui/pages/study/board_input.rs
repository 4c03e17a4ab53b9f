//! The keys that every page of study has: those of its board, and Tab among its buttons.

use crossterm::event::KeyCode;
use parlor_protocol::{Action, View};

use crate::tui::{
    boards::{KeyUse, MoveChooser, PickResult, Spot},
    pages::{
        context::Context,
        intent::{Intent, Intents},
    },
    widgets::{Button, tabbed},
};

/// How many picks are kept while a move waits for its answer.
const TYPE_AHEAD: usize = 64;

pub struct BoardInput {
    pub chooser: MoveChooser,
    /// The button that Enter presses.
    pub focus: Option<Intent>,
    /// While a move is on its way: the picks that came after it, so that fast typing loses nothing.
    type_ahead: Option<Vec<Spot>>,
}

impl BoardInput {
    pub fn new(cx: &Context) -> Self {
        Self {
            chooser: MoveChooser::new(cx.naming()),
            focus: None,
            type_ahead: None,
        }
    }

    pub fn has_cursor(&self, view: &View) -> bool {
        self.chooser.marks(view).cursor.is_some()
    }

    /// Returns the spot that the key names, if it does.
    pub fn key(
        &mut self,
        key: KeyCode,
        view: &View,
        buttons: &[Button<Intent>],
        out: &mut Intents,
    ) -> Option<Spot> {
        let enabled = buttons.iter().filter(|button| button.enabled);
        let pressable: Vec<&Intent> = enabled.map(|button| &button.target).collect();
        let focus = pressable
            .iter()
            .position(|&it| Some(it) == self.focus.as_ref());
        let is_busy = focus.is_some() || self.chooser.has_selection() || self.has_cursor(view);
        match (key, focus) {
            (KeyCode::Enter | KeyCode::Char(' '), Some(focus)) => {
                out.push(pressable[focus].clone())
            }
            (KeyCode::Esc, _) if is_busy => {
                self.clicked();
                self.chooser.clear();
            }
            (KeyCode::Esc, _) => out.push(Intent::Back),
            (KeyCode::Tab | KeyCode::BackTab, _) => {
                self.focus = tabbed(&pressable, focus, key).copied().cloned()
            }
            _ => {
                self.focus = None;
                match self.chooser.key(view, key) {
                    KeyUse::Picks(spot) => return Some(spot),
                    KeyUse::Unused if key == KeyCode::Char('q') => out.push(Intent::Back),
                    KeyUse::Used | KeyUse::Unused => {}
                }
            }
        }
        None
    }

    pub fn clicked(&mut self) {
        self.chooser.hide_cursor();
        self.focus = None;
    }

    /// Returns the action that the pick completes, if it does.
    pub fn pick(&mut self, view: &View, spot: Spot, out: &mut Intents) -> Option<Action> {
        if let Some(waiting) = &mut self.type_ahead {
            waiting.extend((waiting.len() < TYPE_AHEAD).then_some(spot));
            return None;
        }
        match self.chooser.pick(view, spot) {
            PickResult::Move(action) => return Some(action),
            PickResult::Refused(_) if view.legal().is_empty() => out.warn("The game is over."),
            PickResult::Refused(why) => out.warn(why),
            PickResult::Partial => {}
        }
        None
    }

    /// Keeps picks back until [`resume`](Self::resume).
    pub fn pause(&mut self) {
        self.type_ahead.get_or_insert_default();
    }

    pub fn is_paused(&self) -> bool {
        self.type_ahead.is_some()
    }

    /// Returns the picks that were kept back.
    pub fn resume(&mut self) -> Vec<Spot> {
        self.type_ahead.take().unwrap_or_default()
    }
}
