//! Requests to other servers: an authority that issues certificates, and browsers' push services.

use std::{error::Error, sync::Arc};

use anyhow::{Result, ensure};
use hyper::body::Body;
use hyper_rustls::{HttpsConnector, HttpsConnectorBuilder};
use hyper_util::{
    client::legacy::{
        self,
        connect::{Connect, HttpConnector},
    },
    rt::{TokioExecutor, TokioTimer},
};
use parlor_protocol::text;
use rustls::{ClientConfig, RootCertStore};

use crate::net::provider;

pub type Client<Resolver, B> = legacy::Client<HttpsConnector<HttpConnector<Resolver>>, B>;

/// It speaks only HTTPS, follows no redirect, and trusts the system's roots or those in `SSL_CERT_FILE`. Reading them blocks.
pub fn client<Resolver, B>(resolver: Resolver) -> Result<Client<Resolver, B>>
where
    HttpsConnector<HttpConnector<Resolver>>: Connect + Clone,
    B: Body<Data: Send> + Send,
{
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    ensure!(
        !roots.is_empty(),
        "this system has no trusted root certificates; install them, or name a file of them in SSL_CERT_FILE"
    );
    let tls = ClientConfig::builder_with_provider(Arc::new(provider()))
        .with_safe_default_protocol_versions()?
        .with_root_certificates(roots)
        .with_no_client_auth();
    let mut tcp = HttpConnector::new_with_resolver(resolver);
    tcp.enforce_http(false);
    let connector = HttpsConnectorBuilder::new()
        .with_tls_config(tls)
        .https_only()
        .enable_http1()
        .wrap_connector(tcp);
    let mut builder = legacy::Client::builder(TokioExecutor::new());
    Ok(builder.pool_timer(TokioTimer::new()).build(connector))
}

/// The client's own errors say only which step failed, and their innermost source why.
pub fn cause(mut error: &dyn Error) -> String {
    while let Some(source) = error.source() {
        error = source;
    }
    text::clean(&error.to_string()).to_string()
}
