//! One match in memory: its state, who is in it, and telling them.

mod audience;
mod held_chat;
mod live;
mod profiles;
mod spectators;

pub use live::{Context, Room};
pub use spectators::Crowds;
