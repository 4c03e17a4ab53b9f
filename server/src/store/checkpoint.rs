//! Checkpoints beside the commits. SQLite's own would hold them up while it copies the write-ahead log into
//! the database. Here a thread copies nearly all of it, and the writer only what was committed meanwhile,
//! after which the log starts again from its beginning.
//!
//! One is made when the log is long, and soon after any commit, so that little is ever in the log alone.

use std::{
    fs::File,
    path::{Path, PathBuf},
    sync::Arc,
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use rusqlite::Connection;

use super::{
    Db, StoreError,
    journal::Commit,
    migrations,
    open::{EXISTING, SYNCED, WAL_PAGES},
};
use crate::priority::give_way;

/// A checkpoint begins this long after the first commit that the database's own file lacks.
const DELAY: Duration = Duration::from_secs(2);
/// How often an idle writer looks whether the thread is done.
const POLL: Duration = Duration::from_millis(20);
/// The log is measured after this many jobs.
const JOBS_BETWEEN_LOOKS: u32 = 32;
const COPY: &str = "PRAGMA wal_checkpoint(PASSIVE)";

impl Db {
    /// Copies the log into the database, and says whether all of it went. A backup that is being made holds some back.
    pub(super) fn checkpoint(&self) -> Result<bool, StoreError> {
        let sizes: Option<(bool, i64, i64)> = self.row(COPY, [])?;
        Ok(sizes.is_some_and(|(busy, pages, copied)| !busy && copied == pages))
    }

    /// Starts a log that has been copied afresh, with a write that changes nothing. Until then SQLite would read
    /// its old pages after a crash, and damage to one of them would undo what the database holds already.
    fn restart_wal(&self) -> Result<(), StoreError> {
        let query = format!("PRAGMA user_version = {}", migrations::VERSION);
        self.run(&query, []).map(drop)
    }

    fn is_wal_long(&self) -> Result<bool, StoreError> {
        let sizes: Option<(bool, i64, i64)> = self.row("PRAGMA wal_checkpoint(NOOP)", [])?;
        Ok(sizes.is_some_and(|(_, pages, copied)| pages >= WAL_PAGES as i64 && copied < pages))
    }
}

pub struct Checkpointer {
    path: PathBuf,
    /// The database. Closing it lets go of SQLite's locks too, so it stays open for as long as they do.
    file: Arc<File>,
    copying: Option<JoinHandle<Result<(), StoreError>>>,
    jobs: u32,
    /// The last commit that is known to be in the database's own file.
    copied: Option<Commit>,
    due: Option<Instant>,
}

fn copy(path: &Path, file: &File) -> Result<(), StoreError> {
    give_way();
    let sql = Connection::open_with_flags(path, EXISTING)?;
    sql.execute_batch(SYNCED)?;
    sql.execute_batch(COPY)?;
    // SQLite leaves the sync to whoever copies the last page, which would be the writer.
    Ok(file.sync_data()?)
}

impl Checkpointer {
    pub fn new(path: &Path) -> Result<Self, StoreError> {
        let file = Arc::new(File::options().write(true).open(path)?);
        Ok(Self {
            path: path.into(),
            file,
            copying: None,
            jobs: 0,
            copied: None,
            // A crash may have left a log behind.
            due: Some(Instant::now() + DELAY),
        })
    }

    /// How long the writer may wait for a job before it calls [`Self::poll`]. `None` is for ever.
    pub fn timeout(&self) -> Option<Duration> {
        if self.copying.is_some() {
            return Some(POLL);
        }
        Some(self.due?.saturating_duration_since(Instant::now()))
    }

    /// To be called after each job and each timeout. A failure loses nothing, and a later call tries again.
    pub fn poll(&mut self, db: &Db) -> Result<(), StoreError> {
        let now = Instant::now();
        let outcome = match &self.copying {
            Some(thread) if thread.is_finished() => self.finish(db),
            Some(_) => return Ok(()),
            None => self.start_if_due(db, now),
        };
        if self.copying.is_none() && self.copied != Some(db.last_commit()) {
            self.due.get_or_insert(now + DELAY);
        }
        outcome
    }

    fn start_if_due(&mut self, db: &Db, now: Instant) -> Result<(), StoreError> {
        self.jobs = (self.jobs + 1) % JOBS_BETWEEN_LOOKS;
        let is_time = self.due.is_some_and(|due| due <= now);
        if is_time || (self.jobs == 0 && db.is_wal_long()?) {
            self.due = None;
            let (path, file) = (self.path.clone(), self.file.clone());
            let thread = thread::Builder::new().name("checkpoint".into());
            self.copying = Some(thread.spawn(move || copy(&path, &file))?);
        }
        Ok(())
    }

    fn finish(&mut self, db: &Db) -> Result<(), StoreError> {
        let copied = self.copying.take().and_then(|copying| copying.join().ok());
        // This also does whatever the thread could not, as when no more files can be opened.
        if db.checkpoint()? {
            db.restart_wal()?;
            self.copied = Some(db.last_commit());
        }
        copied.unwrap_or(Ok(()))
    }

    /// Closes the database last, so that it takes its write-ahead log with it.
    pub fn close(self, db: Db) {
        let _ = self.copying.map(JoinHandle::join);
        drop(db);
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::store::{Batch, Write, folder::FILE};

    #[test]
    fn the_log_starts_again_while_commits_go_on_and_nothing_is_lost() {
        const PART: [u8; 16_000] = [7; _];
        let folder = tempfile::tempdir().unwrap();
        let mut db = Db::open(folder.path()).unwrap();
        db.skip_syncs().unwrap();
        let mut checkpointer = Checkpointer::new(&folder.path().join(FILE)).unwrap();
        let (parts, mut beside) = (3 * WAL_PAGES / 16, 0);
        for key in 0..parts {
            db.commit(&Batch::from(Write::rows(move |db| db.add_part(key, &PART))))
                .unwrap();
            beside = if checkpointer.copying.is_some() {
                beside + 1
            } else {
                0
            };
            // A busy machine must not decide how far the writer gets ahead.
            if beside == 10 {
                checkpointer.finish(&db)
            } else {
                checkpointer.poll(&db)
            }
            .unwrap();
        }
        let wal = folder.path().join("parlor.db-wal");
        assert!(fs::metadata(&wal).unwrap().len() < WAL_PAGES * 1024 * 5 / 4);
        checkpointer.close(db);
        assert!(!wal.exists());
        let db = Db::open(folder.path()).unwrap();
        assert!((0..parts).all(|key| db.log(key).unwrap() == PART));
    }
}
