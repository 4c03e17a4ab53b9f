use std::{
    fmt,
    net::{IpAddr, SocketAddr},
    str::FromStr,
    sync::Arc,
};

use serde::{Deserialize, Serialize};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::{Level, ParseError, text};

const PLACEHOLDER: &str = "erased#";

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
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub struct Name(Arc<str>);

impl Name {
    /// The most characters that a name has.
    pub const MAX_CHARS: usize = 24;

    /// As it is spelled.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// What stands for a person who has been erased, such as `erased#3`. Nobody can claim it.
    pub fn placeholder(number: u64) -> Self {
        Self(format!("{PLACEHOLDER}{number}").into())
    }

    /// Whether it has the form of a [`placeholder`](Self::placeholder).
    pub fn is_placeholder(&self) -> bool {
        self.0.starts_with(PLACEHOLDER)
    }

    /// What two names share when they count as the same: case, width and invisible characters are ignored.
    pub fn key(&self) -> String {
        // An invisible character keeps a letter from joining its accent, so it goes before that is tried.
        let visible = self.0.chars().filter(|&c| !is_invisible(c));
        fold_case(&visible.nfkc().collect::<String>())
    }

    /// The key as Parlor 0.1 had it, which overlooks some invisible characters. It never changes, so it is what
    /// secrets and sanctions are stored under, and it tells apart the look-alikes that such a server let in.
    pub fn legacy_key(&self) -> String {
        let visible = self.0.nfkc().filter(|&c| !was_invisible(c));
        fold_case(&visible.collect::<String>())
    }

    /// Checks a name that nobody has yet. This is stricter than parsing, which lets every stored name through.
    ///
    /// # Errors
    ///
    /// If the name shows nothing, looks like an IP address, cannot end a link, or looks like a word that stands for a
    /// computer, a kind of seat or a guest.
    pub fn check_new(&self) -> Result<(), ParseError> {
        let (key, spelling) = (self.key(), self.0.replace(is_invisible, ""));
        self.check(&key, &spelling)?;
        let why = if is_guest(&key) || is_guest(&spelling) {
            "is kept for those who give none"
        } else if key.starts_with(PLACEHOLDER) {
            "is kept for those who have been erased"
        } else if is_address(&key) {
            "looks like an IP address"
        } else if key.chars().all(|c| c == '.') {
            "needs more than dots"
        } else {
            return Ok(());
        };
        Err(ParseError::new(format!(
            "the name \"{self}\" {why}; choose another"
        )))
    }

    /// Other names that this one can pass for, since it has letters of other scripts that look like Latin ones.
    pub fn latin_look_alikes(&self) -> impl Iterator<Item = Self> {
        let latin = |c: char| {
            let look: String = unicode_security::skeleton(c.encode_utf8(&mut [0; 4])).collect();
            if !c.is_ascii() && look.is_ascii() {
                look
            } else {
                c.into()
            }
        };
        let key = self.key();
        let spellings = [&*self.0, &key].map(|it| it.chars().map(latin).collect::<String>());
        let names = spellings
            .into_iter()
            .filter_map(|it| Self::try_from(it).ok());
        names.filter(move |other| other.key() != key)
    }

    /// Some letters look like others only as capitals, so the key alone is not enough.
    fn check(&self, key: &str, spelling: &str) -> Result<(), ParseError> {
        if key.chars().all(is_combining_mark) {
            return Err(ParseError::new(
                "a name needs at least one visible character",
            ));
        }
        if is_reserved(key) || is_reserved(spelling) {
            return Err(ParseError::new(format!(
                "the name \"{self}\" is kept for computers and seats"
            )));
        }
        Ok(())
    }
}

fn fold_case(name: &str) -> String {
    text::squeeze(name)
        .to_lowercase()
        .to_uppercase()
        .to_lowercase()
}

/// Whether a name looks like a word that stands for a computer or a kind of seat.
fn is_reserved(name: &str) -> bool {
    let levels = Level::ALL.map(Level::as_str);
    looks_like(name, levels.into_iter().chain(["me", "open", "computer"]))
}

