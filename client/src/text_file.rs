//! Reads text files: UTF-8, or the UTF-16 that a byte-order mark names.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytes;

const MOST_BYTES: u64 = 4 << 20;

/// What to say of a line that does not pass [`is_legible`].
pub const ILLEGIBLE: &str = "this is not UTF-8 text; save it as UTF-8";

/// Whether every byte behind this text could be decoded.
pub fn is_legible(text: &str) -> bool {
    !text.contains([char::REPLACEMENT_CHARACTER, '\0'])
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
    let text = String::from_utf8_lossy(&bytes);
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
