//! The server that a client goes to.

use std::{cell::RefCell, net::SocketAddr, rc::Rc};

use parlor_protocol::{Address, Fingerprint, Id, Invitation, Key};

use crate::embedded::Server;

const HTTPS_PORT: u16 = 443;

/// Which certificate will do.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Trust {
    /// The user named an address, so it is the one that was there before.
    Pinned,
    /// The user has a link.
    Key(Key),
    /// The user has a link with no key, such as `https://parlor.example.org`, and expects what a browser gives.
    /// Until the address has a pin, an authority must vouch for the web server there.
    Vouched,
    /// The user chose a server that announces this one, or was connected to it a moment ago.
    Exactly(Fingerprint),
    /// The user chose a server that announces none.
    Any,
}

impl Trust {
    /// Whether this certificate will do, wherever it is met. `None` if that depends on the address.
    pub fn recognises(&self, fingerprint: Fingerprint) -> Option<bool> {
        match self {
            Self::Key(key) => Some(key.fits(fingerprint)),
            Self::Exactly(known) => Some(*known == fingerprint),
            Self::Pinned | Self::Vouched | Self::Any => None,
        }
    }
}

/// A login that has worked.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Contact {
    pub address: Address,
    pub fingerprint: Option<Fingerprint>,
    pub password: Option<String>,
    pub public_url: Option<Invitation>,
}

/// A server in another process.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Remote {
    pub address: Address,
    pub tls: bool,
    /// Its other addresses.
    pub(super) others: Vec<SocketAddr>,
    pub(super) trust: Trust,
    /// The one in its link.
    pub(super) password: Option<String>,
    /// The latest login, which all clones share.
    pub(super) contact: Rc<RefCell<Option<Contact>>>,
}

impl Remote {
    pub fn at(address: Address, tls: bool) -> Self {
        Self {
            address,
            tls,
            others: Vec::new(),
            trust: Trust::Pinned,
            password: None,
            contact: Rc::default(),
        }
    }

    /// A link with a key is never followed without TLS.
    pub fn invited(link: Invitation, tls: bool) -> Self {
        // On any other port, it is likely to be a server with only its own certificate.
        let is_web_site = link.https && link.address.port == HTTPS_PORT;
        let plain = Self::at(link.address, tls || link.key.is_some());
        Self {
            trust: match link.key {
                Some(key) => Trust::Key(key),
                None if is_web_site => Trust::Vouched,
                None => Trust::Pinned,
            },
            password: link.password,
            ..plain
        }
    }

    /// Where it was last reached.
    pub fn current_address(&self) -> Address {
        let contact = self.contact.borrow();
        let address = contact.as_ref().map(|contact| &contact.address);
        address.unwrap_or(&self.address).clone()
    }

    /// The very server of the latest login, wherever it is now.
    pub(super) fn again(&self) -> Self {
        let mut again = self.clone();
        let contact = self.contact.borrow();
        if let Some(fingerprint) = contact.as_ref().and_then(|contact| contact.fingerprint) {
            again.trust = Trust::Exactly(fingerprint);
        }
        // The address that was given is still tried: it may be the only way once this machine has left the LAN.
        if let Ok(latest) = self.current_address().to_string().parse::<SocketAddr>() {
            again.others.insert(0, latest);
        }
        again
    }
}

#[derive(Clone)]
pub enum Destination {
    Remote(Remote),
    Embedded(Rc<Server>),
}

impl From<Remote> for Destination {
    fn from(remote: Remote) -> Self {
        Self::Remote(remote)
    }
}

impl Destination {
    /// The password in the link that led here.
    pub fn link_password(&self) -> Option<&str> {
        match self {
            Self::Remote(remote) => remote.password.as_deref(),
            Self::Embedded(_) => None,
        }
    }

    pub fn forget_link_password(&mut self) {
        if let Self::Remote(remote) = self {
            remote.password = None;
        }
    }

    /// The commands that bring someone else here, or into this match, and are short enough to type. None for a
    /// server that has no port.
    pub fn invitations(&self, id: Option<Id>) -> Vec<String> {
        let (addresses, tls) = match self {
            Self::Remote(remote) => (vec![remote.current_address()], remote.tls),
            Self::Embedded(server) => {
                let addresses = server.reach().borrow().addresses.clone();
                (addresses, server.facts.fingerprint.is_some())
            }
        };
        let id = id.map(|id| format!(" {id}")).unwrap_or_default();
        let flag = if tls { "" } else { " --no-tls" };
        let command = |address: &Address| {
            let address = address.short();
            // Some shells would read an IPv6 address's brackets as a pattern.
            let quote = if address.contains('[') { "\"" } else { "" };
            format!("parlor join {quote}{address}{quote}{id}{flag}")
        };
        addresses.iter().map(command).collect()
    }

    /// The link to send just now, with the key and the password. A host's is the one that reaches farthest.
    pub fn link(&self) -> Option<Invitation> {
        match self {
            Self::Remote(remote) => {
                let it = remote.contact.borrow().clone()?;
                let mut link = Invitation::new(it.address, it.fingerprint, it.password);
                if let Some(url) = it.public_url {
                    (link.https, link.address) = (url.https, url.address);
                }
                Some(link)
            }
            Self::Embedded(server) => server.reach().borrow().best_link(),
        }
    }

    /// What to say beside that link, if a browser will warn of it. Only a host knows.
    pub fn link_warning(&self) -> Option<&'static str> {
        let reach = self.hosted()?.reach().borrow().clone();
        reach.warning(&self.link()?)
    }

    pub fn hosted(&self) -> Option<&Rc<Server>> {
        match self {
            Self::Embedded(server) if server.facts.address.is_some() => Some(server),
            Self::Embedded(_) | Self::Remote(_) => None,
        }
    }

    pub fn is_local(&self) -> bool {
        matches!(self, Self::Embedded(_)) && self.hosted().is_none()
    }
}
