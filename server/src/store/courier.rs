//! The store's thread, and the way to it. Jobs cross in batches and a batch has one answer, so the two
//! threads wake each other once a commit, not once a move.

use std::{
    cell::{RefCell, RefMut},
    io,
    rc::Rc,
    sync::mpsc,
    thread,
};

use tokio::{
    sync::{SetOnce, oneshot},
    task::{spawn_local, yield_now},
};

use super::{Db, StoreError, Write};

/// A batch stops gathering at this many jobs, so that the disk and the network work at the same time.
const LARGEST_BATCH: usize = 256;

type Committed = Result<(), StoreError>;
type Read = Box<dyn FnOnce(&Db) + Send>;

#[derive(Default)]
struct Batch {
    reads: Vec<Read>,
    writes: Vec<Write>,
}

impl Batch {
    fn len(&self) -> usize {
        self.reads.len() + self.writes.len()
    }
}

enum Message {
    Work(Batch, oneshot::Sender<Committed>),
    Stop,
}

/// The batch that is still taking jobs, and where its writers will find their answer.
#[derive(Default)]
struct Gathering {
    batch: Batch,
    committed: Rc<SetOnce<Committed>>,
}

pub struct Courier {
    messages: mpsc::Sender<Message>,
    gathering: Rc<RefCell<Gathering>>,
    thread: Option<thread::JoinHandle<()>>,
}

fn stopped<T>(_: oneshot::error::RecvError) -> Result<T, StoreError> {
    Err(StoreError::Failed("the store has stopped".into()))
}

impl Courier {
    pub fn start(db: Db) -> io::Result<Self> {
        let (messages, queue) = mpsc::channel();
        let thread = thread::Builder::new().name("store".into()).spawn(move || work(db, &queue))?;
        Ok(Self { messages, gathering: Rc::default(), thread: Some(thread) })
    }

    /// The caller must add a job.
    fn gather(&self) -> RefMut<'_, Gathering> {
        let gathering = self.gathering.borrow_mut();
        if gathering.batch.len() == 0 {
            spawn_local(deliver(self.gathering.clone(), self.messages.clone()));
        }
        gathering
    }

    pub fn write(&self, write: Write) -> Rc<SetOnce<Committed>> {
        let mut gathering = self.gather();
        gathering.batch.writes.push(write);
        gathering.committed.clone()
    }

    pub async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Db) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, StoreError> {
        let (answer, answered) = oneshot::channel();
        self.gather().batch.reads.push(Box::new(|db| drop(answer.send(query(db)))));
        answered.await.unwrap_or_else(stopped)
    }
}

impl Drop for Courier {
    fn drop(&mut self) {
        let _ = self.messages.send(Message::Stop);
        let _ = self.thread.take().map(thread::JoinHandle::join);
    }
}

/// Lets the requests that have already arrived add their jobs first. Nothing waits for one that is still to
/// come, but a busy server syncs the disk far less often.
async fn deliver(gathering: Rc<RefCell<Gathering>>, messages: mpsc::Sender<Message>) {
    let mut count = 0;
    while count < LARGEST_BATCH && std::mem::replace(&mut count, gathering.borrow().batch.len()) < count {
        yield_now().await;
    }
    let (Gathering { batch, committed }, (answer, answered)) = (gathering.take(), oneshot::channel());
    // A batch that cannot be sent is dropped, which its askers see.
    let _ = messages.send(Message::Work(batch, answer));
    let _ = committed.set(answered.await.unwrap_or_else(stopped));
}

/// Commits in groups with no fixed delay: a group is whatever arrived during the commit before it.
fn work(mut db: Db, queue: &mpsc::Receiver<Message>) {
    let (mut writes, mut answers) = (Vec::new(), Vec::new());
    while let Ok(first) = queue.recv() {
        for message in [first].into_iter().chain(queue.try_iter()).collect::<Vec<_>>() {
            let Message::Work(batch, answer) = message else { return };
            batch.reads.into_iter().for_each(|read| read(&db));
            writes.extend(batch.writes);
            answers.push(answer);
        }
        let committed = db.commit(&writes);
        answers.drain(..).for_each(|answer| drop(answer.send(committed.clone())));
        writes.clear();
        db.tidy();
    }
}
