//! Sockets: listening, the limits on connections, and each connection's task.

mod addresses;
mod announce;
mod bind;
mod budgets;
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
mod wire;

pub use addresses::{own_addresses, own_networks};
pub use announce::Announcement;
pub use bind::{bind, bind_everywhere};
pub use budgets::Budgets;
pub use close::{LINGER, close};
pub use connection::{Ending, Incoming, Inlet, converse};
pub use entrance::Entrance;
pub use handshake::PublicLinks;
pub use listener::{Listener, accept_retrying, accept_wire};
pub use proxies::Proxies;
pub use slots::Slots;
pub use tls::{Certificates, Credentials, provider};
pub use transport::Transport;
pub use wire::serve_wire;
