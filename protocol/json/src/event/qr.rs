//! A link as a QR code, for the page to draw.

use parlor_protocol::Code;
use qrcode::{Color, EcLevel, QrCode};

use super::Event;

/// An invitation fits, and encoding this much is quick.
const MOST_BYTES: usize = 300;

impl Event<'_> {
    /// Rows of `1` for dark and `0` for light, with no margin, or an error.
    pub fn qr(text: &str) -> Self {
        // A screen has no smudges, so the least correction does.
        let encode = || QrCode::with_error_correction_level(text, EcLevel::L).ok();
        let Some(code) = (text.len() <= MOST_BYTES).then(encode).flatten() else {
            return Self::Error {
                code: Code::Limit.as_str(),
                message: "that is too long for a QR code",
            };
        };
        let digit = |module: &Color| module.select('1', '0');
        let modules = code.to_colors();
        let rows = modules.chunks(code.width());
        Self::Qr {
            rows: rows.map(|row| row.iter().map(digit).collect()).collect(),
        }
    }
}
