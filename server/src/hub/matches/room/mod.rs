//! One match in memory. `state` holds it, `presence` follows who is in it, and `publish` tells them.

mod audience;
mod chat_log;
mod job;
mod player_info;
mod presence;
mod publish;
mod spectators;
mod state;
#[cfg(test)]
mod tests;

pub use spectators::Crowds;
pub use state::{Context, Room};
