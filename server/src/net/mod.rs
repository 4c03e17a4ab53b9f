//! Sockets: listening, the limits on connections, and each connection's task.

mod accept;
mod announce;
mod bind;
mod connection;
mod handshake;
mod inbox;
mod slots;
mod socket;
mod stream;
mod tls;

pub use accept::accept;
pub use announce::Announcement;
pub use bind::bind;
pub use connection::serve;
pub use slots::Slots;
pub use stream::{Listener, Stream};
pub use tls::Credentials;
