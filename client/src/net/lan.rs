//! Finds servers on the LAN by mDNS.

use std::{
    collections::BTreeMap,
    net::{IpAddr, SocketAddr, SocketAddrV6},
    time::Duration,
};

use if_addrs::{IfAddr, Interface};
use mdns_sd::{IfKind, Receiver, ResolvedService, ScopedIp, ServiceDaemon, ServiceEvent};
use parlor_protocol::{SERVICE_TYPE, Text};
use tokio::time::{Instant, timeout_at};

use super::destination::{Remote, Trust};
use crate::home::Settings;

pub const NOTHING_FOUND: &str = "No server found. Check that someone has run \"parlor host\" on this network, and that \
    their firewall lets in TCP port 7847 and UDP port 5353. Or type the address on the host's screen, such as 192.168.1.20.";

/// How long a one-off search waits for a first answer, and after that for more.
const FIRST_ANSWER: Duration = Duration::from_millis(1500);
const MORE_ANSWERS: Duration = Duration::from_millis(700);
const MOST_SERVERS: usize = 100;
const MOST_RECENT: usize = 8;
const MOST_ADDRESSES: usize = 16;

/// A server that the user can choose.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Listed {
    /// `None` for a server that was used before and is not announcing itself.
    pub title: Option<Text>,
    pub remote: Remote,
}

impl Listed {
    /// `None` if it announces no address.
    fn announced(service: &ResolvedService) -> Option<Self> {
        let ours = if_addrs::get_if_addrs().unwrap_or_default();
        let sockets = service.addresses.iter().map(|ip| socket(ip, service.port));
        let mut sockets: Vec<SocketAddr> = sockets.collect();
        sockets.sort_by_key(|socket| rank(socket.ip(), &ours));
        sockets.truncate(MOST_ADDRESSES);

        let fact = |name| service.get_property_val_str(name);
        let title: String = fact("title")
            .unwrap_or("a parlor")
            .chars()
            .take(40)
            .collect();
        let fingerprint = fact("fingerprint").and_then(|digits| digits.parse().ok());
        let first = Remote::at((*sockets.first()?).into(), fact("tls") != Some("0"));
        Some(Self {
            title: Some(title.into()),
            remote: Remote {
                others: sockets,
                trust: fingerprint.map_or(Trust::Any, Trust::Exactly),
                ..first
            },
        })
    }

    /// The way there. Anyone can send an announcement, so only the user's own choice turns TLS off: the flag now, or
    /// the flag when the server was last used.
    pub fn chosen(&self, tls_by_flag: bool) -> Remote {
        Remote {
            tls: tls_by_flag && (self.title.is_some() || self.remote.tls),
            ..self.remote.clone()
        }
    }

    pub fn describe(&self) -> String {
        let title = self.title.as_ref().map_or("used before", Text::as_str);
        let flag = if self.remote.tls { "" } else { " (--no-tls)" };
        format!("{}  {title}{flag}", self.remote.address.short())
    }
}

fn socket(ip: &ScopedIp, port: u16) -> SocketAddr {
    match ip {
        ScopedIp::V6(ip) if ip.addr().is_unicast_link_local() => {
            SocketAddrV6::new(*ip.addr(), port, 0, ip.scope_id().index).into()
        }
        _ => SocketAddr::new(ip.to_ip_addr(), port),
    }
}

/// Lower for an address that is likelier to work, and easier to type.
fn rank(ip: IpAddr, ours: &[Interface]) -> impl Ord + use<> {
    let is_neighbour = ours.iter().any(|interface| match (&interface.addr, ip) {
        (IfAddr::V4(own), IpAddr::V4(ip)) => own.ip & own.netmask == ip & own.netmask,
        (IfAddr::V6(own), IpAddr::V6(ip)) => own.ip & own.netmask == ip & own.netmask,
        (IfAddr::V4(_), IpAddr::V6(_)) | (IfAddr::V6(_), IpAddr::V4(_)) => false,
    });
    let is_link_local = match ip {
        IpAddr::V4(ip) => ip.is_link_local(),
        IpAddr::V6(ip) => ip.is_unicast_link_local(),
    };
    (!is_neighbour, is_link_local, ip)
}

/// The servers found, then those used before.
pub fn with_recent(mut found: Vec<Listed>, settings: &Settings) -> Vec<Listed> {
    for recent in settings.recent.iter().take(MOST_RECENT) {
        let Ok(address) = recent.address.parse() else {
            continue;
        };
        let is_there = |Listed { remote, .. }: &Listed| {
            remote.address == address || remote.others.iter().any(|&it| address == it.into())
        };
        if !found.iter().any(is_there) {
            let (title, remote) = (None, Remote::at(address, recent.tls));
            found.push(Listed { title, remote });
        }
    }
    found
}

/// Listens until it is dropped.
pub struct Browser {
    daemon: ServiceDaemon,
    events: Receiver<ServiceEvent>,
    found: BTreeMap<String, Listed>,
}

impl Browser {
    /// `None` where multicast cannot be used.
    pub fn start() -> Option<Self> {
        let daemon = ServiceDaemon::new().ok()?;
        daemon
            .disable_interface(vec![IfKind::LoopbackV4, IfKind::LoopbackV6])
            .ok()?;
        Some(Self {
            events: daemon.browse(SERVICE_TYPE).ok()?,
            daemon,
            found: BTreeMap::new(),
        })
    }

    /// The whole list, when it next changes.
    pub async fn changed(&mut self) -> Vec<Listed> {
        loop {
            match self.events.recv_async().await {
                Ok(ServiceEvent::ServiceResolved(service)) if self.found.len() < MOST_SERVERS => {
                    let listed = Listed::announced(&service);
                    self.found.extend(listed.map(|it| (service.fullname, it)));
                }
                Ok(ServiceEvent::ServiceRemoved(_, name)) => drop(self.found.remove(&name)),
                Ok(_) => continue,
                Err(_) => std::future::pending().await,
            }
            return self.found.values().cloned().collect();
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = self.daemon.shutdown();
    }
}

/// Asks up to three times, since multicast is lossy and a server may be just starting.
pub async fn search() -> Vec<Listed> {
    for _ in 0..3 {
        let found = listen().await;
        if !found.is_empty() {
            return found;
        }
    }
    Vec::new()
}

async fn listen() -> Vec<Listed> {
    let Some(mut browser) = Browser::start() else {
        return Vec::new();
    };
    let (mut found, mut deadline) = (Vec::new(), Instant::now() + FIRST_ANSWER);
    while let Ok(servers) = timeout_at(deadline, browser.changed()).await {
        found = servers;
        if !found.is_empty() {
            deadline = deadline.min(Instant::now() + MORE_ANSWERS);
        }
    }
    found
}
