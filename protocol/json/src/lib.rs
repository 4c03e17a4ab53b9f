//! Parlor's commands and events as JSON, which `parlor pipe` and the server's WebSocket share, and the texts that
//! every client hands out: the exported game, the rules, and QR codes. `docs/json.md` describes the JSON.
//!
//! ```
//! use parlor_json::Conversation;
//! use parlor_protocol::Request;
//!
//! let mut conversation = Conversation::new("ada".parse()?);
//! assert_eq!(conversation.read(r#"{"cmd":"ping","id":7,"loud":true}"#), None);
//! let reply = r#"{"event":"ok","reply":true,"id":7,"ignored":["loud"]}"#;
//! assert_eq!(conversation.next_ready().as_deref(), Some(reply));
//! assert_eq!(conversation.read(r#"{"cmd":"tv"}"#), Some(Request::Tv.into()));
//! # Ok::<(), parlor_protocol::ParseError>(())
//! ```

#![warn(missing_docs)]

mod cache;
mod command;
mod conversation;
mod event;
mod fields;
mod known;
pub mod lessons;
mod line;
mod login;
pub mod qr;
pub mod record;
pub mod rules;
mod state;
mod tournament_file;
mod tracker;
mod version;
mod view;
mod word;
mod writer;

pub use cache::StateCache;
pub use conversation::Conversation;
pub use known::{Known, Matches};
pub use line::{disconnected_line, error_line, reconnected_line, welcome_line};
pub use login::Login;
pub use tournament_file::TournamentFile;
pub use tracker::Tracker;
