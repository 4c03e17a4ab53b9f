//! A connection that has logged in. The network's tasks make one, and the hub's parts write to it.

mod buffered;
mod connected;
mod followers;
mod frame;
mod membership;
mod peer;
mod round_trip;
#[cfg(test)]
pub mod testing;

pub use connected::{Identity, Search, Session};
pub use followers::Followers;
pub use frame::Frame;
pub use peer::{Peer, Source};
