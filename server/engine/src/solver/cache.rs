//! The table on disk: a header that names the format, a CRC-32 of the rest, and one byte for each place.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

const HEADER: &[u8] = b"Parlor Six Men's Morris table, format 1\n";

/// `None` if the file is missing, damaged or of another format.
pub fn read(path: &Path, len: usize) -> Option<Vec<u8>> {
    let start = HEADER.len() + 4;
    fs::metadata(path)
        .ok()
        .filter(|file| file.len() == (start + len) as u64)?;
    let mut bytes = fs::read(path).ok()?;
    let (sum, values) = bytes.strip_prefix(HEADER)?.split_first_chunk()?;
    (u32::from_le_bytes(*sum) == crc32fast::hash(values)).then_some(())?;
    bytes.drain(..start);
    Some(bytes)
}

/// Replaces the file in one step, so that two programs can both try.
pub fn write(path: &Path, values: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    for part in [HEADER, &crc32fast::hash(values).to_le_bytes(), values] {
        file.write_all(part)?;
    }
    file.persist(path)?;
    Ok(())
}
