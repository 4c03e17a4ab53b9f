//! Parlor's authoritative server, as a library: `parlor-server` runs it alone, and `parlor` embeds it.
//!
//! ```
//! use parlor_server::{Config, Policy, Server, Storage};
//!
//! let server = Server::start(Config { storage: Storage::Memory, network: None, cache: None, policy: Policy::standard()? })?;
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
pub mod cli;
mod config;
mod folders;
mod hub;
mod log;
mod matches;
mod net;
mod pool;
mod priority;
pub mod private;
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

pub use config::{Config, Flags, Network, Options, Policy, Storage};
pub use net::Listener;
pub use parlor_engine::home;
pub use reach::{Progress, Reach, Way};
pub use server::{Facts, Server, serve_simulated};
pub use signals::stop_requested;
pub use stream::Stream;

/// The name that the user logged in to this machine with, unless `USER` gives another.
pub fn login_name() -> Option<String> {
    let chosen = std::env::var("USER").ok().filter(|name| !name.is_empty());
    chosen.or_else(|| whoami::username().ok())
}

pub fn sha256(bytes: &[u8]) -> [u8; 32] {
    let mut hash = [0; 32];
    hash.copy_from_slice(ring::digest::digest(&ring::digest::SHA256, bytes).as_ref());
    hash
}
