//! A link as a QR code, for the page to draw.

use parlor_protocol::{Code, qr};

use super::Event;

/// An invitation fits, and encoding this much is quick.
const MOST_BYTES: usize = 300;

impl Event<'_> {
    /// Rows of `1` for dark and `0` for light, with no margin, or an error.
    pub fn qr(text: &str) -> Self {
        let Some(rows) = (text.len() <= MOST_BYTES)
            .then(|| qr::modules(text))
            .flatten()
        else {
            return Self::Error {
                code: Code::Limit.as_str(),
                message: "that is too long for a QR code",
            };
        };
        let digit = |&is_dark: &bool| if is_dark { '1' } else { '0' };
        Self::Qr {
            rows: rows
                .iter()
                .map(|row| row.iter().map(digit).collect())
                .collect(),
        }
    }
}
