//! A temporary database promises nothing across a crash, so nobody waits for its writes. They gather until
//! there are many, or until someone reads.

use std::cell::RefCell;

use tokio::sync::Mutex;

use super::{Batch, StoreError, Worker, Write, worker::Answer};

/// With this many gathered and as many still being stored, writers do wait.
const BATCH: usize = 4096;

/// A batch that fails comes back.
type Sent = Answer<Result<(), (StoreError, Box<Batch>)>>;

pub struct WriteBehind {
    pub worker: Worker,
    pending: RefCell<Batch>,
    sent: Mutex<Option<Sent>>,
}

impl WriteBehind {
    pub fn new(worker: Worker) -> Self {
        Self {
            worker,
            pending: RefCell::default(),
            sent: Mutex::default(),
        }
    }

    pub async fn write(&self, write: Write<'_>) -> Result<(), StoreError> {
        if self.pending.borrow().len() >= BATCH {
            Box::pin(self.send_if(BATCH)).await?;
        }
        self.pending.borrow_mut().push(write);
        Ok(())
    }

    /// Returns once every write so far is in the database.
    pub async fn flush(&self) -> Result<(), StoreError> {
        self.send_if(1).await?;
        self.confirm(&mut *self.sent.lock().await).await
    }

    async fn send_if(&self, gathered: usize) -> Result<(), StoreError> {
        let mut sent = self.sent.lock().await;
        if self.pending.borrow().len() >= gathered {
            self.confirm(&mut sent).await?;
            *sent = Some(self.send(self.pending.take()));
        }
        Ok(())
    }

    fn send(&self, batch: Batch) -> Sent {
        self.worker
            .run(|db| db.commit(&batch).map_err(|error| (error, batch.into())))
    }

    /// Waits for the batch that was sent. Its writers were told that it is stored, so a failed one is sent again.
    async fn confirm(&self, sent: &mut Option<Sent>) -> Result<(), StoreError> {
        let Some(answer) = sent else { return Ok(()) };
        let answer = answer.get().await;
        *sent = None;
        answer?.map_err(|(error, batch)| {
            *sent = Some(self.send(*batch));
            error
        })
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    };

    use super::*;
    use crate::store::{Db, Sanction};

    #[tokio::test]
    async fn rows_that_failed_are_kept_and_hold_up_further_writes_until_they_succeed() {
        let store = WriteBehind::new(Worker::start(Db::temporary().unwrap()).unwrap());
        let full = Arc::new(AtomicBool::new(true));
        let mute = |number: usize| {
            let full = full.clone();
            Write::rows(move |db| {
                db.set_sanction(Sanction::Mute, &number.to_string(), true)?;
                if number == 5 && full.load(Relaxed) {
                    Err(StoreError::Failed("full".into()))
                } else {
                    Ok(())
                }
            })
        };
        let mut accepted = 0;
        for number in 0..2 * BATCH + 10 {
            accepted += usize::from(store.write(mute(number)).await.is_ok());
        }
        assert_eq!(accepted, 2 * BATCH);
        assert!(store.flush().await.is_err());

        // The try that is under way may still fail.
        full.store(false, Relaxed);
        let _ = store.flush().await;
        store.flush().await.unwrap();
        let stored = store
            .worker
            .run(|db| db.sanctions().unwrap().len())
            .get()
            .await
            .unwrap();
        assert_eq!(stored, accepted);
    }
}
