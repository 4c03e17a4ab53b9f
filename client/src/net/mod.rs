//! The way to a server: finding it, connecting, and staying connected.

mod caller;
mod connection;
mod destination;
mod error;
pub(crate) mod lan;
mod link;
mod locate;
mod race;
mod resume;
#[cfg(test)]
mod tests;
mod tls;
mod web;

pub use caller::Caller;
pub use connection::{Connection, Greeted, Stream};
pub use destination::{Destination, Remote};
pub use error::NetError;
pub use link::{Incoming, Link};
pub use tls::secure;
