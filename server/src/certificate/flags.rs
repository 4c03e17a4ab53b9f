use std::path::PathBuf;

use clap::{Args, builder::FalseyValueParser};
use hyper::Uri;
use instant_acme::LetsEncrypt;

/// The flags that give browsers a certificate which they accept. Terminals keep the one that they have pinned.
#[derive(Debug, Clone, Default, Args)]
#[command(next_help_heading = "Browsers")]
pub struct CertificateFlags {
    /// Get and renew a certificate from Let's Encrypt, whose terms you agree to, for --public-url or the public address
    #[arg(long, env = "PARLOR_ACME", value_parser = FalseyValueParser::new())]
    pub(super) acme: bool,
    /// The directory of another authority for --acme
    #[arg(long, env = "PARLOR_ACME_DIRECTORY", value_name = "URL", value_parser = directory)]
    pub(super) acme_directory: Option<String>,
    /// A certificate chain for browsers, in PEM; it is read again when it changes
    #[arg(
        long,
        env = "PARLOR_TLS_CERT",
        value_name = "FILE",
        requires = "tls_key"
    )]
    pub(super) tls_cert: Option<PathBuf>,
    /// The private key of --tls-cert, in PEM
    #[arg(
        long,
        env = "PARLOR_TLS_KEY",
        value_name = "FILE",
        requires = "tls_cert"
    )]
    pub(super) tls_key: Option<PathBuf>,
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
