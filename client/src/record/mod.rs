//! Saved games: text in the manner of PGN, as Parlor exports it or as players write it.

mod replay;
mod saved;

use parlor_protocol::Record;
pub use replay::{Replay, replay};
pub(crate) use replay::{Titled, replay_all};
pub use saved::Saved;

/// The day in UTC, as `2026.12.25`.
pub fn date(unix_time: u64) -> String {
    parlor_json::record::date(unix_time)
}

/// The whole file.
pub fn write(record: &Record) -> String {
    parlor_json::record::write(record)
}
