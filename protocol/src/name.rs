use std::{fmt, str::FromStr, sync::Arc};

use serde::{Deserialize, Serialize};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::{Level, ParseError, text};

/// A person's name: 1 to 24 printable characters of any script.
///
/// ```
/// use parlor_protocol::Name;
///
/// assert_eq!(" Åsa  Ek ".parse::<Name>()?.as_str(), "Åsa Ek");
/// assert_eq!("STRASSE".parse::<Name>()?.key(), "straße".parse::<Name>()?.key());
/// assert!("Rаndom".parse::<Name>().is_err()); // with a Cyrillic а
/// # Ok::<(), parlor_protocol::ParseError>(())
/// ```
#[derive(Debug, Clone, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
#[expect(
    clippy::derived_hash_with_manual_eq,
    reason = "equality is still that of the text"
)]
pub struct Name(Arc<str>);

/// Most names that are compared are clones of each other, and then the text need not be fetched from memory.
impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl Name {
    pub const MAX_CHARS: usize = 24;

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// What two names share when they count as the same: case, width and invisible characters are ignored.
    pub fn key(&self) -> String {
        let visible: String = self.0.nfkc().filter(|&c| !is_invisible(c)).collect();
        text::squeeze(&visible)
            .to_lowercase()
            .to_uppercase()
            .to_lowercase()
    }

    /// Whether the name looks like a word that stands for a computer or a kind of seat.
    fn is_reserved(&self) -> bool {
        let looks = |word: &str| {
            unicode_security::skeleton(word)
                .collect::<String>()
                .to_lowercase()
        };
        let seen = [looks(&self.key()), looks(&self.0)];
        let mut reserved = Level::ALL
            .map(Level::as_str)
            .into_iter()
            .chain(["me", "open", "computer"]);
        reserved
            .any(|word| seen.contains(&looks(word)) || seen.contains(&looks(&word.to_uppercase())))
    }
}

/// Characters that take no room. Some scripts need the joiners, so they are allowed but never tell names apart.
fn is_invisible(c: char) -> bool {
    matches!(c,
        '\u{ad}' | '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}'
        | '\u{200b}'..='\u{200d}' | '\u{2060}'..='\u{2065}' | '\u{2800}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}'
        | '\u{ffa0}' | '\u{e0000}'..='\u{e0fff}')
}

/// The checks that keep a name printable. They run on every name that is decoded.
impl TryFrom<String> for Name {
    type Error = ParseError;

    fn try_from(name: String) -> Result<Self, ParseError> {
        if name.contains(text::is_unsafe) {
            return Err(ParseError::new(
                "a name cannot hold control or direction-override characters",
            ));
        }
        match name.chars().count() {
            1..=Self::MAX_CHARS => Ok(Self(name.into())),
            n => Err(ParseError::new(format!(
                "a name has 1 to {} characters, not {n}",
                Self::MAX_CHARS
            ))),
        }
    }
}

/// Reads a name that someone wants to use, which must also be visible and not reserved.
impl FromStr for Name {
    type Err = ParseError;

    fn from_str(s: &str) -> Result<Self, ParseError> {
        let s = s.trim_start_matches('\u{feff}').trim();
        let tidy = if s.contains(text::is_unsafe) {
            s.to_owned()
        } else {
            text::squeeze(s).nfc().collect()
        };
        let name = Self::try_from(tidy)?;
        if name.key().chars().all(is_combining_mark) {
            return Err(ParseError::new(
                "a name needs at least one visible character",
            ));
        }
        if name.is_reserved() {
            return Err(ParseError::new(format!(
                "the name \"{name}\" is kept for computers and seats"
            )));
        }
        Ok(name)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_script_is_welcome() {
        for name in [
            "ada",
            "李小龍",
            "Ольга",
            "مریم\u{200c}جان",
            "o'neil; --",
            &"é".repeat(24),
        ] {
            assert_eq!(name.parse::<Name>().unwrap().as_str(), name);
        }
    }

    #[test]
    fn harmful_and_posing_names_are_refused() {
        let long = "x".repeat(25);
        let harmful = [
            "",
            "  ",
            &long,
            "a\u{1b}[2J",
            "a\nb",
            "a\u{202e}b",
            "a\u{9b}",
            "\u{200b}",
            "\u{3164}",
        ];
        let posing = [
            "Best",
            "ｈａｒｄ",
            "ea\u{200b}sy",
            "ВЕЅТ",
            "rand0m",
            " open ",
            "me\u{2800}",
        ];
        for name in harmful.into_iter().chain(posing) {
            assert!(name.parse::<Name>().is_err(), "{name:?}");
        }
    }
}
