//! Everything that outlives a restart, in SQLite.

mod adopt;
mod club;
mod courier;
mod db;
mod inline;
mod journal;
mod matches;
mod open;
mod people;

use std::{cell::RefCell, io};

use courier::Courier;

pub use db::Db;
use inline::Inline;
pub use matches::{Standing, Stored};
pub use open::{FILE, back_up, reserve_wal};
use parlor_protocol::{Code, ParseError, Refusal, wire::Malformed};
pub use people::Sanction;

use crate::matches::Entry;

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
    #[error("the database is damaged: {0}; restore a backup, or move it away to start afresh")]
    Damaged(String),
    #[error("{0}")]
    Failed(String),
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::ErrorCode::{DatabaseCorrupt, NotADatabase};
        match error.sqlite_error_code() {
            Some(DatabaseCorrupt | NotADatabase) => Self::Damaged(error.to_string()),
            _ => Self::Failed(error.to_string()),
        }
    }
}

impl From<io::Error> for StoreError {
    fn from(error: io::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

impl From<Malformed> for StoreError {
    fn from(error: Malformed) -> Self {
        Self::Damaged(error.to_string())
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
        Code::Storage.because(format!("the server's storage failed ({error}), so nothing was changed"))
    }
}

pub type Rows = Box<dyn Fn(&Db) -> Result<(), StoreError> + Send>;

/// What must be stored together or not at all.
pub struct Write {
    /// For a match's log.
    pub entry: Option<(Key, Entry)>,
    pub rows: Option<Rows>,
}

impl Write {
    pub fn rows(rows: impl Fn(&Db) -> Result<(), StoreError> + Send + 'static) -> Self {
        Self { entry: None, rows: Some(Box::new(rows)) }
    }
}

/// The way to the database. Each connection and each match has at most one job waiting, which bounds the queue.
pub struct Store(Place);

enum Place {
    /// Nothing waits for a disk, so the caller does the work.
    Here(RefCell<Inline>),
    Thread(Courier),
}

impl Store {
    pub fn inline(db: Db) -> Self {
        Self(Place::Here(RefCell::new(Inline::new(db))))
    }

    pub fn threaded(db: Db) -> io::Result<Self> {
        Ok(Self(Place::Thread(Courier::start(db)?)))
    }

    /// Returns once the write is on disk.
    pub async fn write(&self, write: Write) -> Result<(), StoreError> {
        match &self.0 {
            Place::Here(here) => here.borrow_mut().write(write),
            Place::Thread(courier) => courier.write(write).wait().await.clone(),
        }
    }

    pub async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Db) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, StoreError> {
        match &self.0 {
            Place::Here(here) => query(here.borrow_mut().settled()?),
            Place::Thread(courier) => courier.read(query).await,
        }
    }
}
