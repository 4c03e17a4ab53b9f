//! The certificate that a server makes once and keeps. Clients pin it, so no authority signs it.

use std::{fs, io, path::Path, sync::Arc};

use anyhow::{Context, Result};
use parlor_protocol::Fingerprint;
use rustls::{CipherSuite, ServerConfig, pki_types::PrivatePkcs8KeyDer};
use tokio_rustls::TlsAcceptor;

use crate::{
    private, sha256,
    store::{self, Db, Form},
};

pub struct Credentials(store::Credentials);

fn generate() -> Result<store::Credentials> {
    let made = rcgen::generate_simple_self_signed(["parlor".to_owned()])?;
    Ok(store::Credentials {
        certificate: made.cert.der().to_vec(),
        key: made.signing_key.serialize_der(),
    })
}

impl Credentials {
    /// In the database, so that a backup is the whole server.
    pub fn in_database(db: &Db) -> Result<Self> {
        let stored = db.credentials();
        if let Some(stored) = stored.context("cannot use the stored certificate")? {
            return Ok(Self(stored));
        }
        let made = generate()?;
        db.set_credentials(&made)?;
        Ok(Self(made))
    }

    /// For a server that has no database of its own. If two start at once, both use the first one's.
    pub fn in_folder(folder: &Path) -> Result<Self> {
        let path = folder.join("in-memory-server.key");
        let load = || {
            if !path.exists()
                && let Err(lost) =
                    private::stage(folder, &generate()?.encode())?.persist_noclobber(&path)
                && lost.error.kind() != io::ErrorKind::AlreadyExists
            {
                return Err(lost.error.into());
            }
            private::sync_folder(folder)?;
            let stored = Form::decode(&fs::read(&path)?).ok();
            stored
                .map(Self)
                .context("it is damaged, or from a newer Parlor")
        };
        load().with_context(|| format!("cannot use the certificate in {}", path.display()))
    }

    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint(sha256(&self.0.certificate))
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
                vec![self.0.certificate.into()],
                PrivatePkcs8KeyDer::from(self.0.key).into(),
            )?;
        // Clients check the certificate on every connection, so tickets would only cost memory.
        config.send_tls13_tickets = 0;
        config.ignore_client_order = true;
        Ok(Arc::new(config).into())
    }
}
