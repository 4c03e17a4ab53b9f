//! Reads text files as editors and shells really save them.

use std::{fs::File, io::Read, path::Path};

use anyhow::{Context, Result, ensure};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

const MOST_BYTES: u64 = 4 << 20;

/// The text with `\n` line ends, from UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark.
pub fn decode(bytes: &[u8]) -> String {
    let encoding = match bytes {
        [0, _, ..] => UTF_16BE,
        [_, 0, ..] => UTF_16LE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    // A byte-order mark overrules the guess.
    encoding
        .decode(bytes)
        .0
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

/// Reads a file, or standard input for `-`.
pub fn read(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let source: std::io::Result<Box<dyn Read>> = if path == Path::new("-") {
        Ok(Box::new(std::io::stdin()))
    } else {
        File::open(path).map(|file| Box::new(file) as _)
    };
    let read = source.and_then(|source| source.take(MOST_BYTES + 1).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(
        bytes.len() as u64 <= MOST_BYTES,
        "{} is larger than the limit of 4 MiB",
        path.display()
    );
    Ok(decode(&bytes))
}
