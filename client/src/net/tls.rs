//! TLS with no authorities: the server proves that it holds its certificate's key, and the caller compares
//! that certificate with its pin before it sends anything. Also the TLS of a web server, which may carry that.

use std::{cell::RefCell, io, rc::Rc, sync::Arc};

use futures_util::StreamExt;
use parlor_protocol::{Event, Fingerprint, wire};
use parlor_system::sha256;
use rustls::{
    ClientConfig, ConfigBuilder, DigitallySignedStruct, Error, RootCertStore, SignatureScheme,
    SupportedProtocolVersion, WantsVerifier,
    client::{
        danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
        verify_server_name,
    },
    crypto::{self, WebPkiSupportedAlgorithms},
    pki_types::{CertificateDer, ServerName, UnixTime},
    server::ParsedCertificate,
};
use tokio::{
    io::{AsyncRead, AsyncReadExt},
    net::TcpStream,
};
use tokio_rustls::TlsConnector;
use tokio_util::{codec::FramedRead, io::InspectReader};

use super::{
    connection::{Stream, check_hello},
    error::NetError,
};

/// The name in every Parlor server's own certificate.
const NAME: &str = "parlor";

#[derive(Debug)]
struct KeyHolder(WebPkiSupportedAlgorithms);

impl ServerCertVerifier for KeyHolder {
    fn verify_server_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: &ServerName<'_>,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        cert: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls12_signature(message, cert, signed, &self.0)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        cert: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls13_signature(message, cert, signed, &self.0)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.supported_schemes()
    }
}

#[allow(
    deprecated,
    reason = "ring lacks post-quantum key exchange, but builds without cmake or a system library"
)]
fn builder(
    versions: &[&'static SupportedProtocolVersion],
) -> io::Result<ConfigBuilder<ClientConfig, WantsVerifier>> {
    let builder = ClientConfig::builder_with_provider(crypto::ring::default_provider().into());
    builder
        .with_protocol_versions(versions)
        .map_err(io::Error::other)
}

/// It takes any certificate whose key the other end holds.
fn config(versions: &[&'static SupportedProtocolVersion]) -> io::Result<ClientConfig> {
    let builder = builder(versions)?;
    let verifier = KeyHolder(builder.crypto_provider().signature_verification_algorithms);
    Ok(builder
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(verifier))
        .with_no_client_auth())
}

/// The encrypted stream, and the certificate that its other end holds.
pub async fn secure(
    stream: impl Stream + 'static,
) -> Result<(Box<dyn Stream>, Fingerprint), NetError> {
    let name = ServerName::try_from(NAME).map_err(io::Error::other)?;
    // The start of the answer is kept, since it may be a refusal in the clear.
    let answer = Rc::new(RefCell::new(Vec::new()));
    let kept = Rc::downgrade(&answer);
    let stream = InspectReader::new(stream, move |bytes: &[u8]| {
        if let Some(answer) = kept.upgrade() {
            answer.borrow_mut().extend_from_slice(bytes);
        }
    });
    let connector = TlsConnector::from(Arc::new(config(&[&rustls::version::TLS13])?));
    let stream = match connector
        .connect(name.clone(), stream)
        .into_fallible()
        .await
    {
        Ok(stream) => stream,
        Err((error, rest)) if error.kind() == io::ErrorKind::InvalidData => {
            let answer = answer.take();
            let refusal = refusal_in_the_clear(answer.as_slice().chain(rest)).await;
            return Err(refusal.unwrap_or(NetError::NotParlor));
        }
        Err((error, _)) => return Err(error.into()),
    };
    // A web proxy may answer with a certificate of its own, which must not become the pin.
    let is_parlors = |certificate: &&CertificateDer<'_>| {
        ParsedCertificate::try_from(*certificate)
            .is_ok_and(|it| verify_server_name(&it, &name).is_ok())
    };
    let certificate = stream
        .get_ref()
        .1
        .peer_certificates()
        .and_then(<[_]>::first);
    let fingerprint = Fingerprint(sha256(
        certificate.filter(is_parlors).ok_or(NetError::NotParlor)?,
    ));
    Ok((Box::new(stream), fingerprint))
}

/// The outer TLS, which a web proxy ends. Its certificate is not judged: the server's own is, inside.
pub async fn to_proxy(tcp: TcpStream, host: &str) -> io::Result<Box<dyn Stream>> {
    to_web_server(tcp, host, config(rustls::DEFAULT_VERSIONS)?).await
}

/// The same with a certificate for `host` under one of the system's roots, or of those in `SSL_CERT_FILE`.
pub async fn to_vouched(tcp: TcpStream, host: &str) -> io::Result<Box<dyn Stream>> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    let builder = builder(rustls::DEFAULT_VERSIONS)?.with_root_certificates(roots);
    to_web_server(tcp, host, builder.with_no_client_auth()).await
}

async fn to_web_server(
    tcp: TcpStream,
    host: &str,
    mut config: ClientConfig,
) -> io::Result<Box<dyn Stream>> {
    let name = ServerName::try_from(host.to_owned()).map_err(io::Error::other)?;
    config.alpn_protocols = vec![b"http/1.1".into()];
    Ok(Box::new(
        TlsConnector::from(Arc::new(config))
            .connect(name, tcp)
            .await?,
    ))
}

/// What a server says that runs without TLS, or is too full to shake hands.
async fn refusal_in_the_clear(answer: impl AsyncRead + Unpin) -> Option<NetError> {
    let mut frames = FramedRead::new(answer, wire::codec(wire::MAX_REQUEST));
    if let Err(refused) = check_hello(&frames.next().await?.ok()?) {
        return Some(refused);
    }
    match wire::decode_event(&frames.next().await?.ok()?).ok()? {
        (_, Event::Error(refusal)) => Some(NetError::Refused(refusal)),
        _ => None,
    }
}
