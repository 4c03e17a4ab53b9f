//! A tournament as plain data. `store::forms` turns it into bytes.

mod round;
mod round_robin;
mod standings;
mod state;
mod swiss;
#[cfg(test)]
mod tests;

pub use round::{Game, Pairing, Round};
pub use standings::TieBreaks;
pub use state::{Attendance, Entrant, Fixture, Tournament};
