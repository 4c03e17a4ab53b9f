//! A match's earlier positions, and the coach's word on them.

use parlor_protocol::{self as protocol, Action, Id, Note, Value};
use parlor_words::Notation;
use serde::Serialize;

use crate::{
    view::{self, View},
    word::{Word, words},
    writer::Written,
};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ply<'a> {
    ply: u32,
    action: Option<Word<Action>>,
    position: String,
    #[cfg_attr(test, ts(as = "Vec<String>"))]
    board: Written,
    messages: Vec<Word<&'a Note>>,
    view: View,
}

/// The most bytes of a `history`, with room for the reply's other fields.
pub const HISTORY_BYTES: usize = 511 * 1024;
/// The most bytes of a `line`'s plies.
pub const LINE_BYTES: usize = 4 * 1024 * 1024;

/// The first of the plies, as many as can be written in so many bytes.
pub fn that_fit<'a>(
    plies: impl IntoIterator<Item = &'a protocol::Ply>,
    bytes: usize,
) -> Vec<Ply<'a>> {
    let mut written = 0;
    let fits = |ply: &Ply<'_>| {
        written += Written::new(ply).0.len() + ",".len();
        written <= bytes
    };
    plies.into_iter().map(Ply::from).take_while(fits).collect()
}

impl<'a> From<&'a protocol::Ply> for Ply<'a> {
    fn from(protocol::Ply { ply, view, notes }: &'a protocol::Ply) -> Self {
        Self {
            ply: *ply,
            action: view.last().map(Word),
            position: view.position(),
            board: view::board(view),
            messages: words(notes),
            view: View::new(view, notes),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Analysis {
    r#match: Id,
    rev: u32,
    ply: u32,
    turn: u8,
    value: Word<Value>,
    best: Option<Word<Action>>,
    action: Option<view::Action>,
    best_text: Option<String>,
    advantage: f32,
    /// An expedition's hint, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    text: Option<String>,
}

impl From<&protocol::Analysis> for Analysis {
    fn from(analysis: &protocol::Analysis) -> Self {
        Self {
            r#match: analysis.id,
            rev: analysis.rev,
            ply: analysis.ply,
            turn: analysis.seat.number(),
            value: Word(analysis.value),
            best: analysis.best.map(Word),
            action: analysis.best.map(view::Action::from),
            best_text: analysis.best.map(|best| Notation::default().action(best)),
            advantage: analysis.value.advantage(),
            text: parlor_words::run_hint(analysis),
        }
    }
}
