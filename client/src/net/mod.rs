//! The way to a server: finding it, connecting, and staying connected.

mod caller;
mod connection;
mod destination;
mod dial;
pub mod discover;
mod error;
mod incoming;
pub(crate) mod lan;
mod link;
mod locate;
mod race;
mod resume;
mod seek;
#[cfg(test)]
mod tests;
mod tls;

pub(crate) use caller::Caller;
pub use connection::{Connection, Greeted, Stream};
pub(crate) use destination::{Destination, Remote};
pub use dial::{Dialer, Target};
pub use error::NetError;
pub(crate) use incoming::AnyIncoming;
pub use incoming::Incoming;
pub use link::Link;
pub(crate) use seek::Seek;
pub use tls::secure;
