//! Everything that outlives a restart, in SQLite.

mod authorities;
pub mod backups;
mod batch;
mod challenges;
mod chat;
mod checkpoint;
mod codec;
mod db;
mod deadlines;
mod erasing;
mod folder;
mod forms;
mod group_commit;
mod journal;
mod matches;
mod merge;
mod meters;
mod migrations;
mod open;
mod order;
mod people;
mod personal;
mod progress;
mod puzzles;
mod rankings;
mod renaming;
mod results;
mod studies;
mod subscriptions;
mod tournaments;
mod untold;
mod watermark;
mod worker;
mod write_behind;

use std::{
    cell::RefCell,
    io,
    path::PathBuf,
    rc::Rc,
    time::{Duration, Instant},
};

pub use authorities::Account;
pub use backups::back_up;
use batch::Batch;
pub use batch::{Rows, Write};
pub use chat::{ChatLine, Speaker};
pub use db::Db;
pub use folder::is_free_database;
pub use forms::{Credentials, Form};
use group_commit::GroupCommit;
pub use matches::{MatchSummary, StoredMatch};
pub use meters::Meters;
pub use open::reserve_wal;
pub use order::Sanction;
use parlor_protocol::{Code, ParseError, Refusal};
pub use people::{Proof, Recognised};
pub use puzzles::{Attempt, OpenPuzzle, Stage, StoredPuzzle};
pub use renaming::Renaming;
use worker::Worker;
use write_behind::WriteBehind;

use crate::matches::{Change, Entry};

/// A match's or a tournament's number in the database, in order of creation.
pub type Key = u64;

#[derive(Debug, Clone, thiserror::Error)]
pub enum StoreError {
    #[error("another server is using it; stop that one, or choose another folder with --data")]
    InUse,
    #[error(
        "the database is from a newer Parlor (schema {found}; this one knows {known}); upgrade to open it"
    )]
    Newer { found: i64, known: usize },
    #[error(
        "the database is damaged: {0}; restore a backup, or move the folder away to start afresh"
    )]
    Damaged(String),
    /// It is sound in itself, but the folder has seen more.
    #[error(
        "the database is not whole: {why}; restore a backup, or keep a copy of the folder and delete {} to go on with what is left",
        mark.display()
    )]
    Incomplete { why: String, mark: PathBuf },
    #[error(
        "its file system cannot share memory ({0}); choose a folder on a local disk, with --data or PARLOR_HOME"
    )]
    NoSharedMemory(String),
    #[error("the disk is full")]
    DiskFull,
    #[error("{0}")]
    Failed(String),
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::ErrorCode::{DatabaseCorrupt, DiskFull, NotADatabase};
        use rusqlite::ffi::{
            SQLITE_IOERR_SHMLOCK, SQLITE_IOERR_SHMMAP, SQLITE_IOERR_SHMOPEN, SQLITE_IOERR_SHMSIZE,
        };
        match error.sqlite_error().map(|error| error.extended_code) {
            // The shared memory is a file, and it could not grow.
            Some(SQLITE_IOERR_SHMSIZE) => return Self::DiskFull,
            Some(SQLITE_IOERR_SHMOPEN | SQLITE_IOERR_SHMLOCK | SQLITE_IOERR_SHMMAP) => {
                return Self::NoSharedMemory(error.to_string());
            }
            _ => {}
        }
        match error.sqlite_error_code() {
            Some(DiskFull) => Self::DiskFull,
            Some(DatabaseCorrupt | NotADatabase) => Self::Damaged(error.to_string()),
            _ => Self::Failed(error.to_string()),
        }
    }
}

impl From<io::Error> for StoreError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::StorageFull => Self::DiskFull,
            _ => Self::Failed(error.to_string()),
        }
    }
}

impl From<ParseError> for StoreError {
    fn from(error: ParseError) -> Self {
        Self::Damaged(error.to_string())
    }
}

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        tracing::error!("storage failed: {error}");
        Code::Storage.because(format!(
            "the server's storage failed ({error}), so nothing was changed"
        ))
    }
}

/// The way to the database. Each connection and each match has at most one job waiting, which bounds the queue.
pub struct Store {
    mode: Mode,
    pub meters: Meters,
}

enum Mode {
    GroupCommit(Rc<GroupCommit>),
    WriteBehind(WriteBehind),
    Inline(Box<RefCell<Db>>),
}

impl Store {
    fn new(mode: Mode) -> Self {
        let meters = Meters::default();
        Self { mode, meters }
    }

    /// The caller does the work, so that a simulator decides when it happens.
    pub fn inline(db: Db) -> Self {
        Self::new(Mode::Inline(Box::new(RefCell::new(db))))
    }

    /// It must be called inside a `LocalSet`.
    pub fn threaded(db: Db) -> Result<Self, StoreError> {
        Ok(Self::new(if db.is_temporary() {
            db.yield_often()?;
            Mode::WriteBehind(WriteBehind::new(Worker::start(db)?))
        } else {
            Mode::GroupCommit(GroupCommit::start(Worker::start(db)?))
        }))
    }

    /// Returns once the write is on disk, if the database is to outlive the process. Any later read sees it.
    pub async fn write(&self, write: Write<'_>) -> Result<(), StoreError> {
        let is_play = |(_, entry): (_, &Entry)| matches!(entry.change, Change::Play(_));
        let (is_action, began) = (write.entry.is_some_and(is_play), Instant::now());
        let outcome = match &self.mode {
            Mode::GroupCommit(store) => store.write(write).wait().await.clone(),
            Mode::WriteBehind(store) => store.write(write).await,
            Mode::Inline(db) => db.borrow_mut().commit(&write.into()),
        };
        self.meters
            .note_write(is_action, outcome.is_ok(), began.elapsed());
        outcome
    }

    /// Whether the disk refused the last write, or has kept the present one waiting for longer than this.
    pub fn is_troubled(&self, patience: Duration) -> bool {
        match &self.mode {
            Mode::GroupCommit(store) => store.is_troubled(patience),
            Mode::WriteBehind(_) | Mode::Inline(_) => false,
        }
    }

    /// Writes nothing that matters, and says whether the disk took it.
    pub async fn probe(&self) -> bool {
        self.write(Write::rows(|_| Ok(()))).await.is_ok()
    }

    pub async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Db) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, StoreError> {
        self.change(|db| query(db)).await
    }

    /// For work that makes a commit of its own. It may come before writes that have not been answered yet.
    pub async fn change<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Db) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, StoreError> {
        let worker = match &self.mode {
            Mode::GroupCommit(store) => &store.worker,
            Mode::WriteBehind(store) => store.flush().await.map(|()| &store.worker)?,
            Mode::Inline(db) => return work(&mut db.borrow_mut()),
        };
        worker.run(work).get().await?
    }
}
