//! Exported games: text in the manner of PGN, with tags and then one action a line.

mod read;
mod replay;
mod start;
mod tags;

use parlor_protocol::Record;
pub use read::Saved;
pub use replay::{Replay, replay};

/// The day in UTC, as `2026.12.25`.
pub fn date(unix_time: u64) -> String {
    parlor_json::record::date(unix_time)
}

/// The whole file.
pub fn write(record: &Record) -> String {
    parlor_json::record::write(record)
}
