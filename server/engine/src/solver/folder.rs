//! The folder in which ending tables are cached, and its limit.

use std::{
    fs::{self, File},
    io,
    path::PathBuf,
    time::SystemTime,
};

use super::{Ending, EndingTable, cache};

/// In bytes: the most that the folder holds, and what it leaves free on its disk.
const LIMIT: u64 = 2_000_000_000;
const LEFT_FREE: u64 = 1_000_000_000;

pub struct Folder(pub PathBuf);

impl Folder {
    pub fn path(&self, ending: Ending) -> PathBuf {
        self.0.join(ending.file_name())
    }

    /// Waits until no other program builds a table here. None will while the file is open.
    pub fn lock(&self) -> io::Result<File> {
        let file = self.lock_file()?;
        file.lock()?;
        Ok(file)
    }

    /// The same, but it fails with `WouldBlock` instead of waiting.
    pub fn try_lock(&self) -> io::Result<File> {
        let file = self.lock_file()?;
        file.try_lock()?;
        Ok(file)
    }

    /// It is beside the folder, which users may delete at any time.
    fn lock_file(&self) -> io::Result<File> {
        fs::create_dir_all(&self.0)?;
        File::create(self.0.with_extension("lock"))
    }

    /// The table, if it is there and sound. It then counts as used. A damaged one is removed.
    pub fn read(&self, ending: Ending) -> Option<EndingTable> {
        let path = self.path(ending);
        let file = File::options().write(true).open(&path);
        let bytes = cache::read(&path, &ending.to_string());
        let table = bytes.and_then(|bytes| EndingTable::from_bytes(ending, bytes));
        // A folder that cannot be written stays as it is.
        let _ = file.and_then(|file| match table {
            Some(_) => file.set_modified(SystemTime::now()),
            None => fs::remove_file(path),
        });
        table
    }

    /// Stores a table, if need be in place of those that were used longest ago.
    pub fn write(&self, ending: Ending, table: &EndingTable) -> io::Result<()> {
        let size = table.bytes().len() as u64;
        fs::create_dir_all(&self.0)?;
        if fs4::available_space(&self.0)? < size + LEFT_FREE {
            let why = "that would leave less than 1 GB free on its disk";
            return Err(io::Error::new(io::ErrorKind::StorageFull, why));
        }
        self.trim(LIMIT.saturating_sub(size))?;
        cache::write(&self.path(ending), &ending.to_string(), table.bytes())
    }

    /// Removes what an interrupted write left, and the oldest tables until the rest have at most `limit` bytes.
    fn trim(&self, limit: u64) -> io::Result<()> {
        let mut files = Vec::new();
        for entry in fs::read_dir(&self.0)? {
            let entry = entry?;
            let metadata = entry.metadata()?;
            if entry.file_name().as_encoded_bytes().starts_with(b".tmp") {
                fs::remove_file(entry.path())?;
            } else if metadata.is_file() {
                files.push((metadata.modified()?, metadata.len(), entry.path()));
            }
        }
        files.sort();
        let mut total = 0;
        for (_, size, path) in files.into_iter().rev() {
            total += size;
            if total > limit {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn trimming_removes_the_oldest_files() {
        let place = tempfile::tempdir().unwrap();
        let folder = Folder(place.path().into());
        for (name, age) in [
            ("a.table", 1),
            ("b.table", 4),
            (".tmp1", 0),
            ("d.table", 3),
            ("c.table", 2),
        ] {
            let file = File::create(place.path().join(name)).unwrap();
            file.set_len(100).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(age))
                .unwrap();
        }
        folder.trim(299).unwrap();
        let names = fs::read_dir(place.path()).unwrap();
        let mut left: Vec<_> = names.map(|entry| entry.unwrap().file_name()).collect();
        left.sort();
        assert_eq!(left, ["a.table", "c.table"]);
    }
}
