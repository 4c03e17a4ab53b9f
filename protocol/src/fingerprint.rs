use std::{fmt, str::FromStr};

use crate::{ParseError, text};

/// The SHA-256 of a server's certificate.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fingerprint(pub [u8; 32]);

impl FromStr for Fingerprint {
    type Err = ParseError;

    fn from_str(s: &str) -> Result<Self, ParseError> {
        let mut bytes = [0; 32];
        hex::decode_to_slice(text::normalise(s).replace([':', ' '], ""), &mut bytes)
            .map_err(|_| ParseError::expected("a fingerprint (64 hexadecimal digits)", s))?;
        Ok(Self(bytes))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}
