//! The matches in memory. [`Runner`] takes each change through commit, apply and publish, and the other parts
//! answer requests with its help.

mod attendance;
mod chat;
mod coach;
mod commands;
mod commentary;
mod computer;
mod daily;
pub mod deadlines;
mod draft;
mod effects;
mod fair_play;
mod invitations;
mod matchmaking;
pub mod own_games;
mod quotas;
mod room;
mod rooms;
mod runner;
pub mod watchdog;

pub use attendance::Attendance;
pub use chat::Chat;
pub use coach::Coach;
pub use commands::Commands;
pub use daily::Tries;
pub use draft::Draft;
pub use fair_play::Inquiry;
pub use invitations::Invitations;
pub use matchmaking::Matchmaking;
pub use quotas::Quotas;
pub use room::{Context, Crowds, Room};
pub use rooms::Rooms;
pub use runner::Runner;
