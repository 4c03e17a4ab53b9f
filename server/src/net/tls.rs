//! The certificate that a server makes once and keeps. Clients pin it, so no authority signs it. Browsers
//! can be shown another.

use std::{
    fs, io,
    path::Path,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use anyhow::{Context, Result};
use parlor_protocol::Fingerprint;
use rustls::{
    CipherSuite, ServerConfig,
    crypto::CryptoProvider,
    pki_types::PrivatePkcs8KeyDer,
    server::{ClientHello, ResolvesServerCert},
    sign::CertifiedKey,
};
use tokio_rustls::TlsAcceptor;

use crate::{
    certificate::Chain,
    private, sha256,
    store::{self, Db, Form},
};

/// The name in the server's own certificate, which terminals ask for whatever the address.
const NAME: &str = "parlor";
/// The application protocol of an authority that comes to check.
const ACME: &[u8] = b"acme-tls/1";

pub struct Credentials(store::Credentials);

fn generate() -> Result<store::Credentials> {
    let made = rcgen::generate_simple_self_signed([NAME.to_owned()])?;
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

    pub fn certificates(self) -> Result<Arc<Certificates>> {
        let chain = vec![self.0.certificate.into()];
        let key = PrivatePkcs8KeyDer::from(self.0.key).into();
        Ok(Arc::new(Certificates {
            pinned: Arc::new(CertifiedKey::from_der(chain, key, &provider())?),
            others: Mutex::default(),
        }))
    }
}

#[allow(
    deprecated,
    reason = "ring lacks post-quantum key exchange, but builds without cmake or a system library"
)]
pub fn provider() -> CryptoProvider {
    let mut provider = rustls::crypto::ring::default_provider();
    // As strong as the key exchange, and the cheapest for short records.
    provider
        .cipher_suites
        .sort_by_key(|suite| suite.suite() != CipherSuite::TLS13_AES_128_GCM_SHA256);
    provider
}

/// What each kind of client is shown.
#[derive(Debug)]
pub struct Certificates {
    pinned: Arc<CertifiedKey>,
    others: Mutex<Others>,
}

#[derive(Debug, Default)]
struct Others {
    for_browsers: Option<Arc<CertifiedKey>>,
    for_authority: Option<Arc<CertifiedKey>>,
}

impl Certificates {
    pub fn acceptor(self: Arc<Self>, expects_authority: bool) -> Result<TlsAcceptor> {
        let mut config = ServerConfig::builder_with_provider(Arc::new(provider()))
            .with_protocol_versions(&[&rustls::version::TLS13])?
            .with_no_client_auth()
            .with_cert_resolver(self);
        // Clients check the certificate on every connection, so tickets would only cost memory.
        config.send_tls13_tickets = 0;
        config.ignore_client_order = true;
        if expects_authority {
            config.alpn_protocols = vec![ACME.into(), b"http/1.1".into()];
        }
        Ok(Arc::new(config).into())
    }

    /// From the next handshake on.
    pub fn show_browsers(&self, chain: &Chain) {
        self.others().for_browsers = Some(chain.certified.clone());
    }

    pub fn show_authority(&self, proof: Option<Arc<CertifiedKey>>) {
        self.others().for_authority = proof;
    }

    fn others(&self) -> MutexGuard<'_, Others> {
        self.others.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ResolvesServerCert for Certificates {
    /// A machine may be called `parlor` too, but a browser always offers an application protocol.
    fn resolve(&self, hello: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        if hello
            .alpn()
            .is_some_and(|mut offered| offered.any(|it| it == ACME))
        {
            return self.others().for_authority.clone();
        }
        let is_terminal = hello.server_name() == Some(NAME) && hello.alpn().is_none();
        let for_browsers = self.others().for_browsers.clone().filter(|_| !is_terminal);
        Some(for_browsers.unwrap_or_else(|| self.pinned.clone()))
    }
}
