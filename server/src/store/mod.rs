//! Everything that outlives a restart, in SQLite.

mod adopt;
mod club;
mod db;
mod matches;
mod open;
mod people;

use std::{cell::RefCell, io, rc::Rc, sync::mpsc, thread};

pub use db::Db;
pub use matches::{Standing, Stored};
pub use open::{FILE, back_up};
use parlor_protocol::{Code, ParseError, Refusal, wire::Malformed};
pub use people::Sanction;
use tokio::sync::oneshot;

const LARGEST_BATCH: usize = 128;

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

type Rows = Box<dyn FnOnce(&Db) -> Result<(), StoreError> + Send>;

/// What must be stored together or not at all.
#[derive(Default)]
pub struct Write {
    /// An encoded entry for a match's log.
    pub entry: Option<(Key, Vec<u8>)>,
    pub rows: Option<Rows>,
}

impl Write {
    pub fn rows(rows: impl FnOnce(&Db) -> Result<(), StoreError> + Send + 'static) -> Self {
        Self { entry: None, rows: Some(Box::new(rows)) }
    }
}

enum Job {
    Read(Box<dyn FnOnce(&Db) + Send>),
    Write(Write, oneshot::Sender<Result<(), StoreError>>),
    Stop,
}

/// The way to the database. Each connection and each match has at most one job waiting, which bounds the queue.
pub struct Store(Place);

enum Place {
    /// Nothing waits for a disk, so the caller does the work.
    Here(RefCell<Db>),
    Thread(Courier, Option<thread::JoinHandle<()>>),
}

/// Carries jobs to the store's thread.
struct Courier {
    batches: mpsc::Sender<Vec<Job>>,
    gathered: Rc<RefCell<Vec<Job>>>,
}

impl Store {
    pub fn inline(db: Db) -> Self {
        Self(Place::Here(RefCell::new(db)))
    }

    pub fn threaded(db: Db) -> io::Result<Self> {
        let (batches, queue) = mpsc::channel();
        let thread = thread::Builder::new().name("store".into()).spawn(move || work(db, &queue))?;
        Ok(Self(Place::Thread(Courier { batches, gathered: Rc::default() }, Some(thread))))
    }

    /// Returns once the write is on disk.
    pub async fn write(&self, write: Write) -> Result<(), StoreError> {
        match &self.0 {
            Place::Here(db) => {
                let mut db = db.borrow_mut();
                db.commit(&mut [write]).map(|()| db.tidy())
            }
            Place::Thread(courier, _) => courier.ask(|answer| Job::Write(write, answer)).await,
        }
    }

    pub async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Db) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, StoreError> {
        match &self.0 {
            Place::Here(db) => query(&db.borrow()),
            Place::Thread(courier, _) => {
                courier.ask(|answer| Job::Read(Box::new(|db| drop(answer.send(query(db)))))).await
            }
        }
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        if let Place::Thread(courier, thread) = &mut self.0 {
            let _ = courier.batches.send(vec![Job::Stop]);
            let _ = thread.take().map(thread::JoinHandle::join);
        }
    }
}

impl Courier {
    async fn ask<T>(
        &self,
        job: impl FnOnce(oneshot::Sender<Result<T, StoreError>>) -> Job,
    ) -> Result<T, StoreError> {
        let (answer, answered) = oneshot::channel();
        self.gathered.borrow_mut().push(job(answer));
        if self.gathered.borrow().len() == 1 {
            tokio::task::spawn_local(deliver(self.gathered.clone(), self.batches.clone()));
        }
        answered.await.unwrap_or_else(|_| Err(StoreError::Failed("the store has stopped".into())))
    }
}

/// Lets the requests that have already arrived add their jobs first. Nothing waits for one that is still to
/// come, but a busy server syncs the disk far less often.
async fn deliver(gathered: Rc<RefCell<Vec<Job>>>, batches: mpsc::Sender<Vec<Job>>) {
    let mut count = 0;
    while count < LARGEST_BATCH && std::mem::replace(&mut count, gathered.borrow().len()) < count {
        tokio::task::yield_now().await;
    }
    // Jobs that cannot be sent are dropped, which their askers see.
    let _ = batches.send(gathered.take());
}

/// Commits in groups with no fixed delay: a group is whatever arrived during the commit before it.
fn work(mut db: Db, queue: &mpsc::Receiver<Vec<Job>>) {
    let (mut writes, mut answers) = (Vec::new(), Vec::new());
    while let Ok(first) = queue.recv() {
        for job in [first].into_iter().chain(queue.try_iter()).flatten().collect::<Vec<_>>() {
            match job {
                Job::Read(read) => read(&db),
                Job::Write(write, answer) => {
                    writes.push(write);
                    answers.push(answer);
                }
                Job::Stop => return,
            }
        }
        if !writes.is_empty() {
            let result = db.commit(&mut writes);
            answers.drain(..).for_each(|answer| drop(answer.send(result.clone())));
            writes.clear();
            db.tidy();
        }
    }
}
