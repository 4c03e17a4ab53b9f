//! A tournament as plain data. `store::forms` turns it into bytes.

mod arbiter;
mod featured;
mod round;
mod round_robin;
mod season;
mod standings;
mod state;
mod swiss;
#[cfg(test)]
mod tests;
mod view;

pub use featured::featured;
pub use round::{Game, Pairing, Round};
pub use season::{season_key, season_table};
pub use standings::Scoring;
pub use state::{Entrant, NextGame, Tournament};
