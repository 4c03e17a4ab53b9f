//! The page and `/api`. HTTP is served on the entrance's thread. A WebSocket is a session of the hub's, so it meets
//! the same password, bans, limits and heartbeat as a terminal.

mod api;
mod files;
mod http;
mod lines;
mod options;
mod routes;
mod site;
mod socket;
mod visitor;

pub use api::{serve as serve_api, turn_away};
pub use http::{Upgrade, serve as serve_http};
pub use options::WebOptions;
pub use site::Site;
