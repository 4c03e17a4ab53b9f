//! The page and `/api`, on a thread of their own, so that HTTP and JSON never hold up a game.
//!
//! To the hub a WebSocket is one more remote client of the wire, whose frames travel through memory. That is why
//! it meets the same password, bans, limits and heartbeat as a terminal.

mod alert;
mod api;
mod bell;
mod decoder;
mod duplex;
mod files;
mod http;
mod hub_link;
mod options;
mod routes;
mod site;
mod socket;
mod thread;
mod visitor;

pub use options::WebOptions;
pub use site::Site;
pub use thread::{Visit, Web};
