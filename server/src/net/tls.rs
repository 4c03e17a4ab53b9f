//! The certificate that a server makes once and keeps. Clients pin it, so no authority signs it.

use std::{fs, io, path::Path, sync::Arc};

use anyhow::{Context, Result, ensure};
use parlor_protocol::{Fingerprint, wire};
use rustls::{CipherSuite, ServerConfig, pki_types::PrivatePkcs8KeyDer};
use serde::{Deserialize, Serialize};
use tokio_rustls::TlsAcceptor;

use crate::{private, sha256, store::Db};

const FORMAT: u8 = 1;

#[derive(Serialize, Deserialize)]
pub struct Credentials {
    format: u8,
    certificate: Vec<u8>,
    key: Vec<u8>,
}

impl Credentials {
    fn generate() -> Result<Vec<u8>> {
        let made = rcgen::generate_simple_self_signed(["parlor".to_owned()])?;
        Ok(wire::encode(&Self {
            format: FORMAT,
            certificate: made.cert.der().to_vec(),
            key: made.signing_key.serialize_der(),
        }))
    }

    fn decode(bytes: &[u8]) -> Result<Self> {
        ensure!(
            bytes.first().is_none_or(|&format| format <= FORMAT),
            "it is damaged, or from a newer Parlor"
        );
        wire::decode(bytes).context("it is damaged")
    }

    /// In the database, so that a backup is the whole server.
    pub fn in_database(db: &Db) -> Result<Self> {
        if db.credentials()?.is_none() {
            db.set_credentials(&Self::generate()?)?;
        }
        Self::decode(&db.credentials()?.unwrap_or_default())
            .context("cannot use the stored certificate")
    }

    /// For a server that has no database of its own. If two start at once, both use the first one's.
    pub fn in_folder(folder: &Path) -> Result<Self> {
        let path = folder.join("in-memory-server.key");
        let load = || {
            if !path.exists()
                && let Err(lost) =
                    private::stage(folder, &Self::generate()?)?.persist_noclobber(&path)
                && lost.error.kind() != io::ErrorKind::AlreadyExists
            {
                return Err(lost.error.into());
            }
            Self::decode(&fs::read(&path)?)
        };
        load().with_context(|| format!("cannot use the certificate in {}", path.display()))
    }

    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint(sha256(&self.certificate))
    }

    #[allow(
        deprecated,
        reason = "ring lacks post-quantum key exchange, but builds without cmake or a system library"
    )]
    pub fn acceptor(self) -> Result<TlsAcceptor> {
        let mut provider = rustls::crypto::ring::default_provider();
        // As strong as the key exchange, and the cheapest for short records.
        provider
            .cipher_suites
            .sort_by_key(|suite| suite.suite() != CipherSuite::TLS13_AES_128_GCM_SHA256);
        let mut config = ServerConfig::builder_with_provider(Arc::new(provider))
            .with_protocol_versions(&[&rustls::version::TLS13])?
            .with_no_client_auth()
            .with_single_cert(
                vec![self.certificate.into()],
                PrivatePkcs8KeyDer::from(self.key).into(),
            )?;
        // Clients check the certificate on every connection, so tickets would only cost memory.
        config.send_tls13_tickets = 0;
        config.ignore_client_order = true;
        Ok(Arc::new(config).into())
    }
}
