use std::{
    fmt,
    net::{IpAddr, Ipv6Addr},
};

/// Who is at the other end of a connection, as far as the way that it came in can tell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Peer {
    /// The server's own process, and so the person at its keyboard. No password, ban or limit applies.
    Owner,
    /// Whoever has this address, loopback included.
    Remote(IpAddr),
    /// A stranger who came through the tunnel, which does not say from where.
    Tunnel,
}

impl Peer {
    /// What limits count this peer as. `None` for the owner, who has none.
    pub fn source(self) -> Option<Source> {
        match self {
            Self::Owner => None,
            Self::Remote(address) => Some(address.into()),
            Self::Tunnel => Some(Source::Tunnel),
        }
    }
}

impl fmt::Display for Peer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Owner => f.write_str("this process"),
            Self::Remote(address) => address.fmt(f),
            Self::Tunnel => f.write_str("the tunnel"),
        }
    }
}

/// What limits count a peer as.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Source {
    /// Whoever has one public IPv6 address has its whole /64.
    Address(IpAddr),
    /// All its guests together.
    Tunnel,
}

impl From<IpAddr> for Source {
    fn from(address: IpAddr) -> Self {
        Self::Address(match address {
            IpAddr::V6(v6) if v6.segments()[0] & 0xe000 == 0x2000 => {
                Ipv6Addr::from_bits(v6.to_bits() >> 64 << 64).into()
            }
            IpAddr::V4(_) | IpAddr::V6(_) => address,
        })
    }
}
