//! A table on disk: a line that names it and its format, a CRC-32 of the rest, and the table's bytes.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

/// No larger table is written or read.
const LARGEST: u64 = 600_000_000;

fn header(title: &str) -> String {
    format!("Parlor table, format 2: {title}\n")
}

/// `None` if the file is missing, damaged, or holds another table or format.
pub fn read(path: &Path, title: &str) -> Option<Vec<u8>> {
    let (mut file, expected) = (File::open(path).ok()?, header(title));
    let mut start = vec![0; expected.len() + 4];
    file.read_exact(&mut start).ok()?;
    let sum = start.strip_prefix(expected.as_bytes())?;
    (file.metadata().ok()?.len() <= LARGEST + start.len() as u64).then_some(())?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).ok()?;
    (sum == crc32fast::hash(&bytes).to_le_bytes()).then_some(bytes)
}

/// Replaces the file in one step, so that two programs can both try.
pub fn write(path: &Path, title: &str, bytes: &[u8]) -> io::Result<()> {
    if bytes.len() as u64 > LARGEST {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    let sum = crc32fast::hash(bytes).to_le_bytes();
    for part in [header(title).as_bytes(), &sum, bytes] {
        file.write_all(part)?;
    }
    file.persist(path)?;
    Ok(())
}
