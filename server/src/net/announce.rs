//! Announces the server by mDNS, on the interfaces that it listens on and no others.

use std::{net::SocketAddr, time::Duration};

use mdns_sd::{IfKind, ServiceDaemon, ServiceInfo};
use parlor_protocol::{Fingerprint, SERVICE_TYPE, ServerId, text, wire};

/// How long the goodbye may take to go out.
const GOODBYE: Duration = Duration::from_millis(300);

/// Says goodbye when dropped.
pub struct Announcement {
    daemon: ServiceDaemon,
    name: String,
    host: String,
}

impl Announcement {
    /// `None` for a server on loopback, which nobody else could reach.
    pub fn start(
        address: SocketAddr,
        id: ServerId,
        title: &str,
        fingerprint: Option<Fingerprint>,
    ) -> mdns_sd::Result<Option<Self>> {
        let ip = address.ip().to_canonical();
        if ip.is_loopback() {
            return Ok(None);
        }
        let instance = format!("parlor-{:.12}", id.to_string());
        let title: String = text::clean(title).chars().take(40).collect();
        let mut facts = vec![
            ("title", title),
            ("tls", u8::from(fingerprint.is_some()).to_string()),
            ("version", wire::VERSION.to_string()),
        ];
        facts.extend(fingerprint.map(|it| ("fingerprint", it.to_string())));
        let daemon = ServiceDaemon::new()?;
        if !ip.is_unspecified() {
            daemon.disable_interface(IfKind::All)?;
            daemon.enable_interface(ip)?;
        } else if ip.is_ipv4() {
            daemon.disable_interface(IfKind::IPv6)?;
        }
        daemon.disable_interface(vec![IfKind::LoopbackV4, IfKind::LoopbackV6])?;
        let host = format!("{instance}.local");
        let service = ServiceInfo::new(
            SERVICE_TYPE,
            &instance,
            &format!("{host}."),
            (),
            address.port(),
            &facts[..],
        )?;
        let name = service.get_fullname().to_owned();
        daemon.register(service.enable_addr_auto())?;
        Ok(Some(Self { daemon, name, host }))
    }

    /// The name that the server answers to on the LAN. It lasts as long as the server's data.
    pub fn host_name(&self) -> &str {
        &self.host
    }
}

impl Drop for Announcement {
    fn drop(&mut self) {
        let _ = self
            .daemon
            .unregister(&self.name)
            .map(|done| done.recv_timeout(GOODBYE));
        let _ = self.daemon.shutdown();
    }
}
