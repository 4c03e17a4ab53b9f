//! Puzzles: positions with a proven win in 2 to 6 of the player's own turns, and one way to start it.
//!
//! A puzzle is its position and nothing more, so an attempt needs no state but the position reached.
//! All work here is counted in positions and uses no ending table that may or may not be there. A seed
//! therefore gives the same puzzle on every machine, and of a [`Budget`](crate::Budget) only `cancel` is
//! heeded.

mod check;
mod make;
mod prover;

pub use check::{Answer, PuzzleError};
pub use make::Puzzle;
