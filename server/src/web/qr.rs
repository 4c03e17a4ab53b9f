//! `/qr.svg`: the server's link as a QR code, for the projector view.

use qrcode::{QrCode, render::svg};

/// `None` for a link that is too long.
pub fn svg(link: &str) -> Option<String> {
    Some(QrCode::new(link).ok()?.render::<svg::Color<'_>>().build())
}
