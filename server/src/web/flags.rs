use std::net::IpAddr;

use clap::{Args, builder::FalseyValueParser};
use ipnet::IpNet;
use parlor_protocol::Invitation;

/// The flags for the page and `/api`.
#[derive(Debug, Clone, Default, Args)]
#[command(next_help_heading = "Browsers")]
pub struct WebFlags {
    /// Serve no page and no WebSocket
    #[arg(long, env = "PARLOR_NO_WEB", value_parser = FalseyValueParser::new())]
    pub no_web: bool,
    /// Where the world reaches this server; links and QR codes use it, and the server answers to its name
    #[arg(long, env = "PARLOR_PUBLIC_URL", value_name = "URL", value_parser = public_url)]
    pub public_url: Option<Invitation>,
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

pub fn network(text: &str) -> Result<IpNet, String> {
    let text = text.trim();
    let single = || text.parse().map(|it: IpAddr| it.to_canonical().into());
    let parsed = text.parse().or_else(|_| single());
    parsed.map_err(|_| "expected an IP address, or a network such as 172.17.0.0/16".into())
}

fn public_url(text: &str) -> Result<Invitation, String> {
    let text = text.trim();
    let is_root = |(_, rest): (&str, &str)| {
        let place = rest.strip_suffix('/').unwrap_or(rest);
        place.is_ascii() && !place.contains(['/', '?', '#', '@'])
    };
    if !text.split_once("://").is_some_and(is_root) {
        return Err("expected a link with no path, such as https://parlor.example.org".into());
    }
    text.parse::<Invitation>().map_err(|why| why.to_string())
}
