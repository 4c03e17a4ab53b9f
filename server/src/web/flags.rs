use std::{net::IpAddr, path::PathBuf};

use clap::{Args, builder::FalseyValueParser};
use ipnet::IpNet;

/// The flags for the page and `/api`.
#[derive(Debug, Clone, Default, Args)]
#[command(next_help_heading = "Browsers")]
pub struct WebFlags {
    /// Serve no page and no WebSocket
    #[arg(long, env = "PARLOR_NO_WEB", value_parser = FalseyValueParser::new())]
    pub no_web: bool,
    /// A certificate chain for browsers, in PEM; terminals keep the one that they have pinned
    #[arg(
        long,
        env = "PARLOR_TLS_CERT",
        value_name = "FILE",
        requires = "tls_key"
    )]
    pub tls_cert: Option<PathBuf>,
    /// The private key of --tls-cert, in PEM
    #[arg(
        long,
        env = "PARLOR_TLS_KEY",
        value_name = "FILE",
        requires = "tls_cert"
    )]
    pub tls_key: Option<PathBuf>,
    /// Believe X-Forwarded-For from this address or network; it can be repeated
    #[arg(
        long,
        env = "PARLOR_TRUSTED_PROXY",
        value_name = "ADDR",
        value_delimiter = ',',
        value_parser = network
    )]
    pub trusted_proxy: Vec<IpNet>,
}

fn network(text: &str) -> Result<IpNet, String> {
    let text = text.trim();
    let single = || text.parse().map(|it: IpAddr| it.to_canonical().into());
    let parsed = text.parse().or_else(|_| single());
    parsed.map_err(|_| "expected an IP address, or a network such as 172.17.0.0/16".into())
}
