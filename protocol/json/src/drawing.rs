//! The fields of a `state` that follow from its position alone. They are most of it, and the same for every reader.

use parlor_protocol::{Note, View};

use crate::{
    view,
    word::Word,
    writer::{List, append_fields},
};

/// Three runs of fields, between which a `state` has others.
#[derive(Default)]
pub struct Drawing {
    text: Vec<u8>,
    actions_start: usize,
    view_start: usize,
}

impl Drawing {
    pub fn new(view: &View, notes: &[Note]) -> Self {
        Self::default().redraw(view, notes)
    }

    /// Another drawing in the same memory.
    pub fn redraw(self, view: &View, notes: &[Note]) -> Self {
        let mut text = self.text;
        text.clear();
        append_fields!(&mut text, {
            "position": view.position(),
            "board": view::board(view),
        });
        let actions_start = text.len();
        append_fields!(&mut text, {
            "legal": view::legal_text(view),
            "last": view.last().map(view::notation),
            "messages": List(notes.iter().map(Word)),
        });
        let view_start = text.len();
        append_fields!(&mut text, {
            "view": view::View::new(view, notes),
        });
        Self {
            text,
            actions_start,
            view_start,
        }
    }

    /// `position` and `board`
    pub fn position(&self) -> &[u8] {
        &self.text[..self.actions_start]
    }

    /// `legal`, `last` and `messages`
    pub fn actions(&self) -> &[u8] {
        &self.text[self.actions_start..self.view_start]
    }

    /// `view`
    pub fn view(&self) -> &[u8] {
        &self.text[self.view_start..]
    }
}
