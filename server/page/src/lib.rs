//! The files of the page, embedded so that a server needs nothing beside its binary.
//!
//! ```
//! let page = parlor_page::file("/m/k7qm").expect("a match has a screen");
//! assert_eq!(page.content_type(), "text/html; charset=utf-8");
//! assert!(parlor_page::file("/secrets.txt").is_none());
//! ```

#![warn(missing_docs)]

static FILES: &[File] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// The first segment of each path that `site/js/main.js` has a screen for.
const SCREENS: &[&str] = &[
    "",
    "analysis",
    "leaderboard",
    "learn",
    "m",
    "puzzles",
    "rules",
    "t",
    "tournaments",
    "tv",
    "u",
    "watch",
];

/// One file of the page.
#[derive(Debug)]
pub struct File {
    path: &'static str,
    content_type: &'static str,
    hash: &'static str,
    bytes: &'static [u8],
    gzipped: &'static [u8],
}

impl File {
    /// The value of its `Content-Type` header.
    pub fn content_type(&self) -> &'static str {
        self.content_type
    }

    /// Hex digits that change with its content, for an `ETag`.
    pub fn hash(&self) -> &'static str {
        self.hash
    }

    /// Its content.
    pub fn bytes(&self) -> &'static [u8] {
        self.bytes
    }

    /// Its content, for `Content-Encoding: gzip`.
    pub fn gzipped(&self) -> &'static [u8] {
        self.gzipped
    }
}

/// What to serve at a URL's path. Every screen's path gives the same document.
pub fn file(path: &str) -> Option<&'static File> {
    let first_segment = path.strip_prefix('/')?.split('/').next()?;
    let path = if SCREENS.contains(&first_segment) {
        "/index.html"
    } else {
        path
    };
    FILES.iter().find(|file| file.path == path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_whole_page_is_at_most_300_kb() {
        let size: usize = FILES.iter().map(|file| file.bytes.len()).sum();
        assert!(size <= 300_000, "the page has {size} bytes");
    }

    #[test]
    fn screens_share_one_document_and_other_paths_are_exact() {
        let served = |path| file(path).map(|file| file.path);
        for screen in ["/", "/tv", "/m/k7qm", "/t/k7qm", "/u/a.js"] {
            assert_eq!(served(screen), Some("/index.html"));
        }
        assert_eq!(served("/icon.svg"), Some("/icon.svg"));
        for missing in ["", "tv", "/api", "/js", "/../Cargo.toml", "/js/../icon.svg"] {
            assert_eq!(served(missing), None);
        }
    }
}
