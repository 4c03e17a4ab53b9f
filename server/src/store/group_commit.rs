//! Commits in groups with no fixed delay: a group is whatever arrived during the commit before it.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    time::{Duration, Instant},
};

use tokio::{
    sync::{Notify, SetOnce},
    task::{spawn_local, yield_now},
};

use super::{Batch, StoreError, Worker, Write};

type Committed = SetOnce<Result<(), StoreError>>;

pub struct GroupCommit {
    pub worker: Worker,
    /// The group that is still taking writes, and where its writers will find their answer.
    pending: RefCell<(Batch, Rc<Committed>)>,
    begun: Notify,
    /// When the commit that is under way began.
    committing: Cell<Option<Instant>>,
    has_failed: Cell<bool>,
}

impl GroupCommit {
    pub fn start(worker: Worker) -> Rc<Self> {
        let store = Rc::new(Self {
            worker,
            pending: RefCell::default(),
            begun: Notify::new(),
            committing: Cell::new(None),
            has_failed: Cell::new(false),
        });
        spawn_local(store.clone().commit_groups());
        store
    }

    pub fn write(&self, write: Write<'_>) -> Rc<Committed> {
        let (batch, committed) = &mut *self.pending.borrow_mut();
        if batch.len() == 0 {
            self.begun.notify_one();
        }
        batch.push(write);
        committed.clone()
    }

    /// Whether the last commit failed, or the present one has taken longer than this.
    pub fn is_troubled(&self, patience: Duration) -> bool {
        let is_stuck = |since: Instant| since.elapsed() > patience;
        self.has_failed.get() || self.committing.get().is_some_and(is_stuck)
    }

    async fn commit_groups(self: Rc<Self>) {
        loop {
            self.begun.notified().await;
            // The last group's moves go out first, and requests that have arrived meanwhile join this one.
            // Starting at once would keep both waiting, where the two threads share a core.
            yield_now().await;
            let (batch, committed) = self.pending.take();
            self.committing.set(Some(Instant::now()));
            let mut answer = self.worker.run(move |db| db.commit(&batch));
            let result = answer.get().await.flatten();
            self.committing.set(None);
            self.has_failed.set(result.is_err());
            let _ = committed.set(result);
        }
    }
}
