//! A match: the board, the status line under it, and the panel on its right.

mod buttons;
mod chat;
mod ending;
mod evaluation;
mod invitation;
mod message;
mod move_list;
mod mover;
mod page;
mod panel;
mod players;
mod state;
mod status;

#[cfg(test)]
pub use message::Message;
pub use page::MatchPage;
