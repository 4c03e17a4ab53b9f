//! Everything that connections share: matches, people, the lobby and tournaments. Each piece of state belongs
//! to one part, and [`Hub`] routes a request to it. `docs/architecture.md` has a map.
//!
//! It lives on one thread, so a move goes from one socket to another with no lock and no hop between
//! threads. Tasks give way only at an `await`, and no `RefCell` is borrowed across one.

mod admin;
mod admission;
mod attendance;
mod chat;
mod coach;
mod commands;
mod computer;
mod contests;
mod devices;
mod draft;
mod guesses;
mod ids;
mod listings;
mod lobby;
mod matchmaking;
mod moderation;
mod order;
mod people;
mod quotas;
mod ratings;
mod records;
mod rights;
mod room;
mod rooms;
mod router;
mod runner;
mod seeks;
mod services;
mod standing;
mod study;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod time;
mod tournaments;
mod tries;
mod watchdog;

pub use order::Order;
pub use router::Hub;
