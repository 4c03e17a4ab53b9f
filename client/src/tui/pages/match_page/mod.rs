//! A match: the board, the status line under it, and the panel on its right.

mod buttons;
mod chat;
mod commentary;
mod ending;
mod evaluation;
mod event;
mod invitation;

mod move_input;
mod move_list;
mod page;
mod panel;
mod players;
mod run;
mod state;
mod status;

pub use page::{MatchMessage, MatchPage};
