//! The page, `/api` and the start of `/wire`. HTTP is served on the entrance's thread. A WebSocket is a session of the hub's, so it meets
//! the same password, bans, limits and heartbeat as a terminal.

mod api;
mod cookie;
mod files;
mod flags;
mod host;
mod http;
mod lines;
mod routes;
mod site;
mod socket;
mod visitor;

pub use api::{Links, serve as serve_api, turn_away};
pub use flags::{WebFlags, network};
pub use http::{Upgrade, serve as serve_http};
pub use site::Site;
