use std::{
    sync::Arc,
    time::{Duration, SystemTime},
};

use anyhow::{Context, Result, ensure};
use rustls::{
    client::verify_server_name,
    pki_types::{CertificateDer, PrivateKeyDer, ServerName, pem::PemObject},
    server::ParsedCertificate,
    sign::CertifiedKey,
};

use crate::net::provider;

/// A certificate from an authority, with its issuers' and its key.
#[derive(Debug, Clone)]
pub struct Chain {
    pub certified: Arc<CertifiedKey>,
    pub leaf: CertificateDer<'static>,
    pub begins: SystemTime,
    pub ends: SystemTime,
}

impl PartialEq for Chain {
    fn eq(&self, other: &Self) -> bool {
        self.certified.cert == other.certified.cert
    }
}

impl Eq for Chain {}

pub fn certificates_in(pem: &str) -> Result<Vec<CertificateDer<'static>>> {
    let all: Vec<_> = CertificateDer::pem_slice_iter(pem.as_bytes()).collect::<Result<_, _>>()?;
    ensure!(!all.is_empty(), "it holds no certificate in PEM");
    Ok(all)
}

pub fn key_in(pem: &str) -> Result<PrivateKeyDer<'static>> {
    let key = PrivateKeyDer::from_pem_slice(pem.as_bytes());
    key.context("it holds no private key in PEM, or one with a passphrase")
}

/// A time before 1970 is as good as that year.
pub fn since_1970(seconds: i64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(seconds.try_into().unwrap_or(0))
}

impl Chain {
    pub fn new(
        certificates: Vec<CertificateDer<'static>>,
        key: PrivateKeyDer<'static>,
    ) -> Result<Self> {
        let certified = CertifiedKey::from_der(certificates, key, &provider())?;
        let leaf = certified.end_entity_cert()?.clone().into_owned();
        let validity = x509_parser::parse_x509_certificate(&leaf)?
            .1
            .validity()
            .clone();
        Ok(Self {
            certified: Arc::new(certified),
            leaf,
            begins: since_1970(validity.not_before.timestamp()),
            ends: since_1970(validity.not_after.timestamp()),
        })
    }

    /// From one text that holds both the certificates and the key.
    pub fn from_pem(pem: &str) -> Result<Self> {
        Self::new(certificates_in(pem)?, key_in(pem)?)
    }

    /// Whether it is for this name or address, and has not run out.
    pub fn is_good_for(&self, host: &str) -> bool {
        let parts = ParsedCertificate::try_from(&self.leaf)
            .ok()
            .zip(ServerName::try_from(host).ok());
        SystemTime::now() < self.ends
            && parts.is_some_and(|(leaf, name)| verify_server_name(&leaf, &name).is_ok())
    }

    pub fn lifetime(&self) -> Duration {
        self.ends.duration_since(self.begins).unwrap_or_default()
    }
}
