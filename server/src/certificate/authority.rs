//! An account with an ACME authority. It proves a host by TLS-ALPN-01, which needs no port but that of HTTPS.

use std::{
    ops::Range,
    pin::Pin,
    sync::Arc,
    time::{Duration, SystemTime},
};

use anyhow::{Context, Result, anyhow};
use bytes::Bytes;
use http_body_util::{BodyExt, Limited};
use hyper::{Request, header};
use hyper_util::client::legacy::connect::dns::GaiResolver;
use instant_acme::{
    Account, AuthorizationStatus, BodyWrapper, BytesResponse, CertificateIdentifier, ChallengeType,
    Error, HttpClient, Identifier, Key, NewOrder, Order, OrderStatus, Problem, RetryPolicy,
};
use jiff::fmt::rfc2822::DateTimeParser;
use rcgen::{CertificateParams, CustomExtension, KeyPair};
use rustls::{pki_types::PrivatePkcs8KeyDer, sign::CertifiedKey};
use tokio::{sync::watch, task::spawn_blocking, time::timeout};

use super::chain::{Chain, since_1970};
use crate::{
    https,
    net::{Certificates, provider},
};

const REQUEST_TIME: Duration = Duration::from_secs(30);
const POLLING: RetryPolicy = RetryPolicy::new().timeout(Duration::from_secs(180));
const LONGEST_ANSWER: usize = 1 << 20;
/// Let's Encrypt issues for an address under no other.
const ADDRESS_PROFILE: &str = "shortlived";

/// How long the latest refusal asked us to stay away. The library does not pass that on.
pub type RetryAfter = watch::Sender<Option<Duration>>;

pub struct Authority(Account);

/// What an authority says about a certificate's renewal.
pub struct Advice {
    pub window: Range<SystemTime>,
    pub ask_again_in: Duration,
}

impl Authority {
    /// Finds the account of this key, or makes one.
    pub async fn log_in(directory: &str, key: &[u8], retry_after: RetryAfter) -> Result<Self> {
        let client = spawn_blocking(|| https::client(GaiResolver::new())).await??;
        let builder = Account::builder_with_http(Box::new(Http {
            client,
            retry_after,
        }));
        let key = PrivatePkcs8KeyDer::from(key.to_vec());
        let key = (Key::from_pkcs8_der(key.clone_key())?, key.into());
        Ok(Self(
            builder.create_from_key(key, directory.into()).await?.0,
        ))
    }

    /// `None` if it gives none.
    pub async fn advice(&self, chain: &Chain) -> Option<Advice> {
        let id = CertificateIdentifier::try_from(&chain.leaf).ok()?;
        let (info, ask_again_in) = self.0.renewal_info(&id).await.ok()?;
        let window = info.suggested_window;
        Some(Advice {
            window: since_1970(window.start.unix_timestamp())
                ..since_1970(window.end.unix_timestamp()),
            ask_again_in,
        })
    }

    /// Returns the new certificate and its key, in PEM. Saying which one it replaces spares it some of the limits.
    pub async fn order(
        &self,
        host: &str,
        replaced: Option<&Chain>,
        shown: &Certificates,
    ) -> Result<String> {
        let address = host.parse().ok();
        let identifiers = [address.map_or_else(|| Identifier::Dns(host.into()), Identifier::Ip)];
        let mut wanted = NewOrder::new(&identifiers);
        if address.is_some() && self.0.profiles().any(|it| it.name == ADDRESS_PROFILE) {
            wanted = wanted.profile(ADDRESS_PROFILE);
        }
        if let Some(id) =
            replaced.and_then(|chain| CertificateIdentifier::try_from(&chain.leaf).ok())
        {
            wanted = wanted.replaces(id);
        }
        let mut order = self.0.new_order(&wanted).await?;
        let proved = prove(&mut order, host, shown).await;
        shown.show_authority(None);
        proved?;
        let key = order.finalize().await?;
        Ok(format!(
            "{}\n{key}",
            order.poll_certificate(&POLLING).await?
        ))
    }
}

