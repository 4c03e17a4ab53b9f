//! Where others reach a server.

use std::net::{IpAddr, SocketAddr};

use parlor_protocol::Address;

/// The most addresses of a machine that are worth showing.
const MOST: usize = 3;

/// Whether an address is one that the internet does not route: loopback, a LAN's, or a VPN's.
pub fn is_private(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(v4) => {
            // Tailscale gives its machines addresses from 100.64.0.0/10.
            let is_shared = matches!(v4.octets(), [100, 64..=127, _, _]);
            v4.is_loopback() || v4.is_private() || v4.is_link_local() || is_shared
        }
        IpAddr::V6(v6) => v6.is_loopback() || v6.is_unique_local() || v6.is_unicast_link_local(),
    }
}

/// A listening server's addresses. They are looked up each time, since a machine's can change.
#[derive(Debug, Clone)]
pub struct Addresses {
    pub bound: SocketAddr,
    /// The `.local` name that it answers to, if it is announced.
    pub local_name: Option<String>,
    pub has_tls: bool,
    pub has_web: bool,
}

impl Addresses {
    /// The likeliest first.
    pub fn numeric(&self) -> Vec<SocketAddr> {
        let bound = self.bound;
        if !bound.ip().is_unspecified() {
            return vec![bound];
        }
        let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        interfaces.retain(|it| !it.is_link_local() && (bound.is_ipv6() || it.ip().is_ipv4()));
        interfaces.sort_by_key(|it| (it.is_loopback(), is_virtual(&it.name), it.ip().is_ipv6()));
        let outward = interfaces.iter().filter(|it| !it.is_loopback()).count();
        let shown = interfaces.iter().take(outward.clamp(1, MOST));
        shown
            .map(|it| SocketAddr::new(it.ip(), bound.port()))
            .collect()
    }

    /// The page's links: by number, and then by the name that outlasts a change of address.
    pub fn links(&self) -> Vec<String> {
        if !self.has_web {
            return Vec::new();
        }
        let by_number = self.numeric().into_iter().map(|address| {
            let is_plain = is_private(address.ip()) || !self.has_tls;
            let scheme = if is_plain { "http" } else { "https" };
            format!("{scheme}://{}/", Address::from(address))
        });
        let port = self.bound.port();
        let by_name = self.local_name.iter();
        let by_name = by_name.map(|name| format!("http://{name}:{port}/"));
        by_number.chain(by_name).collect()
    }
}

/// Bridges for containers and virtual machines are no use to a friend.
fn is_virtual(interface: &str) -> bool {
    let kinds = ["docker", "br-", "virbr", "veth", "vmnet"];
    kinds.iter().any(|kind| interface.starts_with(kind))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_plain_on_a_lan_and_the_lasting_name_comes_last() {
        let links = |bound: &str, has_web| {
            let addresses = Addresses {
                bound: bound.parse().unwrap(),
                local_name: Some("club.local".into()),
                has_tls: true,
                has_web,
            };
            addresses.links()
        };
        let lan = ["http://192.168.1.5:7847/", "http://club.local:7847/"];
        assert_eq!(links("192.168.1.5:7847", true), lan);
        assert_eq!(
            links("[2001:db8::1]:1", true)[0],
            "https://[2001:db8::1]:1/"
        );
        assert!(links("192.168.1.5:7847", false).is_empty());
    }
}
