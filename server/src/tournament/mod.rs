//! A tournament as plain data. `store::forms` turns it into bytes.

mod arbiter;
mod round;
mod round_robin;
mod standings;
mod state;
mod swiss;
#[cfg(test)]
mod tests;
mod view;

pub use round::{Game, Pairing, Round};
pub use standings::Scoring;
pub use state::{Entrant, NextGame, Tournament};
