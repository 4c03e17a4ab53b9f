//! A connection that has logged in. The network's tasks make one, and the hub's parts write to it.

mod connected;
mod event;
mod followers;
mod membership;
mod outlet;
mod peer;
mod round_trip;
#[cfg(test)]
pub mod testing;

pub use connected::{Identity, Search, Session, Standing};
pub use event::SharedEvent;
pub use followers::Followers;
pub use outlet::Outlet;
pub use peer::{Peer, Source};
