//! What can go wrong on the way to a server.

use parlor_protocol::{Address, Code, Fingerprint, Key, Refusal};

/// How the message begins when a certificate does not fit a link.
const WRONG_KEY: &str = "the link's key does not fit";

/// Why there is no connection. Each message is one line that says what to do next.
#[derive(Debug, Clone, thiserror::Error)]
pub enum NetError {
    #[error("cannot reach {0}: {1}; check the address, and that the server is running")]
    Unreachable(Address, String),
    #[error("the connection to the server was lost: {0}")]
    Lost(String),
    #[error("{0}{hint}", hint = hint(.0.code))]
    Refused(Refusal),
    /// Another protocol, another version of ours, or TLS on one side only.
    #[error("{0}")]
    Incompatible(String),
    #[error(
        "the certificate of {address} has changed from {known} to {seen}; someone may be posing as that server. \
         If its owner confirms the new one, run: parlor trust {address} {seen}"
    )]
    CertificateChanged {
        address: Address,
        known: Fingerprint,
        seen: Fingerprint,
    },
    /// The client's own files cannot be used.
    #[error("{0}")]
    Files(String),
}

fn hint(code: Code) -> &'static str {
    match code {
        Code::NameTaken => {
            "; choose another with --name, or bring yours with parlor identity import"
        }
        Code::Password => "; give it with --password",
        _ => "",
    }
}

impl NetError {
    /// This type is frozen, and [`Self::CertificateChanged`] needs a whole fingerprint, which a link may lack.
    pub(super) fn wrong_key(address: &Address, key: &Key, seen: Fingerprint) -> Self {
        Self::Incompatible(format!(
            "{WRONG_KEY} the certificate of {address} ({key}, not {seen}); someone may be posing as that \
             server, or it has moved. Ask for a new link"
        ))
    }

    /// Whether the server is not the one that was pinned, or that a link names.
    pub(crate) fn is_wrong_certificate(&self) -> bool {
        matches!(self, Self::CertificateChanged { .. })
            || matches!(self, Self::Incompatible(why) if why.starts_with(WRONG_KEY))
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
        matches!(self, Self::Unreachable(..) | Self::Lost(_))
            || matches!(self.code(), Some(Code::Limit | Code::Storage))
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
