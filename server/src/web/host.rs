//! The names that the server answers to. Another site can point its own name at an address on a LAN, and its page then
//! counts as the server's own in a visitor's browser.

use std::net::IpAddr;

use super::visitor::Visitor;
use crate::reach::Reach;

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
    let is_under = |zone: &&str| host.strip_suffix(zone).is_some_and(|it| it.ends_with('.'));
    let is_private = !host.contains('.') || UNREGISTRABLE.iter().any(is_under);
    let public = reach.public_url.as_ref().map(|url| &url.address.host);
    let is_public = public.is_some_and(|it| it.trim_end_matches('.').eq_ignore_ascii_case(&host));
    is_address || is_private || is_public
}
