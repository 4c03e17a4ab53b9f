//! Where a push may go. Anyone with a name chooses its address, so it must not lead into the server's own networks.

use std::{
    io,
    net::{IpAddr, SocketAddr},
    sync::Arc,
    task::{Context, Poll},
    vec,
};

use futures_util::future::BoxFuture;
use hyper::Uri;
use hyper_util::client::legacy::connect::dns::Name;
use ipnet::IpNet;
use parlor_protocol::is_private;
use tokio::net::lookup_host;

use crate::net::own_networks;

/// Public addresses, and the networks that the server's owner has added.
#[derive(Clone)]
pub struct Destinations(Arc<[IpNet]>);

impl Destinations {
    pub fn new(added: &[IpNet]) -> Self {
        Self(added.into())
    }

    fn allows(&self, ip: IpAddr) -> bool {
        let is_in = |networks: &[IpNet]| networks.iter().any(|it| it.contains(&ip.to_canonical()));
        is_in(&self.0) || is_global(ip) && !is_in(&own_networks())
    }

    /// A host that is an address is never looked up, so it is checked here. A name is checked on each connection.
    pub fn may_allow(&self, endpoint: &Uri) -> bool {
        let host = endpoint.host().unwrap_or_default();
        let address = host.trim_matches(['[', ']']).parse();
        address.map_or(!host.contains([':', '[', ']']), |ip| self.allows(ip))
    }
}

/// As a resolver. The connection is made to the very addresses that were checked.
impl tower_service::Service<Name> for Destinations {
    type Response = vec::IntoIter<SocketAddr>;
    type Error = io::Error;
    type Future = BoxFuture<'static, io::Result<Self::Response>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, name: Name) -> Self::Future {
        let destinations = self.clone();
        Box::pin(async move {
            let mut found = Vec::from_iter(lookup_host((name.as_str(), 0)).await?);
            found.retain(|socket| destinations.allows(socket.ip()));
            if found.is_empty() {
                return Err(io::Error::other("it has no public address"));
            }
            Ok(found.into_iter())
        })
    }
}

/// By IANA's registries of addresses for special purposes. Those of IPv6 that can hold one of IPv4 are left out too.
fn is_global(ip: IpAddr) -> bool {
    match ip.to_canonical() {
        IpAddr::V4(v4) => {
            let is_special = matches!(
                v4.octets(),
                [0 | 224..=255, ..] | [192, 0, 0, _] | [192, 88, 99, _] | [198, 18 | 19, ..]
            );
            !is_special && !v4.is_documentation() && !is_private(ip)
        }
        IpAddr::V6(v6) => match v6.segments() {
            [0x2001, 0..=0x1ff | 0xdb8, ..] | [0x2002, ..] => false,
            [first, ..] => (0x2000..0x3fff).contains(&first),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_addresses_that_the_internet_routes_are_global() {
        let judged = |list: &'static str| {
            list.split(' ')
                .map(|ip| (is_global(ip.parse().unwrap()), ip))
        };
        let public = "11.0.1.2 100.128.0.1 223.255.255.1 ::ffff:11.0.1.2 2a00::1 2001:200::1";
        let others = "0.0.0.0 0.1.2.3 127.0.0.1 10.0.0.1 172.16.0.1 192.168.1.1 169.254.0.1 100.64.0.1 192.0.0.2 \
            192.0.2.1 198.19.0.1 224.0.0.1 255.255.255.255 :: ::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::10.0.0.1 \
            2002:a00:1:: 2001::1 2001:db8::1 fd00::1 fe80::1 ff02::1";
        assert_eq!(judged(public).find(|&(is_global, _)| !is_global), None);
        assert_eq!(judged(others).find(|&(is_global, _)| is_global), None);
    }
}
