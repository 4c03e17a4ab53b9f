//! What all notations share: their error, their splitting into words, and enums that are one word each.

use crate::text;

/// Text that could not be read. The message names the cause and is safe to print.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(String);

impl ParseError {
    /// An error with this message, less any character that could steer a terminal.
    pub fn new(message: impl AsRef<str>) -> Self {
        Self(text::clean(message.as_ref()))
    }

    /// "`found` is not `wanted`", with `found` cut to a readable length.
    pub fn expected(wanted: impl std::fmt::Display, found: &str) -> Self {
        Self(format!("{} is not {wanted}", text::quote(found)))
    }
}

/// Reads a number written in digits alone, within `range`.
pub(crate) fn number(
    word: &str,
    range: std::ops::RangeInclusive<u8>,
    what: &str,
) -> Result<u8, ParseError> {
    word.parse()
        .ok()
        .filter(|n| range.contains(n) && !word.starts_with('+'))
        .ok_or_else(|| {
            ParseError::expected(
                format_args!("{what} ({} to {})", range.start(), range.end()),
                word,
            )
        })
}

/// Declares an enum whose variants are each written as one word, with `ALL`, `Display` and `FromStr`.
macro_rules! word_enum {
    ($(#[$meta:meta])* $name:ident, $what:literal { $($(#[$doc:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $name { $($(#[$doc])* $variant,)+ }

        impl $name {
            /// Every value, in the order of declaration.
            pub const ALL: [Self; [$($word),+].len()] = [$(Self::$variant),+];

            /// The word that stands for this value in commands and notation.
            pub const fn as_str(self) -> &'static str {
                match self { $(Self::$variant => $word,)+ }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::ParseError;

            fn from_str(s: &str) -> Result<Self, Self::Err> {
                let word = $crate::text::normalise(s);
                Self::ALL.into_iter().find(|v| v.as_str() == word).ok_or_else(|| {
                    $crate::ParseError::expected(format_args!("{} ({})", $what, [$($word),+].join(", ")), s)
                })
            }
        }
    };
}
