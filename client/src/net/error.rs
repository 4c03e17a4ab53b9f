//! What can go wrong on the way to a server.

use parlor_protocol::{Address, Code, Fingerprint, Invitation, Key, Refusal, Text};

/// Why there is no connection. Each message is one line that says what to do next.
#[derive(Debug, Clone, thiserror::Error)]
pub enum NetError {
    #[error("cannot reach {0}: {1}; check the address, and that the server is running")]
    Unreachable(Address, String),
    #[error("the connection to the server was lost: {0}")]
    Lost(String),
    /// The server's last words, which say whether its games are kept.
    #[error("{0}")]
    Stopped(Text),
    #[error("{0}{hint}", hint = hint(.0.code))]
    Refused(Refusal),
    #[error("what answers there is not a Parlor server; check the address and the port")]
    NotParlor,
    /// TLS on one side only, or a message that cannot be read.
    #[error("{0}")]
    Incompatible(String),
    /// The server speaks another version of the wire. Its own page always matches it.
    #[error("{reason}{}", page.as_ref().map(|page| format!(", or play in a browser: {page}")).unwrap_or_default())]
    OtherVersion {
        reason: Text,
        /// `None` if the reason gives the link, or the server's address is unknown.
        page: Option<Box<Invitation>>,
    },
    #[error(
        "the link's key does not fit the certificate of {address} ({key}, not {seen}); someone may be posing as \
         that server, or it has moved. Ask for a new link"
    )]
    WrongKey {
        address: Address,
        key: Key,
        seen: Fingerprint,
    },
    #[error(
        "the certificate of {address} has changed from {known} to {seen}; someone may be posing as that server. \
         If its owner confirms the new one, run: parlor trust {address} {seen}"
    )]
    CertificateChanged {
        address: Address,
        known: Fingerprint,
        seen: Fingerprint,
    },
    #[error(
        "no authority vouches for the certificate of {0} ({1}); someone may be posing as that server. Ask for its \
         whole link, which has #k= in it"
    )]
    Unvouched(Address, String),
    /// The client's own files cannot be used.
    #[error("{0}")]
    Files(String),
}

fn hint(code: Code) -> &'static str {
    match code {
        Code::NameTaken => {
            "; choose another with --name. If it is yours, get a code from a device that has it or from the host, \
             and give that to parlor add-device; or use parlor identity import"
        }
        Code::Password => "; give it with --password",
        _ => "",
    }
}

impl NetError {
    /// Gives a server of another version the link to its page, unless it has named one itself.
    pub(super) fn with_page(mut self, link: Invitation) -> Self {
        if let Self::OtherVersion { reason, page } = &mut self
            && !reason.as_str().contains("://")
        {
            *page = Some(link.into());
        }
        self
    }

    pub fn code(&self) -> Option<Code> {
        if let Self::Refused(refusal) = self {
            Some(refusal.code)
        } else {
            None
        }
    }

    /// Whether the same attempt could work later.
    pub fn may_pass(&self) -> bool {
        matches!(
            self,
            Self::Unreachable(..) | Self::Lost(_) | Self::Stopped(_)
        ) || matches!(self.code(), Some(Code::Limit | Code::Storage))
    }
}

impl From<Refusal> for NetError {
    fn from(refusal: Refusal) -> Self {
        if refusal.code == Code::Stopped {
            Self::Stopped(refusal.message)
        } else {
            Self::Refused(refusal)
        }
    }
}

impl From<anyhow::Error> for NetError {
    fn from(error: anyhow::Error) -> Self {
        Self::Files(format!("{error:#}"))
    }
}

impl From<std::io::Error> for NetError {
    fn from(error: std::io::Error) -> Self {
        let closed = error.kind() == std::io::ErrorKind::UnexpectedEof;
        Self::Lost(if closed {
            "the server closed it".into()
        } else {
            error.to_string()
        })
    }
}
