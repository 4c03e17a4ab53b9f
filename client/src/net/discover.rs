//! Finds servers on the LAN by mDNS, each under the one address that is likeliest to work.

use parlor_protocol::{Address, Text};

use super::{
    destination::Remote,
    lan::{self, Listed},
};
use crate::home::Settings;

pub const NOTHING_FOUND: &str = "No server found. Check that someone has run \"parlor host\" on this network, and that \
    their firewall lets in TCP port 7847 and UDP port 5353. Or type the address on the host's screen, such as 192.168.1.20.";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Found {
    /// `None` for a server that was used before and is not announcing itself.
    pub title: Option<Text>,
    pub address: Address,
    pub tls: bool,
}

impl Found {
    fn all(servers: Vec<Listed>) -> Vec<Self> {
        let found = |Listed { title, remote }| Self {
            title,
            address: remote.address,
            tls: remote.tls,
        };
        servers.into_iter().map(found).collect()
    }

    fn listed(&self) -> Listed {
        Listed {
            title: self.title.clone(),
            remote: Remote::at(self.address.clone(), self.tls),
        }
    }

    /// Whether to use TLS. An announcement alone never turns it off.
    pub fn encrypt(&self, by_flag: bool) -> bool {
        self.listed().chosen(by_flag).tls
    }

    pub fn describe(&self) -> String {
        self.listed().describe()
    }
}

/// The servers found, then those used before.
pub fn with_recent(found: Vec<Found>, settings: &Settings) -> Vec<Found> {
    let listed = found.iter().map(Found::listed).collect();
    Found::all(lan::with_recent(listed, settings))
}

/// Listens until it is dropped.
pub struct Browser(lan::Browser);

impl Browser {
    /// `None` where multicast cannot be used.
    pub fn start() -> Option<Self> {
        lan::Browser::start().map(Self)
    }

    /// The whole list, when it next changes.
    pub async fn changed(&mut self) -> Vec<Found> {
        Found::all(self.0.changed().await)
    }
}

/// The servers that answer within a few seconds.
pub async fn search() -> Vec<Found> {
    Found::all(lan::search().await)
}
