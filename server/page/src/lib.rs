//! The files of the page, embedded so that a server needs nothing beside its binary.
//!
//! ```
//! let page = parlor_page::file("/m/k7qm").expect("a match has a screen");
//! assert_eq!(page.content_type(), "text/html; charset=utf-8");
//! assert!(parlor_page::file("/secrets.txt").is_none());
//! ```

#![warn(missing_docs)]

static FILES: &[File] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// The document names every other file under this prefix, which changes whenever any file does.
const VERSIONED_PREFIX: &str = env!("VERSIONED_PREFIX");

/// The first segment of each path that `site/js/main.js` has a screen for.
const SCREENS: &[&str] = &[
    "",
    "analysis",
    "leaderboard",
    "learn",
    "m",
    "moderation",
    "puzzles",
    "rules",
    "season",
    "s",
    "t",
    "tournaments",
    "tv",
    "u",
    "watch",
];

/// One file of the page.
#[derive(Debug, Clone, Copy)]
pub struct File {
    path: &'static str,
    content_type: &'static str,
    hash: &'static str,
    bytes: &'static [u8],
    gzipped: &'static [u8],
    is_immutable: bool,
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

    /// Whether the path that it was asked for by will never have another content.
    pub fn is_immutable(&self) -> bool {
        self.is_immutable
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
pub fn file(path: &str) -> Option<File> {
    let first_segment = path.strip_prefix('/')?.split('/').next()?;
    let (path, is_immutable) = match path.strip_prefix(VERSIONED_PREFIX) {
        Some(rest) => (rest, true),
        None if SCREENS.contains(&first_segment) => ("/index.html", false),
        None => (path, false),
    };
    let file = FILES.iter().find(|file| file.path == path)?;
    Some(File {
        is_immutable,
        ..*file
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_whole_page_is_at_most_200_kb_compressed() {
        let size: usize = FILES.iter().map(|file| file.gzipped.len()).sum();
        assert!(size <= 200_000, "the page has {size} bytes");
    }

    #[test]
    fn the_document_names_each_module_by_a_path_that_never_changes() {
        let document = file("/").unwrap();
        assert!(!document.is_immutable());
        let quoted = str::from_utf8(document.bytes).unwrap().split('"');
        let paths = quoted.filter(|text| text.starts_with('/'));
        let named: Vec<File> = paths.map(|path| file(path).unwrap()).collect();
        assert!(
            named
                .iter()
                .all(|file| file.is_immutable != (file.path == "/manifest.json"))
        );
        for module in FILES.iter().filter(|file| file.path.starts_with("/js/")) {
            assert!(named.iter().any(|file| file.path == module.path));
        }
        assert!(file("/v/0123456789abcdef/js/main.js").is_none());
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
