//! The database's own thread.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
};

use tokio::sync::oneshot;

use super::{Db, StoreError, checkpoint::Checkpointer};

type Job = Box<dyn FnOnce(&mut Db) + Send>;

/// Dropping it waits for the jobs that it was given, and closes the database.
pub struct Worker {
    jobs: Option<mpsc::Sender<Job>>,
    thread: Option<thread::JoinHandle<()>>,
}

/// What a job returns. The job runs whether or not anyone waits for it.
pub struct Answer<T>(oneshot::Receiver<T>);

impl<T> Answer<T> {
    /// It may be cancelled and called again, until it has returned.
    pub async fn get(&mut self) -> Result<T, StoreError> {
        (&mut self.0)
            .await
            .map_err(|_| StoreError::Failed("the store has stopped".into()))
    }
}

fn work_with_checkpoints(mut db: Db, queue: &Receiver<Job>, mut checkpointer: Checkpointer) {
    loop {
        let job = match checkpointer.timeout() {
            Some(timeout) => queue.recv_timeout(timeout),
            None => queue.recv().map_err(Into::into),
        };
        match job {
            Ok(job) => job(&mut db),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return checkpointer.close(db),
        }
        if let Err(error) = checkpointer.poll(&db) {
            tracing::warn!("cannot make a checkpoint: {error}");
        }
    }
}

impl Worker {
    pub fn start(mut db: Db) -> Result<Self, StoreError> {
        let checkpointer = db.path().map(Checkpointer::new).transpose()?;
        let (jobs, queue) = mpsc::channel::<Job>();
        let work = move || match checkpointer {
            Some(checkpointer) => work_with_checkpoints(db, &queue, checkpointer),
            None => queue.iter().for_each(|job| job(&mut db)),
        };
        let thread = thread::Builder::new().name("store".into()).spawn(work)?;
        Ok(Self {
            jobs: Some(jobs),
            thread: Some(thread),
        })
    }

    /// Jobs run in the order given.
    pub fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Db) -> T + Send + 'static,
    ) -> Answer<T> {
        let (answer, answered) = oneshot::channel();
        // A job that cannot be sent is dropped, which its asker sees.
        let _ = self
            .jobs
            .as_ref()
            .map(|jobs| jobs.send(Box::new(|db| drop(answer.send(job(db))))));
        Answer(answered)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.jobs = None;
        let _ = self.thread.take().map(thread::JoinHandle::join);
    }
}
