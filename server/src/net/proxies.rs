use std::sync::Arc;

use ipnet::IpNet;

use crate::session::Peer;

/// The reverse proxies whose word on a visitor's address is believed.
#[derive(Debug, Clone, Default)]
pub struct Proxies(Arc<[IpNet]>);

impl Proxies {
    pub fn new(networks: Vec<IpNet>) -> Self {
        Self(networks.into())
    }

    pub fn contains(&self, peer: Peer) -> bool {
        match peer {
            Peer::Owner | Peer::Tunnel => false,
            Peer::Remote(address) => self.0.iter().any(|network| network.contains(&address)),
        }
    }
}
