//! The folder of a database that outlives its process.

use std::{
    fs::{self, File, Metadata, TryLockError},
    io,
    path::{Path, PathBuf},
};

use super::{
    StoreError,
    journal::Commit,
    watermark::{Progress, Watermark},
};
use crate::private;

pub const FILE: &str = "parlor.db";
pub const WAL: &str = "parlor.db-wal";

/// Whether a folder holds a database that no server has open.
pub fn is_free_database(folder: &Path) -> bool {
    folder.join(FILE).exists() && Lock::take(folder).is_ok()
}

/// The right to use a folder.
pub struct Lock(File);

impl Lock {
    pub fn take(folder: &Path) -> Result<Self, StoreError> {
        let file = private::open_lock(&folder.join("lock"))?;
        match file.try_lock() {
            Ok(()) => Ok(Self(file)),
            Err(TryLockError::WouldBlock) => Err(StoreError::InUse),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }
}

/// Closing the file would not be enough to let go: a child process that is just starting shares it.
impl Drop for Lock {
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

/// A file that SQLite has open. Writes to it succeed even once it has been deleted.
struct OpenFile {
    path: PathBuf,
    inode: u64,
}

impl OpenFile {
    fn at(path: PathBuf) -> io::Result<Self> {
        let inode = inode(&fs::metadata(&path)?);
        Ok(Self { path, inode })
    }

    /// Its length, if its path still leads to it.
    fn len(&self) -> Option<u64> {
        let found = fs::metadata(&self.path).ok()?;
        (inode(&found) == self.inode).then_some(found.len())
    }
}

#[cfg(unix)]
fn inode(file: &Metadata) -> u64 {
    std::os::unix::fs::MetadataExt::ino(file)
}

/// Windows lets nobody replace a file that SQLite has open.
#[cfg(not(unix))]
fn inode(_: &Metadata) -> u64 {
    0
}

pub struct Folder {
    database: OpenFile,
    wal: OpenFile,
    watermark: Watermark,
    lock: Lock,
}

impl Folder {
    /// For a database that has just been opened, and has come as far as `progress`.
    pub fn new(path: &Path, lock: Lock, progress: Progress) -> io::Result<Self> {
        Ok(Self {
            database: OpenFile::at(path.join(FILE))?,
            wal: OpenFile::at(path.join(WAL))?,
            watermark: Watermark::open(path, progress)?,
            lock,
        })
    }

    pub fn database(&self) -> &Path {
        &self.database.path
    }

    /// Refuses a commit that the next start would not find.
    pub fn before_commit(&self) -> Result<(), StoreError> {
        match (self.database.len(), self.wal.len()) {
            (Some(1..), Some(_)) => Ok(()),
            _ => Err(StoreError::Failed(
                "its files have been deleted, moved or replaced".into(),
            )),
        }
    }

    pub fn after_commit(&self, commit: Commit) {
        if let Err(error) = self.watermark.set(commit) {
            tracing::warn!("cannot write the count of changes: {error}");
        }
    }

    pub fn into_lock(self) -> Lock {
        self.lock
    }
}
