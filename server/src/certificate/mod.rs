//! The certificate that browsers are shown in place of the server's own: from files, or from an authority by ACME.

mod authority;
mod chain;
mod failure;
mod files;
mod flags;
mod renewal;

pub use chain::Chain;
pub use flags::{CertificateFlags, Source};
pub use renewal::Renewal;

/// Where an authority comes to check, and where a link with no port leads.
pub const HTTPS_PORT: u16 = 443;
