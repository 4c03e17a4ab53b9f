//! A link as a QR code, for a screen to draw.

use qrcode::{Color, EcLevel, QrCode};

/// The rows of the code, with `true` for dark and no margin. `None` for a text that is too long.
pub fn modules(text: &str) -> Option<Vec<Vec<bool>>> {
    // A screen has no smudges, so the least correction does, and gives the smallest code.
    let code = QrCode::with_error_correction_level(text, EcLevel::L).ok()?;
    let darkness = |row: &[Color]| row.iter().map(|&it| it == Color::Dark).collect();
    Some(
        code.to_colors()
            .chunks(code.width())
            .map(darkness)
            .collect(),
    )
}
