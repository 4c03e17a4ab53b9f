//! Reads text files: UTF-8, or the UTF-16 that a byte-order mark names.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytes;

/// The largest file that is read.
pub const MOST_BYTES: u64 = 4 << 20;

/// Stands for bytes that are not UTF-8. No text holds it, whereas a name may hold U+FFFD.
const UNDECODED: char = '\0';

/// What to say of a line that does not pass [`is_legible`].
pub const ILLEGIBLE: &str = "this is not UTF-8 text; save it as UTF-8";

/// Whether every byte behind this text could be decoded.
pub fn is_legible(text: &str) -> bool {
    !text.contains(UNDECODED)
}

/// Reads a file, or standard input for `-`, and gives it `\n` line ends.
pub fn read(path: &Path) -> Result<String> {
    let text = read_lossy(path)?;
    for (number, line) in (1..).zip(text.lines()) {
        ensure!(
            is_legible(line),
            "{}: line {number}: {ILLEGIBLE}",
            path.display()
        );
    }
    Ok(text)
}

/// The same, for a reader that checks [`is_legible`] itself, because it skips comments.
pub fn read_lossy(path: &Path) -> Result<String> {
    let unreadable = || format!("cannot read {}", path.display());
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path).with_context(unreadable)?)
    };
    let mut source = source.take(MOST_BYTES + 1);
    let mut bytes = Vec::new();
    DecodeReaderBytes::new(&mut source)
        .read_to_end(&mut bytes)
        .with_context(unreadable)?;
    ensure!(
        source.limit() > 0,
        "{} is larger than the limit of 4 MiB",
        path.display()
    );
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        if !chunk.invalid().is_empty() {
            text.push(UNDECODED);
        }
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_replacement_character_is_text_and_a_stray_byte_is_not() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "a\r\n\u{fffd}").unwrap();
        assert_eq!(super::read(file.path()).unwrap(), "a\n\u{fffd}");
        std::fs::write(&file, b"a\r\n\xe9").unwrap();
        let error = super::read(file.path()).unwrap_err().to_string();
        assert!(error.contains("line 2: this is not UTF-8"), "{error}");
    }
}
