use std::net::IpAddr;

use ipnet::IpNet;
use parlor_protocol::{Address, Fingerprint, Invitation, is_private};
use tokio::sync::watch;

use crate::{certificate::Chain, session::Peer};

const WARNING: &str = "A browser will warn that this link is not private. To go on, choose Advanced or Show Details, \
    and then proceed. A chat app's own browser cannot, so open it in a real one.";

/// How far a way in from the internet has come.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Progress {
    /// The first attempt is under way.
    Opening,
    /// The internet reaches the server at this address.
    Open(Address),
    /// Why it does not, and what to do then. The server goes on trying.
    Failed(String),
}

/// How the certificate for browsers stands. The default is for a server that has only its own.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Certificate {
    pub(crate) chain: Option<Chain>,
    /// Where an authority has found the server.
    pub(crate) address: Option<Address>,
    /// An authority is being asked for the first.
    pub is_awaited: bool,
    pub(crate) failure: Option<String>,
}

/// Where a server can be reached just now.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Reach {
    /// Its addresses on its own networks, the likeliest first.
    pub addresses: Vec<Address>,
    /// Those that its neighbours share with it.
    pub(crate) networks: Vec<IpNet>,
    /// The name under which it announces itself.
    pub(crate) local_name: Option<Address>,
    /// From `--public-url`.
    pub(crate) public_url: Option<Invitation>,
    /// `None` unless the router has been asked.
    pub router: Option<Progress>,
    /// `None` unless a tunnel has been asked for.
    pub tunnel: Option<Progress>,
    pub certificate: Certificate,
    pub(crate) fingerprint: Option<Fingerprint>,
    pub(crate) password: Option<String>,
    pub(crate) has_web: bool,
}

/// Wakes the watchers only for a real change.
pub fn update(state: &watch::Sender<Reach>, change: impl FnOnce(&mut Reach)) {
    state.send_if_modified(|reach| {
        let before = reach.clone();
        change(reach);
        *reach != before
    });
}

impl Reach {
    /// The links for friends on the same network, the likeliest first.
    pub fn nearby(&self) -> Vec<Invitation> {
        let addresses = self.addresses.iter().chain(&self.local_name);
        let link = |address: &Address| {
            let mut link = self.link(address);
            // A neighbour is served plain HTTP there, and anyone else is sent on to HTTPS.
            link.https &= !address.host.parse().is_ok_and(|ip| self.shares_prefix(ip));
            link
        };
        addresses.map(link).collect()
    }

    /// Whether a peer is on one of the server's own networks.
    pub(crate) fn is_nearby(&self, peer: Peer) -> bool {
        match peer {
            Peer::Owner => true,
            Peer::Remote(address) => is_private(address) || self.shares_prefix(address),
            Peer::Tunnel => false,
        }
    }

    fn shares_prefix(&self, address: IpAddr) -> bool {
        address.is_ipv6() && self.networks.iter().any(|it| it.contains(&address))
    }

    /// The link for friends anywhere, if there is a public URL or a way is open. One with a certificate opens with no
    /// warning, and a tunnel works in more places than a router's port does.
    pub fn far(&self) -> Option<Invitation> {
        if let Some(url) = &self.public_url {
            let mut link = self.link(&url.address);
            link.https = url.https;
            return Some(link);
        }
        let mut ways = self.tunnel.iter().chain(&self.router);
        let open = ways.find_map(|progress| match progress {
            Progress::Open(address) => Some(address),
            Progress::Opening | Progress::Failed(_) => None,
        });
        let mut link = self.link(self.certificate.address.as_ref().or(open)?);
        link.https = true;
        Some(link)
    }

    /// The link that reaches farthest.
    pub fn best_link(&self) -> Option<Invitation> {
        self.far().or_else(|| self.nearby().into_iter().next())
    }

    /// Why the ways that were asked for are shut, each with what to do then.
    pub fn failures(&self) -> Vec<&str> {
        let ways = self.router.iter().chain(&self.tunnel);
        let failures = ways.filter_map(|progress| match progress {
            Progress::Failed(why) => Some(why.as_str()),
            Progress::Opening | Progress::Open(_) => None,
        });
        failures
            .chain(self.certificate.failure.as_deref())
            .collect()
    }

    /// The same, without a way that is shut while another is open.
    pub fn obstacles(&self) -> Vec<&str> {
        let mut ways = self.router.iter().chain(&self.tunnel);
        if ways.any(|way| matches!(way, Progress::Open(_))) {
            return Vec::from_iter(self.certificate.failure.as_deref());
        }
        self.failures()
    }