/// The owner's orders call them `guests`, and one of them `guest#7`.
fn is_guest(name: &str) -> bool {
    let word = name.split_once('#').map_or(name, |(word, _)| word);
    looks_like(word, ["guest", "guests"])
}

/// Also with a port, a zone, a network's size, or the `ip:` of the owner's orders.
fn is_address(key: &str) -> bool {
    let key = key.strip_prefix("ip:").unwrap_or(key);
    let address = key.split(['/', '%']).next().unwrap_or(key);
    let bare = address.trim_matches(['[', ']']);
    bare.parse::<IpAddr>().is_ok() || address.parse::<SocketAddr>().is_ok()
}

fn looks_like<'a>(name: &str, words: impl IntoIterator<Item = &'a str>) -> bool {
    let looks = |word: &str| {
        unicode_security::skeleton(word)
            .collect::<String>()
            .to_lowercase()
    };
    let seen = looks(name);
    let mut words = words.into_iter();
    words.any(|word| seen == looks(word) || seen == looks(&word.to_uppercase()))
}

/// Characters that show nothing. Some scripts need the joiners, so they are allowed but never tell names apart.
fn is_invisible(c: char) -> bool {
    const BLANK_BRAILLE: char = '\u{2800}';
    // A skeleton leaves out exactly Unicode's Default_Ignorable_Code_Point.
    let is_ignorable = unicode_security::skeleton(c.encode_utf8(&mut [0; 4]))
        .next()
        .is_none();
    is_ignorable || c == BLANK_BRAILLE
}

/// Those of them that Parlor 0.1 knew.
fn was_invisible(c: char) -> bool {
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
        name.check(&name.legacy_key(), name.as_str())?;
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
    fn no_invisible_character_tells_names_apart() {
        let missed_at_first = [
            '\u{fff0}'..='\u{fff8}',
            '\u{1bca0}'..='\u{1bca3}',
            '\u{1d173}'..='\u{1d17a}',
        ];
        let known_at_first = ('\0'..=char::MAX).filter(|&c| was_invisible(c));
        for c in missed_at_first.into_iter().flatten().chain(known_at_first) {
            let name = Name::try_from(format!("A{c}da e{c}\u{301} {c}")).unwrap();
            assert_eq!(name.key(), "ada é", "{c:?}");
        }
    }

    #[test]
    fn the_legacy_key_is_the_first_releases() {
        for (name, key) in [
            ("Ａda\u{200b}", "ada"),
            ("Ada\u{1d173}", "ada\u{1d173}"),
            ("ada\u{1bca0}", "ada\u{1bca0}"),
            ("ada\u{fff0}", "ada\u{fff0}"),
            ("e\u{200b}\u{301}", "e\u{301}"),
        ] {
            assert_eq!(name.parse::<Name>().unwrap().legacy_key(), key);
        }
    }

    #[test]
    fn posing_names_that_may_be_stored_are_read_but_not_given_out() {
        let hidden = ["\u{fff0}", "\u{1d173}\u{301}", "ВЕЅТ\u{2800}"];
        let guests = ["guest", "GUЕST", "Guests", "guest#7", "Erased#1"];
        let addresses = [
            "127.0.0.2",
            "１0.0.0.1",
            "::1",
            "[FE80::1]",
            "10.0.0.1:80",
            "10.0.0.0/8",
            "ip:10.0.0.1",
        ];
        for name in [&hidden[..], &guests, &addresses, &[".", "..", "\u{2025}"]].concat() {
            assert!(
                name.parse::<Name>().unwrap().check_new().is_err(),
                "{name:?}"
            );
        }
        for name in [
            "ada\u{1d173}",
            "guest1",
            "Guest House",
            "1.2.3",
            "a.b.",
            "007",
            "#1",
        ] {
            assert!(name.parse::<Name>().unwrap().check_new().is_ok(), "{name}");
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
