//! A link as a QR code in text, for a phone's camera.

use parlor_protocol::qr;

/// The blank modules on each side. The standard asks for four, but cameras manage with two, and rows are scarce.
const MARGIN: usize = 2;

/// Two rows of modules to a line. The blocks are the dark modules, so it is to be painted black on white.
pub struct QrCode(Vec<String>);

impl QrCode {
    /// `None` for a link that is too long.
    pub fn new(link: &str) -> Option<Self> {
        let modules = qr::modules(link)?;
        let (side, blank) = (" ".repeat(MARGIN), " ".repeat(modules.len() + 2 * MARGIN));
        let line = |pair| format!("{side}{}{side}", blocks(pair));
        let mut rows = vec![blank.clone()];
        rows.extend(modules.chunks(2).map(line));
        rows.push(blank);
        Some(Self(rows))
    }

    /// They are equally wide, and include the margin.
    pub fn rows(&self) -> &[String] {
        &self.0
    }
}

/// One line, for two rows or for the last one alone.
fn blocks(rows: &[Vec<bool>]) -> String {
    let is_dark = |row: usize, column: usize| rows.get(row).is_some_and(|row| row[column]);
    let block = |column| match (is_dark(0, column), is_dark(1, column)) {
        (true, true) => '█',
        (true, false) => '▀',
        (false, true) => '▄',
        (false, false) => ' ',
    };
    (0..rows[0].len()).map(block).collect()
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
