//! Sockets: listening, the limits on connections, and each connection's task.

mod accept;
mod addresses;
mod announce;
mod bind;
mod close;
mod connection;
mod entrance;
mod handshake;
mod inbox;
mod listener;
mod proxies;
mod slots;
mod socket;
mod tls;
mod transport;

pub use accept::{accept, accept_wire};
pub use addresses::own_addresses;
pub use announce::Announcement;
pub use bind::bind;
pub use close::{LINGER, close};
pub use connection::serve;
pub use entrance::Entrance;
pub use inbox::Ending;
pub use listener::Listener;
pub use proxies::Proxies;
pub use slots::{Slot, Slots};
pub use tls::{BrowserCertificate, Credentials};
pub use transport::Transport;
