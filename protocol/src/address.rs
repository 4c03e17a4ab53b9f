use std::{
    fmt,
    net::{IpAddr, Ipv6Addr, SocketAddr},
    str::FromStr,
};

use crate::{DEFAULT_PORT, ParseError, text};

/// Where a server is: `host`, `host:port`, or an IPv6 address with or without brackets.
///
/// ```
/// use parlor_protocol::Address;
///
/// assert_eq!("Club.local".parse::<Address>()?.to_string(), "club.local:7847");
/// assert_eq!("::1".parse::<Address>()?, "[::1]:7847".parse()?);
/// assert!("club:port".parse::<Address>().is_err());
/// # Ok::<(), parlor_protocol::ParseError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address {
    /// A name or an IP address, without brackets.
    pub host: String,
    /// The TCP port; [`DEFAULT_PORT`] where none was written.
    pub port: u16,
}

impl Address {
    /// Whether it leads anywhere only on a private network.
    pub fn is_nearby(&self) -> bool {
        let host = &self.host;
        match host.split('%').next().unwrap_or(host).parse() {
            Ok(address) => is_private(address),
            Err(_) => host == "localhost" || host.ends_with(".local"),
        }
    }

    /// As someone would type it: without the port, if that is the usual one.
    pub fn short(&self) -> String {
        if self.port == DEFAULT_PORT {
            self.host.clone()
        } else {
            self.to_string()
        }
    }
}

/// Whether an address is one that the internet does not route: loopback, a LAN's, or a VPN's.
pub fn is_private(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(v4) => {
            // Tailscale gives its machines addresses from 100.64.0.0/10, and carriers their customers' routers.
            let is_shared = matches!(v4.octets(), [100, 64..=127, _, _]);
            v4.is_loopback() || v4.is_private() || v4.is_link_local() || is_shared
        }
        IpAddr::V6(v6) => v6.is_loopback() || v6.is_unique_local() || v6.is_unicast_link_local(),
    }
}

impl From<SocketAddr> for Address {
    fn from(address: SocketAddr) -> Self {
        Self {
            host: address.ip().to_canonical().to_string(),
            port: address.port(),
        }
    }
}

impl FromStr for Address {
    type Err = ParseError;

    fn from_str(s: &str) -> Result<Self, ParseError> {
        let line = text::normalise(s);
        let wrong = || ParseError::expected("an address (host, host:port or [IPv6]:port)", s);
        let (host, port) = match line.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            Some((host, "")) => (host, None),
            Some((host, port)) => (host, Some(port.strip_prefix(':').ok_or_else(wrong)?)),
            None if line.matches(':').count() == 1 => line
                .split_once(':')
                .map(|(h, p)| (h, Some(p)))
                .ok_or_else(wrong)?,
            None => (line.as_str(), None),
        };
        let is_name = |host: &str| {
            !host.is_empty()
                && host
                    .chars()
                    .all(|c| c.is_alphanumeric() || "-._".contains(c))
        };
        let (ip, zone) = host.split_once('%').unwrap_or((host, "0"));
        if !(is_name(host) || ip.parse::<Ipv6Addr>().is_ok() && is_name(zone)) {
            return Err(wrong());
        }
        let port = port
            .map_or(Ok(DEFAULT_PORT), str::parse)
            .map_err(|_| wrong())?;
        Ok(Self {
            host: host.to_owned(),
            port,
        })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, port } = self;
        f.pad(&if host.contains(':') {
            format!("[{host}]:{port}")
        } else {
            format!("{host}:{port}")
        })
    }
}
