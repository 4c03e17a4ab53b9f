//! How friends reach a server: at its own addresses, through its router, or through a tunnel.

mod bore;
mod flags;
mod gateway;
mod mapping;
mod router;
mod state;
mod tunnel;
mod ways;

pub use flags::{InternetFlags, Way};
pub use state::{Certificate, Progress, Reach, update};
pub use ways::{NEEDS_TLS, WaysIn};
