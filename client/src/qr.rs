//! A link as a QR code in text, for a phone's camera.

use qrcode::{EcLevel, render::unicode::Dense1x2};

/// The blank modules on each side. The standard asks for four, but cameras manage with two, and rows are scarce.
const MARGIN: usize = 2;

/// Two rows of modules to a line. The blocks are the dark modules, so it is to be painted black on white.
pub struct QrCode(Vec<String>);

impl QrCode {
    /// `None` for a link that is too long.
    pub fn new(link: &str) -> Option<Self> {
        // A screen has no smudges, so the least correction does, and gives the smallest code.
        let code = qrcode::QrCode::with_error_correction_level(link, EcLevel::L).ok()?;
        let picture = code.render::<Dense1x2>().quiet_zone(false).build();
        let (side, blank) = (" ".repeat(MARGIN), " ".repeat(code.width() + 2 * MARGIN));
        let mut rows = vec![blank.clone()];
        rows.extend(picture.lines().map(|line| format!("{side}{line}{side}")));
        rows.push(blank);
        Some(Self(rows))
    }

    /// They are equally wide, and include the margin.
    pub fn rows(&self) -> &[String] {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lan_link_fits_a_small_terminal_with_its_finder_dark() {
        let code = QrCode::new("http://192.168.100.200:7847/").unwrap();
        assert_eq!(code.rows().len(), 15);
        assert!(code.rows().iter().all(|row| row.chars().count() == 29));
        assert!(code.rows()[1].starts_with("  █▀▀▀▀▀█ "));
        assert!(QrCode::new(&"x".repeat(4000)).is_none());
    }
}
