//! The way to a server: finding it, connecting, and staying connected.

mod connection;
mod dial;
pub mod discover;
mod error;
mod incoming;
mod link;
mod resume;
mod seek;
#[cfg(test)]
mod tests;
mod tls;

pub use connection::{Connection, Greeted, Stream};
pub use dial::{Dialer, Target};
pub use error::NetError;
pub(crate) use incoming::AnyIncoming;
pub use incoming::Incoming;
pub use link::Link;
pub(crate) use seek::Seek;
pub use tls::secure;
