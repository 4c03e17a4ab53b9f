//! Checkpoints beside the commits. SQLite's own would hold them up while it copies the write-ahead log into
//! the database. Here a thread copies nearly all of it, and the writer only what was committed meanwhile,
//! after which the log starts again from its beginning.

use std::{
    fs::File,
    path::{Path, PathBuf},
    sync::Arc,
    thread::{self, JoinHandle},
};

use rusqlite::Connection;

use super::{
    Db, StoreError,
    open::{SYNCED, WAL_PAGES},
};
use crate::priority::give_way;

/// The log is measured after this many jobs.
const JOBS_BETWEEN_LOOKS: u32 = 32;
const COPY: &str = "PRAGMA wal_checkpoint(PASSIVE)";

pub struct Checkpointer {
    path: PathBuf,
    /// The database. Closing it lets go of SQLite's locks too, so it stays open for as long as they do.
    file: Arc<File>,
    copying: Option<JoinHandle<Result<(), StoreError>>>,
    jobs: u32,
}

fn copy(path: &Path, file: &File) -> Result<(), StoreError> {
    give_way();
    let sql = Connection::open(path)?;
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
        })
    }

    /// To be called after each job. A failure loses nothing, and a later call tries again.
    pub fn after_job(&mut self, db: &Db) -> Result<(), StoreError> {
        self.jobs = (self.jobs + 1) % JOBS_BETWEEN_LOOKS;
        if self.copying.as_ref().is_some_and(JoinHandle::is_finished) {
            self.finish(db)?;
        } else if self.copying.is_none() && self.jobs == 0 && is_due(db)? {
            let (path, file) = (self.path.clone(), self.file.clone());
            self.copying = Some(
                thread::Builder::new()
                    .name("checkpoint".into())
                    .spawn(move || copy(&path, &file))?,
            );
        }
        Ok(())
    }

    fn finish(&mut self, db: &Db) -> Result<(), StoreError> {
        let copied = self.copying.take().and_then(|copying| copying.join().ok());
        // This also does whatever the thread could not, as when no more files can be opened.
        db.row::<(i64,)>(COPY, [])?;
        copied.unwrap_or(Ok(()))
    }

    /// Closes the database last, so that it takes its write-ahead log with it.
    pub fn close(self, db: Db) {
        let _ = self.copying.map(JoinHandle::join);
        drop(db);
    }
}

fn is_due(db: &Db) -> Result<bool, StoreError> {
    // Both sizes are -1 on a file system that cannot have a write-ahead log.
    let sizes: Option<(i64, i64, i64)> = db.row("PRAGMA wal_checkpoint(NOOP)", [])?;
    Ok(sizes.is_some_and(|(_, pages, copied)| pages >= WAL_PAGES as i64 && copied < pages))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::store::{Batch, FILE, Write};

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
                checkpointer.after_job(&db)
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
