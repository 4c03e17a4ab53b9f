//! Everything that connections share, in a folder for each subject. Each piece of state belongs to one part,
//! `start` hands each part the others that it uses, and [`Hub`] routes a request to it.
//!
//! It lives on one thread, so a move goes from one socket to another with no lock and no hop between
//! threads. Tasks give way only at an `await`, and no `RefCell` is borrowed across one.

mod ids;
mod lobby;
mod matches;
mod people;
mod router;
mod start;
mod status;
mod study;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod time;
mod tournaments;

pub use people::Order;
pub use router::Hub;
pub use status::{HEALTH_PATIENCE, Status};
