//! Parlor's commands and events as JSON, which `parlor pipe` and the server's WebSocket share, and the texts that
//! every client hands out: the exported game, the rules, and QR codes. `docs/json.md` describes the JSON.
//!
//! ```
//! use parlor_json::Conversation;
//! use parlor_protocol::LobbyRequest;
//!
//! let mut conversation = Conversation::new("ada".parse()?);
//! assert_eq!(conversation.read(r#"{"cmd":"ping","id":7,"loud":true}"#), None);
//! let reply = r#"{"event":"ok","reply":true,"id":7,"ignored":["loud"]}"#;
//! assert_eq!(conversation.next_ready().map(|it| it.line()).as_deref(), Some(reply));
//! assert_eq!(conversation.read(r#"{"cmd":"tv"}"#), Some(LobbyRequest::Tv.into()));
//! # Ok::<(), parlor_protocol::ParseError>(())
//! ```

#![warn(missing_docs)]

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
mod state;
mod tournament_file;
mod tracker;
mod view;
mod word;
mod writer;

pub use conversation::{Answer, Common, Conversation, Deferred};
pub use line::{disconnected_line, error_line, reconnected_line, welcome_line};
pub use login::Login;
pub use tournament_file::TournamentFile;
