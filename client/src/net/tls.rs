//! TLS with no authorities: the server proves that it holds its certificate's key, and the caller compares
//! that certificate with its pin before it sends anything.

use std::{io, sync::Arc};

use parlor_protocol::{Event, Fingerprint, wire};
use parlor_system::sha256;
use rustls::{
    ClientConfig, DigitallySignedStruct, Error, SignatureScheme,
    client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
    crypto::{self, WebPkiSupportedAlgorithms},
    pki_types::{CertificateDer, ServerName, UnixTime},
};
use tokio::{io::AsyncWriteExt, net::TcpStream};
use tokio_rustls::TlsConnector;
use tokio_util::codec::FramedRead;

use super::{
    connection::{NOT_PARLOR, Stream, check_hello},
    error::NetError,
};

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
fn connector() -> Result<TlsConnector, Error> {
    let provider = crypto::ring::default_provider();
    let verifier = Arc::new(KeyHolder(provider.signature_verification_algorithms));
    let builder = ClientConfig::builder_with_provider(provider.into())
        .with_protocol_versions(&[&rustls::version::TLS13])?;
    Ok(Arc::new(
        builder
            .dangerous()
            .with_custom_certificate_verifier(verifier)
            .with_no_client_auth(),
    )
    .into())
}

/// The encrypted stream, and the certificate that its other end holds.
pub async fn secure(tcp: TcpStream) -> Result<(Box<dyn Stream>, Fingerprint), NetError> {
    let incompatible =
        |why: &dyn std::fmt::Display| NetError::Incompatible(format!("{NOT_PARLOR} ({why})"));
    let name = ServerName::try_from("parlor").map_err(|error| incompatible(&error))?;
    // The opening message is sent by hand, to see whether the answer is TLS or a refusal in the clear.
    let mut opening = Vec::new();

    let tcp = tcp.into_std()?;
    let (mut ours, theirs) = (
        TcpStream::from_std(tcp.try_clone()?)?,
        TcpStream::from_std(tcp)?,
    );
    let connector = connector().map_err(|error| incompatible(&error))?;
    let connecting = connector.connect_with(name, theirs, |connection| {
        drop(connection.write_tls(&mut opening))
    });
    ours.write_all(&opening).await?;
    let mut first = [0];
    if ours.peek(&mut first).await? == 1 && first != [wire::TLS_FIRST_BYTE] {
        return Err(refusal_in_the_clear(ours)
            .await
            .unwrap_or_else(|| NetError::Incompatible(NOT_PARLOR.into())));
    }
    let stream = connecting.await.map_err(|error| match error.kind() {
        io::ErrorKind::InvalidData => incompatible(&error),
        _ => error.into(),
    })?;
    let certificate = stream
        .get_ref()
        .1
        .peer_certificates()
        .and_then(<[_]>::first);
    let fingerprint = Fingerprint(sha256(
        certificate.ok_or_else(|| incompatible(&"it has no certificate"))?,
    ));
    Ok((Box::new(stream), fingerprint))
}

/// What a server says that runs without TLS, or is too full to shake hands.
async fn refusal_in_the_clear(tcp: TcpStream) -> Option<NetError> {
    use futures_util::StreamExt;

    let mut frames = FramedRead::new(tcp, wire::codec(wire::MAX_REQUEST));
    if let Err(refused) = check_hello(&frames.next().await?.ok()?) {
        return Some(refused);
    }
    match wire::decode_event(&frames.next().await?.ok()?).ok()? {
        (_, Event::Error(refusal)) => Some(NetError::Refused(refusal)),
        _ => None,
    }
}
