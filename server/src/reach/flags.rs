use clap::{Args, builder::FalseyValueParser};
use parlor_protocol::{Address, DEFAULT_PORT, ParseError};

use super::bore::CONTROL_PORT;

/// A way in from the internet.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Way {
    /// The router is asked to forward a port.
    Router,
    /// Guests come through a `bore` server.
    Tunnel {
        /// Its control port.
        server: Address,
        /// What it asks of those who open tunnels.
        secret: Option<String>,
    },
}

impl Way {
    /// Through the `bore` server at `host` or `host:port`.
    pub fn tunnel(server: &str, secret: Option<String>) -> Result<Self, ParseError> {
        let server = bore_server(server)?;
        Ok(Self::Tunnel { server, secret })
    }
}

fn bore_server(text: &str) -> Result<Address, ParseError> {
    let mut address: Address = text.parse()?;
    if address.port == DEFAULT_PORT && !text.trim().ends_with(&format!(":{DEFAULT_PORT}")) {
        address.port = CONTROL_PORT;
    }
    Ok(address)
}

/// The flags that open a server to the internet.
#[derive(Clone, Default, Args)]
#[command(next_help_heading = "From far away")]
pub struct InternetFlags {
    /// Ask the router to open the port, and make a password if there is none
    #[arg(long, env = "PARLOR_INTERNET", value_parser = FalseyValueParser::new())]
    internet: bool,
    /// Be reached through this bore server, such as bore.pub, and make a password if there is none
    #[arg(long, env = "PARLOR_VIA", value_name = "HOST", value_parser = bore_server)]
    via: Option<Address>,
    /// That bore server's secret
    #[arg(
        long,
        env = "PARLOR_VIA_SECRET",
        hide_env_values = true,
        value_name = "SECRET",
        requires = "via"
    )]
    via_secret: Option<String>,
}

impl InternetFlags {
    pub(crate) fn ways(&self) -> Vec<Way> {
        let secret = self.via_secret.clone().filter(|secret| !secret.is_empty());
        let tunnel = self
            .via
            .clone()
            .map(|server| Way::Tunnel { server, secret });
        let router = self.internet.then_some(Way::Router);
        router.into_iter().chain(tunnel).collect()
    }
}
