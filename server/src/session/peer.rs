use std::{
    fmt,
    net::{IpAddr, Ipv6Addr},
};

/// Who is at the other end of a connection, as far as the way that it came in can tell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Peer {
    /// The server's own process, and so the person at its keyboard. No password, ban or limit applies.
    Owner,
    /// Anyone else, by whatever way in, loopback included.
    Remote(IpAddr),
}

impl fmt::Display for Peer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Owner => f.write_str("this process"),
            Self::Remote(address) => address.fmt(f),
        }
    }
}

/// What limits count an address as. Whoever has one public IPv6 address has its whole /64.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Source(IpAddr);

impl From<IpAddr> for Source {
    fn from(address: IpAddr) -> Self {
        Self(match address {
            IpAddr::V6(v6) if v6.segments()[0] & 0xe000 == 0x2000 => {
                Ipv6Addr::from_bits(v6.to_bits() >> 64 << 64).into()
            }
            IpAddr::V4(_) | IpAddr::V6(_) => address,
        })
    }
}
