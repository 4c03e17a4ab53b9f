use parlor_protocol::{Address, Fingerprint, Invitation, is_private};

use crate::session::Peer;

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

/// Where a server can be reached just now.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Reach {
    /// Its addresses on its own networks, the likeliest first.
    pub addresses: Vec<Address>,
    /// The name under which it announces itself.
    pub(crate) local_name: Option<Address>,
    /// From `--public-url`.
    pub(crate) public_url: Option<Invitation>,
    /// `None` unless the router has been asked.
    pub router: Option<Progress>,
    /// `None` unless a tunnel has been asked for.
    pub tunnel: Option<Progress>,
    pub(crate) fingerprint: Option<Fingerprint>,
    pub(crate) password: Option<String>,
    pub(crate) has_web: bool,
}

impl Reach {
    /// The links for friends on the same network, the likeliest first.
    pub fn nearby(&self) -> Vec<Invitation> {
        let addresses = self.addresses.iter().chain(&self.local_name);
        addresses.map(|address| self.link(address)).collect()
    }

    /// The link for friends anywhere, if there is a public URL or a way is open. A tunnel works in more places than a
    /// router's port does.
    pub fn far(&self) -> Option<Invitation> {
        if let Some(url) = &self.public_url {
            let mut link = self.link(&url.address);
            link.https = url.https;
            return Some(link);
        }
        let mut ways = self.tunnel.iter().chain(&self.router);
        let mut link = ways.find_map(|progress| match progress {
            Progress::Open(address) => Some(self.link(address)),
            Progress::Opening | Progress::Failed(_) => None,
        })?;
        link.https = true;
        Some(link)
    }

    /// Why the ways that were asked for are shut, each with what to do then.
    pub fn failures(&self) -> Vec<&str> {
        let ways = self.router.iter().chain(&self.tunnel);
        let failures = ways.filter_map(|progress| match progress {
            Progress::Failed(why) => Some(why.as_str()),
            Progress::Opening | Progress::Open(_) => None,
        });
        failures.collect()
    }

    /// The page's public URL, and its links on the server's own networks. They hold no key and no password, so anyone may see them.
    pub fn pages(&self) -> Vec<String> {
        let links = self.public_url.clone().into_iter().chain(self.nearby());
        links.filter_map(|link| self.page(link)).collect()
    }

    /// The links that this peer may pass on. A stranger has no use for those of the server's own networks.
    pub(crate) fn links_for(&self, peer: Peer) -> Vec<Invitation> {
        let nearby = self.nearby().into_iter().filter(|_| peer.is_nearby());
        self.far().into_iter().chain(nearby).collect()
    }

    /// The page's link for a peer who has not logged in.
    pub(crate) fn page_for(&self, peer: Peer) -> Option<String> {
        if peer.is_nearby() {
            return self.pages().into_iter().next();
        }
        let is_public =
            |link: &Invitation| link.address.host.parse().is_ok_and(|ip| !is_private(ip));
        self.page(
            self.far()
                .or_else(|| self.nearby().into_iter().find(is_public))?,
        )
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
            public_url: None,
            has_web: true,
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
        reach.public_url = "https://club.example".parse().ok();
        for peer in [Peer::Owner, Peer::Tunnel] {
            assert_eq!(page_for(&reach, peer), "https://club.example/");
        }
        reach.has_web = false;
        assert!(reach.pages().is_empty());
    }
}
