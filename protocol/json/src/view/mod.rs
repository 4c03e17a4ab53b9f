//! A position as structured data: all that a page needs to draw it and to offer moves, without knowing the rules.

mod expedition;
mod layout;
mod morris;
mod note;
mod onitama;
mod tribe;

use std::borrow::Cow;

pub use onitama::{Card, cards};
use parlor_protocol as protocol;
use serde::Serialize;

use self::layout::Layout;
use crate::writer::Written;

/// The text board, as a list of its lines.
pub fn board(view: &protocol::View) -> Written {
    match view {
        protocol::View::Morris(scene) => Layout::of(scene.position.shape).board(&scene.position),
        protocol::View::Onitama(_) | protocol::View::Tribe(_) => Written::new(&view.board()),
    }
}

pub fn notation(action: protocol::Action) -> Cow<'static, str> {
    match action {
        protocol::Action::Morris(action) => morris::notation(action).into(),
        protocol::Action::Onitama(action) => action.to_string().into(),
        protocol::Action::Tribe(action) => action.as_str().into(),
    }
}

/// The legal actions in notation, sorted as text.
pub fn legal_text(view: &protocol::View) -> Vec<Cow<'static, str>> {
    let mut legal: Vec<_> = view.legal().into_iter().map(notation).collect();
    legal.sort_unstable();
    legal
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct View {
    #[serde(flatten)]
    position: Position,
    notes: Vec<note::Note>,
    /// The last action, as a move list has it.
    last_text: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "game", rename_all = "snake_case")]
enum Position {
    Morris(morris::View),
    Onitama(onitama::View),
    Tribe(tribe::View),
}

impl View {
    pub fn new(view: &protocol::View, notes: &[protocol::Note]) -> Self {
        let position = match view {
            protocol::View::Morris(scene) => Position::Morris(scene.into()),
            protocol::View::Onitama(scene) => Position::Onitama(scene.into()),
            protocol::View::Tribe(scene) => Position::Tribe(tribe::View::new(scene, notes)),
        };
        let last_text = view
            .last()
            .map(|last| parlor_words::Notation::default().played(last, notes));
        let notes = notes.iter().map(|&note| note.into()).collect();
        Self {
            position,
            notes,
            last_text,
        }
    }
}

/// An action's notation, as `move`, and its parts.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Action {
    Morris(morris::Action),
    Onitama(onitama::Action),
    Tribe(tribe::Action),
}

impl From<protocol::Action> for Action {
    fn from(action: protocol::Action) -> Self {
        match action {
            protocol::Action::Morris(action) => Self::Morris(action.into()),
            protocol::Action::Onitama(action) => Self::Onitama(action.into()),
            protocol::Action::Tribe(action) => Self::Tribe(action.into()),
        }
    }
}
