//! The certificate that a server makes once and keeps. Clients pin it, so no authority signs it. Browsers
//! can be shown another.

use std::{fs, io, path::Path, sync::Arc};

use anyhow::{Context, Result, ensure};
use parlor_protocol::Fingerprint;
use rustls::{
    CipherSuite, ServerConfig,
    crypto::CryptoProvider,
    pki_types::{CertificateDer, PrivateKeyDer, PrivatePkcs8KeyDer, pem::PemObject},
    server::{ClientHello, ResolvesServerCert},
    sign::CertifiedKey,
};
use tokio_rustls::TlsAcceptor;

use crate::{
    private, sha256,
    store::{self, Db, Form},
};

/// The name in the server's own certificate, which terminals ask for whatever the address.
const NAME: &str = "parlor";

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

    pub fn acceptor(self, for_browsers: Option<BrowserCertificate>) -> Result<TlsAcceptor> {
        let chain = vec![self.0.certificate.into()];
        let key = PrivatePkcs8KeyDer::from(self.0.key).into();
        let pinned = Arc::new(CertifiedKey::from_der(chain, key, &provider())?);
        let certificates = Certificates {
            for_browsers: for_browsers.map_or_else(|| pinned.clone(), |given| given.0),
            pinned,
        };
        let mut config = ServerConfig::builder_with_provider(Arc::new(provider()))
            .with_protocol_versions(&[&rustls::version::TLS13])?
            .with_no_client_auth()
            .with_cert_resolver(Arc::new(certificates));
        // Clients check the certificate on every connection, so tickets would only cost memory.
        config.send_tls13_tickets = 0;
        config.ignore_client_order = true;
        Ok(Arc::new(config).into())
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

/// A certificate from an authority that browsers trust.
pub struct BrowserCertificate(Arc<CertifiedKey>);

impl BrowserCertificate {
    pub fn load(chain_file: &Path, key_file: &Path) -> Result<Self> {
        let unusable = |flag, file: &Path| format!("cannot use {flag} {}", file.display());
        let chain = read_chain(chain_file).with_context(|| unusable("--tls-cert", chain_file))?;
        let key = read_key(key_file).with_context(|| unusable("--tls-key", key_file))?;
        let certified = CertifiedKey::from_der(chain, key, &provider());
        let certified = certified.context("--tls-cert and --tls-key do not make a pair")?;
        Ok(Self(Arc::new(certified)))
    }
}

/// Editors on Windows begin a file with a byte order mark, and a pasted block is often indented.
fn read_pem(file: &Path) -> Result<String> {
    let text = String::from_utf8(fs::read(file)?).ok();
    let text = text.context("it is not PEM text in UTF-8")?;
    let lines = text.trim_start_matches('\u{feff}').split(['\r', '\n']);
    Ok(lines.map(str::trim).collect::<Vec<_>>().join("\n"))
}

fn read_chain(file: &Path) -> Result<Vec<CertificateDer<'static>>> {
    let text = read_pem(file)?;
    let chain: Vec<_> =
        CertificateDer::pem_slice_iter(text.as_bytes()).collect::<Result<_, _>>()?;
    ensure!(!chain.is_empty(), "it holds no certificate in PEM");
    Ok(chain)
}

fn read_key(file: &Path) -> Result<PrivateKeyDer<'static>> {
    let key = PrivateKeyDer::from_pem_slice(read_pem(file)?.as_bytes());
    key.context("it holds no private key in PEM, or one with a passphrase")
}

#[derive(Debug)]
struct Certificates {
    pinned: Arc<CertifiedKey>,
    for_browsers: Arc<CertifiedKey>,
}

impl ResolvesServerCert for Certificates {
    /// A machine may be called `parlor` too, but a browser always offers an application protocol.
    fn resolve(&self, hello: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        let is_terminal = hello.server_name() == Some(NAME) && hello.alpn().is_none();
        let chosen = if is_terminal {
            &self.pinned
        } else {
            &self.for_browsers
        };
        Some(chosen.clone())
    }
}
