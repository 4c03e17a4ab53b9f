//! Where others reach a server on its own networks.

use std::net::{IpAddr, SocketAddr};

use if_addrs::IfAddr;
use ipnet::{IpNet, Ipv6Net};
use parlor_protocol::Address;

/// The most addresses of a machine that are worth showing.
const MOST: usize = 3;

/// The addresses that lead to this listener just now, the likeliest first.
pub fn own_addresses(bound: SocketAddr) -> Vec<Address> {
    if !bound.ip().is_unspecified() {
        return vec![bound.into()];
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let heard = interfaces.filter(|it| bound.is_ipv6() || it.ip().is_ipv4());
    let working = heard.filter(|it| it.is_oper_up() || it.is_loopback());
    let shown = worth_showing(
        working
            .map(|it| (Kind::of(&it.name, it.ip()), it.ip()))
            .collect(),
    );
    let address = |ip| SocketAddr::new(ip, bound.port()).into();
    shown.into_iter().map(address).collect()
}

/// This machine's IPv4 addresses, and its IPv6 prefixes. IPv6 has no NAT, so a home's other machines have public
/// addresses there, whereas the neighbours of a public IPv4 address are strangers.
pub fn own_networks() -> Vec<IpNet> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let network = |address| match address {
        IfAddr::V4(v4) => Some(IpAddr::V4(v4.ip).into()),
        // No site is given more than a /48, and a VPN may claim the whole internet.
        IfAddr::V6(v6) => Some(
            Ipv6Net::new(v6.ip, v6.prefixlen.max(48))
                .ok()?
                .trunc()
                .into(),
        ),
    };
    interfaces.filter_map(|it| network(it.addr)).collect()
}

/// From the most useful to a friend to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Ordinary,
    /// All that two machines have on a bare cable.
    LinkLocal,
    /// On a bridge for containers or virtual machines.
    Virtual,
    Loopback,
}

impl Kind {
    fn of(interface: &str, ip: IpAddr) -> Self {
        let bridges = ["docker", "br-", "virbr", "veth", "vmnet"];
        let is_link_local = match ip {
            IpAddr::V4(ip) => ip.is_link_local(),
            IpAddr::V6(ip) => ip.is_unicast_link_local(),
        };
        if ip.is_loopback() {
            Self::Loopback
        } else if bridges.iter().any(|kind| interface.starts_with(kind)) {
            Self::Virtual
        } else if is_link_local {
            Self::LinkLocal
        } else {
            Self::Ordinary
        }
    }
}

/// Those of the best kind, IPv4 first.
fn worth_showing(mut ips: Vec<(Kind, IpAddr)>) -> Vec<IpAddr> {
    ips.sort_by_key(|&(kind, ip)| (kind, ip.is_ipv6()));
    let best = ips.first().map(|&(kind, _)| kind);
    let most = if best == Some(Kind::Loopback) {
        1
    } else {
        MOST
    };
    let alike = ips.into_iter().filter(|&(kind, _)| Some(kind) == best);
    alike.map(|(_, ip)| ip).take(most).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_friend_is_shown_only_the_best_kind_of_address() {
        let all = [
            ("lo", "::1"),
            ("lo", "127.0.0.1"),
            ("docker0", "172.17.0.1"),
            ("eth0", "fe80::1"),
            ("eth0", "2001:db8::1"),
            ("eth0", "192.168.1.5"),
        ];
        let shown = |count: usize| {
            let ips = all[..count].iter().map(|(name, ip)| {
                let ip = ip.parse().unwrap();
                (Kind::of(name, ip), ip)
            });
            format!("{:?}", worth_showing(ips.collect()))
        };
        assert_eq!(shown(6), "[192.168.1.5, 2001:db8::1]");
        assert_eq!(shown(4), "[fe80::1]");
        assert_eq!(shown(2), "[127.0.0.1]");
    }
}
