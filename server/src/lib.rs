//! Parlor's authoritative server, as a library: `parlor-server` runs it alone, and `parlor` embeds it.
//!
//! ```
//! use parlor_server::{Config, Server, Storage};
//!
//! let server = Server::start(Config::offline(Storage::Memory, None)?)?;
//! let stream = server.connect(); // speaks the wire protocol
//! assert!(server.facts.address.is_none());
//! # Ok::<(), anyhow::Error>(())
//! ```

#![cfg_attr(
    not(unix),
    allow(
        dead_code,
        reason = "only Unix has the socket that brings the owner's orders"
    )
)]

mod admin;
mod backups;
mod certificate;
pub mod cli;
mod config;
mod folders;
mod https;
mod hub;
mod log;
mod matches;
mod monitor;
mod net;
mod pool;
mod priority;
mod push;
mod rate;
mod rating;
mod reach;
mod server;
mod session;
mod signals;
mod store;
mod stream;
mod task;
mod tournament;
mod web;
mod worker;

pub use config::{Config, Flags, Network, Policy, Storage};
pub use net::Listener;
use parlor_system::{home, login_name, private, sha256};
pub use reach::{Progress, Reach, Way};
pub use server::{Facts, Server, serve_simulated};
pub use signals::stop_requested;
pub use stream::Stream;