    /// What to say beside one of the server's links, if a browser will warn of it.
    pub fn warning(&self, link: &Invitation) -> Option<&'static str> {
        let chain = self.certificate.chain.as_ref();
        let is_certified = chain.is_some_and(|it| it.is_good_for(&link.address.host));
        // A public URL on another port is taken to be a proxy's, unless the server is to have a certificate itself.
        let is_proxys = self
            .public_url
            .as_ref()
            .is_some_and(|url| url.address == link.address)
            && self
                .addresses
                .iter()
                .all(|own| own.port != link.address.port)
            && self.certificate == Certificate::default();
        (self.has_web && self.has_tls() && link.https && !is_certified && !is_proxys)
            .then_some(WARNING)
    }

    /// The page's public URL, and its links on the server's own networks. They hold no key and no password, so anyone may see them.
    pub fn pages(&self) -> Vec<String> {
        let links = self.public_url.clone().into_iter().chain(self.nearby());
        links.filter_map(|link| self.page(link)).collect()
    }

    /// The links that this peer may pass on. A stranger has no use for those of the server's own networks.
    pub(crate) fn links_for(&self, peer: Peer) -> Vec<Invitation> {
        let nearby = self.nearby().into_iter().filter(|_| self.is_nearby(peer));
        self.far().into_iter().chain(nearby).collect()
    }

    /// The page's link for a peer who has not logged in.
    pub(crate) fn page_for(&self, peer: Peer) -> Option<String> {
        if self.is_nearby(peer) {
            return self.pages().into_iter().next();
        }
        let is_public = |it: &&Address| it.host.parse().is_ok_and(|ip| !is_private(ip));
        let own = || Some(self.link(self.addresses.iter().find(is_public)?));
        self.page(self.far().or_else(own)?)
    }

    fn page(&self, mut link: Invitation) -> Option<String> {
        (link.key, link.password) = (None, None);
        // A browser cannot open an IPv6 address that needs a zone.
        let opens = self.has_web && !link.address.host.starts_with("fe80:");
        opens.then(|| link.to_string())
    }

    pub(crate) fn has_tls(&self) -> bool {
        self.fingerprint.is_some()
    }

    fn link(&self, address: &Address) -> Invitation {
        Invitation::new(address.clone(), self.fingerprint, self.password.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_is_plain_on_a_lan_and_tells_no_password_but_a_far_link_has_all() {
        let address = |text: &str| text.parse().unwrap();
        let mut reach = Reach {
            addresses: ["192.168.1.5", "2001:db8::1", "fe80::1"]
                .map(address)
                .into(),
            local_name: Some(address("club.local")),
            router: Some(Progress::Failed("no".into())),
            tunnel: Some(Progress::Open(address("10.0.0.1:9"))),
            fingerprint: Some(Fingerprint([0; 32])),
            password: Some("sesame".into()),
            has_web: true,
            ..Reach::default()
        };
        let pages = [
            "http://192.168.1.5:7847/",
            "https://[2001:db8::1]:7847/",
            "http://club.local:7847/",
        ];
        assert_eq!(reach.pages(), pages);
        let far = format!("https://10.0.0.1:9/#k={:032}&p=sesame", 0);
        assert_eq!(reach.far().unwrap().to_string(), far);
        let page_for = |reach: &Reach, peer| reach.page_for(peer).unwrap();
        assert_eq!(page_for(&reach, Peer::Owner), pages[0]);
        assert_eq!(page_for(&reach, Peer::Tunnel), "https://10.0.0.1:9/");
        assert!(reach.warning(&reach.far().unwrap()).is_some());
        assert_eq!((reach.failures(), reach.obstacles()), (vec!["no"], vec![]));
        reach.networks = vec!["2001:db8::/64".parse().unwrap()];
        assert_eq!(reach.pages()[1], "http://[2001:db8::1]:7847/");
        reach.public_url = "https://club.example:7847".parse().ok();
        assert!(reach.warning(&reach.far().unwrap()).is_some());
        reach.public_url = "https://club.example".parse().ok();
        for peer in [Peer::Owner, Peer::Tunnel] {
            assert_eq!(page_for(&reach, peer), "https://club.example/");
        }
        assert_eq!(reach.warning(&reach.far().unwrap()), None);
        reach.has_web = false;
        assert!(reach.pages().is_empty());
    }
}
