//! Everything that outlives a restart, in SQLite.

mod adopt;
mod batch;
mod behind;
mod checkpoint;
mod club;
mod db;
mod durable;
mod forms;
mod journal;
mod matches;
mod open;
mod people;
mod worker;

use std::{cell::RefCell, io, rc::Rc};

use batch::Batch;
pub use batch::{Rows, Write};
use behind::Behind;
pub use db::Db;
use durable::Durable;
pub use forms::{Credentials, Form};
pub use matches::{Standing, Stored};
pub use open::{FILE, back_up, reserve_wal};
use parlor_protocol::{Code, ParseError, Refusal, wire::Malformed};
pub use people::Sanction;
use worker::Worker;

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
        Code::Storage.because(format!(
            "the server's storage failed ({error}), so nothing was changed"
        ))
    }
}

/// The way to the database. Each connection and each match has at most one job waiting, which bounds the queue.
pub struct Store(Way);

enum Way {
    Durable(Rc<Durable>),
    Behind(Behind),
    Inline(RefCell<Db>),
}

impl Store {
    /// The caller does the work, so that a simulator decides when it happens.
    pub fn inline(db: Db) -> Self {
        Self(Way::Inline(RefCell::new(db)))
    }

    /// It must be called inside a `LocalSet`.
    pub fn threaded(db: Db) -> Result<Self, StoreError> {
        Ok(Self(if db.is_temporary() {
            db.yield_often()?;
            Way::Behind(Behind::new(Worker::start(db)?))
        } else {
            Way::Durable(Durable::start(Worker::start(db)?))
        }))
    }

    /// Returns once the write is on disk, if the database is to outlive the process. Any later read sees it.
    pub async fn write(&self, write: Write<'_>) -> Result<(), StoreError> {
        match &self.0 {
            Way::Durable(store) => store.write(write).wait().await.clone(),
            Way::Behind(store) => store.write(write).await,
            Way::Inline(db) => db.borrow_mut().commit(&write.into()),
        }
    }

    pub async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Db) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, StoreError> {
        let worker = match &self.0 {
            Way::Durable(store) => &store.worker,
            Way::Behind(store) => store.settle().await.map(|()| &store.worker)?,
            Way::Inline(db) => return query(&db.borrow()),
        };
        worker.run(|db| query(db)).get().await?
    }
}
