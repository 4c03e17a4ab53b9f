//! The certificate that browsers are shown in place of the server's own: from files, or from an authority by ACME.

mod authority;
mod chain;
mod failure;
mod files;
mod flags;
mod renewal;
mod source;

pub use chain::Chain;
pub use flags::CertificateFlags;
pub use source::Source;

/// Where an authority comes to check, and where a link with no port leads.
pub const HTTPS_PORT: u16 = 443;
