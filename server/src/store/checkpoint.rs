//! Checkpoints beside the commits. SQLite's own would hold them up while it copies the write-ahead log into
//! the database. Here a thread copies nearly all of it, and the writer only what was committed meanwhile,
//! after which the log starts again from its beginning.

use std::{
    fs::File,
    path::Path,
    sync::mpsc::{self, Receiver, Sender},
    thread,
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

/// It must outlive the writer's connection: closing its file lets go of all this process's locks on that file.
pub struct Checkpointer {
    ask: Option<Sender<()>>,
    copied: Receiver<()>,
    copying: bool,
    jobs: u32,
    thread: Option<thread::JoinHandle<()>>,
}

impl Checkpointer {
    pub fn start(database: &Path) -> Result<Self, StoreError> {
        let (file, sql) = (File::options().write(true).open(database)?, Connection::open(database)?);
        sql.execute_batch(SYNCED)?;
        let ((ask, asked), (tell, copied)) = (mpsc::channel(), mpsc::channel());
        let thread = thread::Builder::new().name("checkpoint".into()).spawn(move || {
            give_way();
            for () in asked {
                // SQLite leaves the sync to whoever copies the last page. That is the writer, who also
                // does, and reports, anything that fails here.
                let _ = (sql.execute_batch(COPY), file.sync_data(), tell.send(()));
            }
            drop(sql);
        })?;
        Ok(Self { ask: Some(ask), copied, copying: false, jobs: 0, thread: Some(thread) })
    }

    /// To be called after each job. A failure loses nothing, and a later call tries again.
    pub fn tend(&mut self, db: &Db) -> Result<(), StoreError> {
        self.jobs = (self.jobs + 1) % JOBS_BETWEEN_LOOKS;
        if self.copied.try_recv().is_ok() {
            self.copying = false;
            db.row::<(i64,)>(COPY, [])?;
        } else if !self.copying && self.jobs == 0 {
            let sizes: Option<(i64, u64, u64)> = db.row("PRAGMA wal_checkpoint(NOOP)", [])?;
            self.copying = sizes.is_some_and(|(_, pages, copied)| pages >= WAL_PAGES && copied < pages)
                && self.ask.as_ref().is_some_and(|ask| ask.send(()).is_ok());
        }
        Ok(())
    }
}

impl Drop for Checkpointer {
    fn drop(&mut self) {
        self.ask = None;
        let _ = self.thread.take().map(thread::JoinHandle::join);
    }
}
