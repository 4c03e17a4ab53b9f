//! Who is behind a request, and whether they may stay on plain HTTP.

use std::net::{IpAddr, SocketAddr};

use hyper::HeaderMap;

use crate::{net::Proxies, session::Peer};

const FORWARDED_FOR: &str = "x-forwarded-for";
const FORWARDED_PROTO: &str = "x-forwarded-proto";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Visitor {
    pub peer: Peer,
    /// As far as the visitor's own end, which a proxy has to report.
    pub is_encrypted: bool,
    pub is_proxied: bool,
}

impl Visitor {
    /// The visitor behind this connection. `None` if a trusted proxy has named something that is no address.
    pub fn behind(self, proxies: &Proxies, headers: &HeaderMap) -> Option<Self> {
        let mut peer = self.peer;
        if !proxies.contains(peer) {
            return Some(self);
        }
        // Each proxy appends the address that it saw. Whatever comes before a stranger's is the stranger's word.
        let lines = headers.get_all(FORWARDED_FOR).iter().rev();
        for hop in lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b',')) {
            peer = Peer::Remote(address(hop)?);
            if !proxies.contains(peer) {
                break;
            }
        }
        // A proxy that does not say may have ended TLS itself, and a redirect would then go round for ever.
        let scheme = headers.get(FORWARDED_PROTO);
        Some(Self {
            peer,
            is_encrypted: scheme.is_none_or(|scheme| scheme != "http"),
            is_proxied: true,
        })
    }
}

/// Some proxies add the port.
fn address(hop: &[u8]) -> Option<IpAddr> {
    let text = str::from_utf8(hop).ok()?.trim();
    let with_port = || text.parse().map(|it: SocketAddr| it.ip());
    let address: IpAddr = text.parse().or_else(|_| with_port()).ok()?;
    Some(address.to_canonical())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seen(from: &str, forwarded: &[&str]) -> Option<String> {
        let proxies = Proxies::new(vec!["10.0.0.0/24".parse().unwrap()]);
        let mut headers = HeaderMap::new();
        for line in forwarded {
            headers.append(FORWARDED_FOR, line.parse().unwrap());
        }
        let connection = Visitor {
            peer: Peer::Remote(from.parse().unwrap()),
            is_encrypted: false,
            is_proxied: false,
        };
        Some(connection.behind(&proxies, &headers)?.peer.to_string())
    }

    #[test]
    fn only_what_trusted_proxies_added_is_believed() {
        for (from, forwarded, visitor) in [
            ("192.0.2.9", &["127.0.0.1"][..], Some("192.0.2.9")),
            ("10.0.0.1", &[], Some("10.0.0.1")),
            ("10.0.0.1", &["127.0.0.1, 192.0.2.1"], Some("192.0.2.1")),
            (
                "10.0.0.1",
                &["junk", "192.0.2.1,10.0.0.2"],
                Some("192.0.2.1"),
            ),
            ("10.0.0.1", &["[2001:db8::1]:4000"], Some("2001:db8::1")),
            ("10.0.0.1", &["::ffff:192.0.2.1"], Some("192.0.2.1")),
            ("10.0.0.1", &["unknown"], None),
        ] {
            assert_eq!(seen(from, forwarded).as_deref(), visitor, "{forwarded:?}");
        }
    }
}
