//! People's text, kept harmless: nothing that passes through here can steer a terminal.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::ParseError;

/// The most characters in one chat message.
pub const MAX_CHAT: usize = 500;

/// Whether a character would act on a terminal, or reorder the text around it, instead of being shown.
pub fn is_unsafe(c: char) -> bool {
    c.is_control()
        || matches!(c,
            '\u{061c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{206f}'
            | '\u{feff}' | '\u{fff9}'..='\u{fffb}')
}

/// Drops unsafe characters; those that separate words, such as tabs and line ends, become spaces.
///
/// ```
/// assert_eq!(parlor_protocol::text::clean("a\u{1b}[2J\tb\u{202e}"), "a[2J b");
/// ```
pub fn clean(text: &str) -> String {
    text.chars()
        .filter_map(|c| {
            if is_unsafe(c) {
                c.is_whitespace().then_some(' ')
            } else {
                Some(c)
            }
        })
        .collect()
}

/// Typed input in the form that parsers match on: lower case, single spaces, no byte-order mark.
pub fn normalise(text: &str) -> String {
    let mut squeezed = squeeze(text);
    if !squeezed.is_ascii() {
        return squeezed.to_lowercase();
    }
    squeezed.make_ascii_lowercase();
    squeezed
}

/// Like [`normalise`], but keeps the case.
pub fn squeeze(text: &str) -> String {
    let is_plain_word = |word: &[u8]| !word.is_empty() && word.iter().all(u8::is_ascii_graphic);
    if text
        .as_bytes()
        .split(|&byte| byte == b' ')
        .all(is_plain_word)
    {
        return text.to_owned();
    }
    text.replace('\u{feff}', "")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

/// Someone's input in quotes, cleaned and cut short, for use in an error message.
pub fn quote(text: &str) -> String {
    const SHOWN: usize = 40;
    let mut chars = text.trim().chars();
    let start: String = chars.by_ref().take(SHOWN).collect();
    format!(
        "\"{}{}\"",
        clean(&start),
        if chars.next().is_some() { "..." } else { "" }
    )
}

/// "a", "a or b", "a, b or c".
pub fn list<T: fmt::Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        last
    } else {
        format!("{} {conjunction} {last}", items.join(", "))
    }
}

/// One line of text that is safe to print. It is cleaned when it is made and again when it is decoded,
/// so a client need not trust its server.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub struct Text(String);

impl Text {
    /// The text, with no unsafe character in it.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self(if text.contains(is_unsafe) {
            clean(&text)
        } else {
            text
        })
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self(clean(text))
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// Checks a text that others will read. `what` is such as "a report".
///
/// # Errors
///
/// If it has more than [`MAX_CHAT`] characters.
pub fn check_length(what: &str, text: &str) -> Result<(), ParseError> {
    match text.chars().count() {
        ..=MAX_CHAT => Ok(()),
        length => Err(ParseError::new(format!(
            "{what} has at most {MAX_CHAT} characters, not {length}"
        ))),
    }
}
