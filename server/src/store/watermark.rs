//! A witness outside the database of how far it has come.
//!
//! SQLite cannot tell a write-ahead log that is damaged or lost from one that a crash cut short, and carries on with
//! what it can read. So each commit's number also goes to a small file, and a start compares the two. The file is
//! written only after the commit is on disk, and needs no sync: a power cut can leave it behind, but never ahead.

use std::{
    fs::{self, File},
    io::{self, Seek, Write},
    path::{Path, PathBuf},
};

use super::{StoreError, journal::Commit};
use crate::private;

const FILE: &str = "parlor.db-mark";

/// Which database, and its latest commit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Progress {
    pub server: u128,
    pub commit: Commit,
}

impl Progress {
    /// Every line is as long as any other, so one can be written over the last.
    fn line(self) -> String {
        format!("{:032x} {:020}\n", self.server, self.commit)
    }

    fn parse(line: &str) -> Option<Self> {
        let (server, commit) = line.trim().split_once(' ')?;
        Some(Self {
            server: u128::from_str_radix(server, 16).ok()?,
            commit: commit.parse().ok()?,
        })
    }
}

pub struct Watermark {
    file: File,
    server: u128,
}

impl Watermark {
    pub fn path(folder: &Path) -> PathBuf {
        folder.join(FILE)
    }

    /// Refuses a database that has less than the folder has seen. A folder without a mark takes any.
    pub fn check(folder: &Path, found: Progress) -> Result<(), StoreError> {
        let mark = Self::path(folder);
        let seen = match fs::read(&mark) {
            Ok(bytes) => str::from_utf8(&bytes).ok().and_then(Progress::parse),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            Err(error) => return Err(error.into()),
        };
        let why = match seen {
            None => "its count of changes is damaged, so some may be missing".into(),
            Some(seen) if seen.server != found.server => {
                "it is not the database that was here before".into()
            }
            Some(seen) if seen.commit > found.commit => format!(
                "it has only {} of its {} changes, so parlor.db-wal is damaged or missing, or parlor.db is an older copy",
                found.commit, seen.commit
            ),
            Some(_) => return Ok(()),
        };
        Err(StoreError::Incomplete { why, mark })
    }

    /// Opens the folder's mark, or makes it in one step, and sets it.
    pub fn open(folder: &Path, progress: Progress) -> io::Result<Self> {
        let path = Self::path(folder);
        if !path.try_exists()? {
            private::write(&path, progress.line().as_bytes())?;
        }
        let mark = Self {
            file: File::options().write(true).open(path)?,
            server: progress.server,
        };
        mark.set(progress.commit)?;
        Ok(mark)
    }

    pub fn set(&self, commit: Commit) -> io::Result<()> {
        let (mut file, server) = (&self.file, self.server);
        file.rewind()?;
        file.write_all(Progress { server, commit }.line().as_bytes())
    }
}
