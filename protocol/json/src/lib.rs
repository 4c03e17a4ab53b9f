//! Parlor's commands and events as JSON, which `parlor pipe` and the server's WebSocket share.
//! `docs/json.md` describes them.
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
mod line;
mod login;
mod state;
mod tracker;
#[cfg(test)]
mod typescript;
mod view;
mod word;
mod writer;

pub use conversation::{Answer, Common, Conversation, Deferred};
pub use line::{disconnected_line, error_line, reconnected_line, turn_line, welcome_line};
pub use login::Login;
