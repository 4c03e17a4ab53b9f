//! Finds servers on the LAN by mDNS.

use std::{collections::BTreeMap, net::SocketAddr, time::Duration};

use mdns_sd::{IfKind, Receiver, ResolvedService, ServiceDaemon, ServiceEvent};
use parlor_protocol::{Address, SERVICE_TYPE, Text};
use tokio::time::{Instant, timeout_at};

use crate::home::Settings;

/// How long a one-off search waits for a first answer, and after that for more.
const FIRST_ANSWER: Duration = Duration::from_millis(1500);
const MORE_ANSWERS: Duration = Duration::from_millis(700);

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
    fn of(service: &ResolvedService) -> Option<Self> {
        let ips = service.addresses.iter().map(mdns_sd::ScopedIp::to_ip_addr);
        let usable =
            ips.filter(|ip| !matches!(ip, std::net::IpAddr::V6(v6) if v6.is_unicast_link_local()));
        let title = service.get_property_val_str("title").unwrap_or("a parlor");
        let title: String = title.chars().take(40).collect();
        Some(Self {
            title: Some(title.into()),
            address: SocketAddr::new(usable.min()?, service.port).into(),
            tls: service.get_property_val_str("tls") != Some("0"),
        })
    }

    /// Whether to use TLS. Anyone can send an announcement, so only the user's own choice turns it off: the flag
    /// now, or the flag when the server was last used.
    pub fn encrypt(&self, by_flag: bool) -> bool {
        by_flag && (self.title.is_some() || self.tls)
    }

    pub fn describe(&self) -> String {
        let title = self.title.as_ref().map_or("used before", Text::as_str);
        format!(
            "{}  {title}{}",
            self.address.short(),
            if self.tls { "" } else { " (--no-tls)" }
        )
    }
}

/// The servers found, then those used before.
pub fn with_recent(mut found: Vec<Found>, settings: &Settings) -> Vec<Found> {
    for recent in &settings.recent {
        if let Ok(address) = recent.address.parse()
            && found.iter().all(|server| server.address != address)
        {
            found.push(Found {
                title: None,
                address,
                tls: recent.tls,
            });
        }
    }
    found
}

/// Listens until it is dropped.
pub struct Browser {
    daemon: ServiceDaemon,
    events: Receiver<ServiceEvent>,
    found: BTreeMap<String, Found>,
}

impl Browser {
    const MOST: usize = 100;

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
    pub async fn changed(&mut self) -> Vec<Found> {
        loop {
            match self.events.recv_async().await {
                Ok(ServiceEvent::ServiceResolved(service)) if self.found.len() < Self::MOST => {
                    self.found
                        .extend(Found::of(&service).map(|found| (service.fullname, found)));
                }
                Ok(ServiceEvent::ServiceRemoved(_, name)) => {
                    self.found.retain(|other, _| *other != name)
                }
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
pub async fn search() -> Vec<Found> {
    for _ in 0..3 {
        let found = listen().await;
        if !found.is_empty() {
            return found;
        }
    }
    Vec::new()
}

async fn listen() -> Vec<Found> {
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
