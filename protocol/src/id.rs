use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{ParseError, text};

/// Names a match or a tournament: up to 16 lower-case letters and digits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub struct Id([u8; Self::MAX_LEN]);

impl Id {
    const MAX_LEN: usize = 16;

    /// No `0`, `1`, `i`, `l` or `o`: ids are read aloud and copied from screens.
    pub const ALPHABET: &[u8; 31] = b"23456789abcdefghjkmnpqrstuvwxyz";

    /// Writes the lowest `len` base-31 digits of `number`.
    pub fn from_number(mut number: u128, len: usize) -> Self {
        let base = Self::ALPHABET.len() as u128;
        let mut bytes = [0; Self::MAX_LEN];
        for byte in bytes.iter_mut().take(len.max(1)) {
            *byte = Self::ALPHABET[(number % base) as usize];
            number /= base;
        }
        Self(bytes)
    }

    /// The id as people read and type it.
    pub fn as_str(&self) -> &str {
        let len = self.0.iter().position(|&b| b == 0).unwrap_or(Self::MAX_LEN);
        str::from_utf8(&self.0[..len]).unwrap_or_default()
    }

    fn exact(s: &str) -> Result<Self, ParseError> {
        let mut bytes = [0; Self::MAX_LEN];
        let valid = !s.is_empty()
            && s.bytes()
                .all(|b| b.is_ascii_lowercase() || b.is_ascii_digit());
        let slot = bytes
            .get_mut(..s.len())
            .filter(|_| valid)
            .ok_or_else(|| ParseError::expected("an id", s))?;
        slot.copy_from_slice(s.as_bytes());
        Ok(Self(bytes))
    }
}

impl FromStr for Id {
    type Err = ParseError;

    fn from_str(s: &str) -> Result<Self, ParseError> {
        Self::exact(&text::normalise(s))
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::exact(<&str>::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
