//! A match as a plain state machine: a command and the time go in, a decision comes out, and applying the
//! decided entry makes the change. It has no sockets, locks or timers.

mod clocks;
mod create;
mod decide;
mod log;
mod state;
#[cfg(test)]
mod tests;

pub use create::Fresh;
pub use decide::{Decision, Referee};
pub use log::{Change, Daily, Entry, Header};
pub use state::{Concession, GameRatings, Match};
