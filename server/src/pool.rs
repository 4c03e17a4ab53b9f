//! The threads on which computers think, below the network's priority.

use std::{
    collections::VecDeque,
    path::PathBuf,
    sync::{
        Arc, Condvar, Mutex, MutexGuard, Once, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use parlor_engine::{Budget, Engine};
use tokio::sync::{oneshot, watch};

use crate::priority::give_way;

/// It is told how many jobs wait for each thread.
type Work = Box<dyn FnOnce(&Engine, u32) + Send>;

struct Job {
    cancel: Arc<AtomicBool>,
    run: Work,
}

struct Shared {
    engine: Engine,
    /// `None` once the pool has closed.
    queue: Mutex<Option<VecDeque<Job>>>,
    ready: Condvar,
}

impl Shared {
    fn queue(&self) -> MutexGuard<'_, Option<VecDeque<Job>>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self, threads: usize) {
        loop {
            let idle =
                |queue: &mut Option<VecDeque<Job>>| queue.as_ref().is_some_and(VecDeque::is_empty);
            let mut queue = self
                .ready
                .wait_while(self.queue(), idle)
                .unwrap_or_else(PoisonError::into_inner);
            let Some((job, waiting)) = queue
                .as_mut()
                .and_then(|jobs| Some((jobs.pop_front()?, jobs.len())))
            else {
                return;
            };
            drop(queue);
            if !job.cancel.load(Relaxed) {
                (job.run)(&self.engine, (waiting / threads) as u32);
            }
        }
    }
}

struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// One thread for each core, started on first need. Each match and each connection has at most one job.
pub struct Pool {
    shared: Arc<Shared>,
    started: Once,
    solving: Once,
    /// How far the Six Men's Morris table is; 100 once it is there.
    solved: watch::Sender<u8>,
}

impl Pool {
    pub fn new(cache: Option<PathBuf>) -> Self {
        let shared = Shared {
            engine: Engine::new(cache),
            queue: Mutex::new(Some(VecDeque::new())),
            ready: Condvar::new(),
        };
        Self {
            shared: Arc::new(shared),
            started: Once::new(),
            solving: Once::new(),
            solved: watch::Sender::new(0),
        }
    }

    fn spawn(&self, work: impl FnOnce(&Shared) + Send + 'static) {
        let shared = self.shared.clone();
        let spawned = thread::Builder::new().name("engine".into()).spawn(move || {
            give_way();
            work(&shared);
        });
        if let Err(error) = spawned {
            tracing::error!("cannot start a thread for the computer players: {error}");
        }
    }

    /// Thinks for up to `time`, or less when others are waiting. Dropping the future stops the thinking.
    pub async fn think<T: Send + 'static>(
        &self,
        time: Duration,
        work: impl FnOnce(&Engine, Budget) -> T + Send + 'static,
    ) -> Option<T> {
        let threads = parlor_engine::cores();
        self.started.call_once(|| {
            (0..threads).for_each(|_| self.spawn(move |shared| shared.work(threads)))
        });
        let guard = CancelOnDrop(Arc::default());
        let (cancel, (answer, answered)) = (guard.0.clone(), oneshot::channel());
        let run = Box::new(move |engine: &Engine, waiting: u32| {
            let _ = answer.send(work(
                engine,
                Budget {
                    cancel,
                    ..Budget::time(time / (1 + waiting))
                },
            ));
        });
        if let Some(jobs) = self.shared.queue().as_mut() {
            jobs.retain(|job| !job.cancel.load(Relaxed));
            jobs.push_back(Job {
                cancel: guard.0.clone(),
                run,
            });
        }
        self.shared.ready.notify_one();
        answered.await.ok()
    }

    /// Waits for the Six Men's Morris table, which is built beside the pool so that other games go on.
    pub async fn solved(&self, mut report: impl FnMut(u8)) {
        let mut progress = self.solved.subscribe();
        self.solving.call_once(|| {
            let solved = self.solved.clone();
            self.spawn(move |shared| {
                let tell = |percent| {
                    solved.send_if_modified(|told| std::mem::replace(told, percent) != percent);
                };
                shared
                    .engine
                    .solution(&|percent| tell(percent.min(99) / 5 * 5));
                tell(100);
            });
        });
        while *progress.borrow_and_update() < 100 && progress.changed().await.is_ok() {
            report(*progress.borrow());
        }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        *self.shared.queue() = None;
        self.shared.ready.notify_all();
    }
}
