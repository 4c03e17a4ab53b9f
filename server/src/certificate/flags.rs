use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, builder::FalseyValueParser};
use hyper::Uri;
use instant_acme::LetsEncrypt;

use super::{HTTPS_PORT, files::Files};
use crate::{config::Network, reach::Way};

/// The flags that give browsers a certificate which they accept. Terminals keep the one that they have pinned.
#[derive(Debug, Clone, Default, Args)]
#[command(next_help_heading = "Browsers")]
pub struct CertificateFlags {
    /// Get and renew a certificate from Let's Encrypt, whose terms you agree to, for --public-url or the public address
    #[arg(long, env = "PARLOR_ACME", value_parser = FalseyValueParser::new())]
    acme: bool,
    /// The directory of another authority for --acme
    #[arg(long, env = "PARLOR_ACME_DIRECTORY", value_name = "URL", value_parser = directory)]
    acme_directory: Option<String>,
    /// A certificate chain for browsers, in PEM; it is read again when it changes
    #[arg(
        long,
        env = "PARLOR_TLS_CERT",
        value_name = "FILE",
        requires = "tls_key"
    )]
    tls_cert: Option<PathBuf>,
    /// The private key of --tls-cert, in PEM
    #[arg(
        long,
        env = "PARLOR_TLS_KEY",
        value_name = "FILE",
        requires = "tls_cert"
    )]
    tls_key: Option<PathBuf>,
}

fn directory(text: &str) -> Result<String, String> {
    let url: Option<Uri> = text.trim().parse().ok();
    let url = url.filter(|url| url.scheme_str() == Some("https"));
    let wanted = || {
        format!(
            "expected an https link, such as {}",
            LetsEncrypt::Staging.url()
        )
    };
    url.map(|url| url.to_string()).ok_or_else(wanted)
}

/// Where browsers' certificate comes from.
pub enum Source {
    Files(Files),
    /// With the URL of its directory.
    Authority(String),
}

impl Source {
    /// `None` if browsers get the server's own. It refuses flags that contradict each other.
    pub fn of(network: &Network) -> Result<Option<Self>> {
        let flags = &network.certificate;
        ensure!(
            flags.acme || flags.acme_directory.is_none(),
            "--acme-directory needs --acme"
        );
        if let (Some(chain), Some(key)) = (&flags.tls_cert, &flags.tls_key) {
            ensure!(network.tls, "--tls-cert and --no-tls cannot both be given");
            ensure!(!flags.acme, "--tls-cert and --acme cannot both be given");
            return Ok(Some(Self::Files(Files::read(chain.clone(), key.clone())?)));
        }
        if !flags.acme {
            return Ok(None);
        }
        ensure!(network.tls, "--acme and --no-tls cannot both be given");
        if let Some(url) = &network.web.public_url {
            ensure!(
                url.https,
                "with --acme, --public-url must begin with https://"
            );
            ensure!(
                url.address.port == HTTPS_PORT || !network.ways.contains(&Way::Router),
                "with --acme, --internet opens port {HTTPS_PORT}, so leave the port out of --public-url"
            );
        }
        let usual = || LetsEncrypt::Production.url().to_owned();
        Ok(Some(Self::Authority(
            flags.acme_directory.clone().unwrap_or_else(usual),
        )))
    }
}
