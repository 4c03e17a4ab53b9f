//! The names that the server answers to. Another site can point its own name at an address on a LAN, and its page then
//! counts as the server's own in a visitor's browser.

use std::net::IpAddr;

use hyper::http::uri::Authority;
use parlor_protocol::is_private;

use super::visitor::Visitor;
use crate::{
    reach::{Progress, Reach},
    session::Peer,
};

/// Nobody can register a name under these.
const UNREGISTRABLE: &[&str] = &[
    "local",
    "lan",
    "home.arpa",
    "internal",
    "localhost",
    "localdomain",
    "home",
    "corp",
    "intranet",
    "private",
];

/// `host` is as a request has it, without its port.
pub fn is_answered(host: &str, visitor: Visitor, reach: &Reach) -> bool {
    // Such a site has no certificate that the server could show, no place on the proxy, and no password.
    if visitor.is_encrypted || visitor.is_proxied || reach.password.is_some() {
        return true;
    }
    let host = host.trim_end_matches('.').to_ascii_lowercase();
    let is_address = host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
    let public = reach.public_url.as_ref().map(|url| &url.address.host);
    let is_public = public.is_some_and(|it| it.trim_end_matches('.').eq_ignore_ascii_case(&host));
    is_address || is_private_name(&host) || is_public
}

fn is_private_name(host: &str) -> bool {
    let is_under = |zone: &&str| host.strip_suffix(zone).is_some_and(|it| it.ends_with('.'));
    !host.contains('.') || UNREGISTRABLE.iter().any(is_under)
}

/// Whether the other ports of this host can be trusted with a cookie, which a browser sends to them all. A tunnel's
/// host rents its ports to strangers, and any name with a port could be such a host.
pub fn is_own(authority: &Authority, visitor: Visitor, reach: &Reach) -> bool {
    let host = authority
        .host()
        .trim_matches(['[', ']'])
        .trim_end_matches('.')
        .to_ascii_lowercase();
    let is_routers = matches!(&reach.router, Some(Progress::Open(it)) if it.host == host);
    let is_this_machine = is_routers || reach.addresses.iter().any(|it| it.host == host);
    let is_on_a_lan = host
        .parse()
        .map_or_else(|_| is_private_name(&host), is_private);
    visitor.peer != Peer::Tunnel && (authority.port().is_none() || is_this_machine || is_on_a_lan)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_whose_other_ports_may_be_strangers_is_not_the_servers_own() {
        let reach = Reach {
            addresses: vec!["2001:db8::1".parse().unwrap()],
            router: Some(Progress::Open("203.0.113.5".parse().unwrap())),
            ..Reach::default()
        };
        let owns = |host: &str, peer| {
            let visitor = Visitor {
                peer,
                is_encrypted: true,
                is_proxied: false,
            };
            is_own(&host.parse().unwrap(), visitor, &reach)
        };
        let by_loopback = Peer::Remote([127, 0, 0, 1].into());
        for host in [
            "club.example",
            "Club.local:7847",
            "192.168.1.5:7847",
            "203.0.113.5:7847",
            "[2001:db8::1]:7847",
        ] {
            assert!(
                owns(host, by_loopback) && !owns(host, Peer::Tunnel),
                "{host}"
            );
        }
        for host in [
            "tunnel.example:12345",
            "203.0.113.9:12345",
            "[2001:db8::2]:12345",
        ] {
            assert!(!owns(host, by_loopback), "{host}");
        }
    }
}