async fn prove(order: &mut Order, host: &str, shown: &Certificates) -> Result<()> {
    let mut authorizations = order.authorizations();
    while let Some(authorization) = authorizations.next().await {
        let mut authorization = authorization?;
        if authorization.status == AuthorizationStatus::Pending {
            let challenge = authorization.challenge(ChallengeType::TlsAlpn01);
            let mut challenge =
                challenge.context("the authority offers no check by TLS-ALPN-01")?;
            let digest = challenge.key_authorization().digest().as_ref().to_vec();
            shown.show_authority(Some(proof(host, &digest)?));
            challenge.set_ready().await?;
        }
    }
    if order.poll_ready(&POLLING).await? == OrderStatus::Ready {
        return Ok(());
    }
    Err(match failed_challenge(order).await {
        Some(problem) => Error::Api(problem).into(),
        None => anyhow!("the authority has dropped the order"),
    })
}

/// An order that has failed need not say why itself.
async fn failed_challenge(order: &mut Order) -> Option<Problem> {
    let mut authorizations = order.authorizations();
    let mut authorization = authorizations.next().await?.ok()?;
    let challenges = &authorization.refresh().await.ok()?.challenges;
    challenges.iter().find_map(|it| it.error.clone())
}

/// The certificate of RFC 8737. rustls would not parse its critical extension, so the key is loaded apart.
fn proof(host: &str, digest: &[u8]) -> Result<Arc<CertifiedKey>> {
    let (key, mut params) = (
        KeyPair::generate()?,
        CertificateParams::new([host.to_owned()])?,
    );
    params.custom_extensions = vec![CustomExtension::new_acme_identifier(digest)];
    let certificate = params.self_signed(&key)?.der().clone();
    let key = PrivatePkcs8KeyDer::from(key.serialize_der()).into();
    let key = provider().key_provider.load_private_key(key)?;
    Ok(Arc::new(CertifiedKey::new(vec![certificate], key)))
}

#[derive(Clone)]
struct Http {
    client: https::Client<GaiResolver, BodyWrapper<Bytes>>,
    retry_after: RetryAfter,
}

impl Http {
    async fn fetch(self, request: Request<BodyWrapper<Bytes>>) -> Result<BytesResponse, Error> {
        let response = self.client.request(request).await;
        let (parts, body) = response.map_err(|it| Error::Other(it.into()))?.into_parts();
        let asked = parts
            .headers
            .get(header::RETRY_AFTER)
            .filter(|_| !parts.status.is_success());
        self.retry_after
            .send_replace(asked.and_then(|it| delay(it.to_str().ok()?)));
        let body = Limited::new(body, LONGEST_ANSWER).collect().await;
        let body = Box::new(body.map_err(Error::Other)?.to_bytes());
        Ok(BytesResponse { parts, body })
    }
}

impl HttpClient for Http {
    fn request(
        &self,
        request: Request<BodyWrapper<Bytes>>,
    ) -> Pin<Box<dyn Future<Output = Result<BytesResponse, Error>> + Send>> {
        let fetching = timeout(REQUEST_TIME, self.clone().fetch(request));
        Box::pin(async {
            fetching
                .await
                .map_err(|_| Error::Other("it does not answer".into()))?
        })
    }
}

/// A `Retry-After`, which is seconds or a date.
fn delay(value: &str) -> Option<Duration> {
    if let Ok(seconds) = value.trim().parse() {
        return Some(Duration::from_secs(seconds));
    }
    let date = DateTimeParser::new().parse_timestamp(value).ok()?;
    SystemTime::from(date)
        .duration_since(SystemTime::now())
        .ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_delay_is_seconds_or_a_date_that_is_still_to_come() {
        assert_eq!(delay(" 120"), Some(Duration::from_secs(120)));
        assert!(delay("Tue, 31 Dec 2999 23:59:59 GMT") > Some(Duration::from_secs(1 << 30)));
        assert_eq!(
            [delay("Fri, 31 Dec 1999 23:59:59 GMT"), delay("soon")],
            [None; 2]
        );
    }
}
