//! The threads on which computers think, below the network's priority, shared fairly between people.

mod endings;
mod schedule;

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    path::PathBuf,
    sync::{
        Arc, Condvar, Mutex, MutexGuard, Once, OnceLock, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{SyncSender, sync_channel},
    },
    thread,
    time::{Duration, Instant},
};

use parlor_engine::{Budget, Engine, Question, solver::Ending};
use parlor_protocol::Name;
use tokio::sync::{oneshot, watch};

use self::schedule::{Schedule, Started};
use crate::priority::give_way;

type Work = Box<dyn FnOnce(&Engine, Budget) + Send>;

struct Job {
    time: Duration,
    cancel: Arc<AtomicBool>,
    run: Work,
}

struct State {
    schedule: Schedule<Job>,
    /// Jobs that the schedule has started, and that no thread has taken up yet.
    started: Vec<Started<Job>>,
    threads: usize,
    closed: bool,
}

struct Shared {
    engine: Engine,
    state: Mutex<State>,
    ready: Condvar,
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts every job that the schedule allows.
    fn dispatch(&self, state: &mut State) {
        let now = Instant::now();
        state.schedule.retain(now, |job| !job.cancel.load(Relaxed));
        while let Some(started) = state.schedule.start(now) {
            state.started.push(started);
            self.ready.notify_one();
        }
    }

    /// Waits for a job; `None` once the pool has closed.
    fn next_job(&self) -> Option<Started<Job>> {
        let is_idle = |state: &mut State| state.started.is_empty() && !state.closed;
        let woken = self.ready.wait_while(self.state(), is_idle);
        woken.unwrap_or_else(PoisonError::into_inner).started.pop()
    }

    fn work(&self) {
        while let Some(Started {
            owner,
            job,
            crowding,
        }) = self.next_job()
        {
            let budget = Budget {
                cancel: job.cancel,
                ..Budget::time(job.time / crowding)
            };
            let begun = Instant::now();
            // A job that panics gives no answer, but must not keep its thread or its owner's share.
            let _ = catch_unwind(AssertUnwindSafe(|| (job.run)(&self.engine, budget)));
            let mut state = self.state();
            state
                .schedule
                .finish(&owner, begun.elapsed(), Instant::now());
            self.dispatch(&mut state);
        }
    }
}

struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// Threads are started as they are needed. Each match and each connection has at most one job.
pub struct Pool {
    shared: Arc<Shared>,
    solving: Once,
    /// How far the Six Men's Morris table is; 100 once it is there.
    solved: watch::Sender<u8>,
    has_endings: bool,
    wanted_endings: OnceLock<SyncSender<Ending>>,
}

impl Pool {
    /// Without a `cache` it has no ending tables.
    pub fn new(cache: Option<PathBuf>) -> Self {
        let has_endings = cache.is_some();
        let state = State {
            schedule: Schedule::new(parlor_engine::cores()),
            started: Vec::new(),
            threads: 0,
            closed: false,
        };
        let shared = Shared {
            engine: Engine::new(cache),
            state: Mutex::new(state),
            ready: Condvar::new(),
        };
        Self {
            shared: Arc::new(shared),
            solving: Once::new(),
            solved: watch::Sender::new(0),
            has_endings,
            wanted_endings: OnceLock::new(),
        }
    }

    /// This pool, which neither builds nor reads ending tables if the host says `no_tables`.
    pub fn with_tables(mut self, has_tables: bool) -> Self {
        self.has_endings &= has_tables;
        self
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

    /// Thinks for up to `time`, or less when jobs are waiting, on the share of the person `who`; all
    /// jobs for `None` have one share together. Dropping the future stops the thinking.
    pub async fn think_for<T: Send + 'static>(
        &self,
        who: Option<Name>,
        time: Duration,
        work: impl FnOnce(&Engine, Budget) -> T + Send + 'static,
    ) -> Option<T> {
        let guard = CancelOnDrop(Arc::default());
        let (answer, answered) = oneshot::channel();
        let run = Box::new(move |engine: &Engine, budget| {
            let _ = answer.send(work(engine, budget));
        });
        self.submit(
            who,
            Job {
                time,
                cancel: guard.0.clone(),
                run,
            },
        );
        answered.await.ok()
    }

    fn submit(&self, who: Option<Name>, job: Job) {
        let mut state = self.shared.state();
        state.schedule.push(who, job, Instant::now());
        self.shared.dispatch(&mut state);
        while state.threads < state.schedule.running() {
            state.threads += 1;
            self.spawn(Shared::work);
        }
    }

    /// Has the table of the question's ending fetched for later searches, if it is near one. While another is
    /// being fetched the wish may be dropped, and the game's next search makes it again.
    pub fn expect_ending(&self, question: &Question) {
        let Some(ending) = question.ending().filter(|_| self.has_endings) else {
            return;
        };
        let wishes = self.wanted_endings.get_or_init(|| {
            let (wishes, wanted) = sync_channel(1);
            self.spawn(move |shared| endings::fetch(shared.engine.tables(), &wanted));
            wishes
        });
        let _ = wishes.try_send(ending);
    }

    /// The same, but a table that is cached is read first, in a fraction of a second, for the coach's next search.
    pub async fn read_ending(&self, who: Option<Name>, question: &Question) {
        if let Some(ending) = question.ending().filter(|_| self.has_endings) {
            let read = move |engine: &Engine, _| engine.tables().try_load(ending);
            self.think_for(who, Duration::ZERO, read).await;
            self.expect_ending(question);
        }
    }

    /// How far the table of the question's ending is, in percent, while it is being built.
    pub fn building(&self, question: &Question) -> Option<u8> {
        self.shared.engine.tables().progress(question.ending()?)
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
        self.shared.state().closed = true;
        self.shared.ready.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::{
        pin::pin,
        sync::mpsc,
        task::{Context, Waker},
    };

    use super::*;

    const TIME: Duration = Duration::from_secs(2);

    #[tokio::test]
    async fn a_newcomer_is_answered_while_anothers_jobs_hold_every_core() {
        let pool = Pool::new(None);
        let mut held = Vec::new();
        for _ in 0..parlor_engine::cores() + 100 {
            let (release, released) = mpsc::channel::<()>();
            let mut job =
                Box::pin(pool.think_for("ada".parse().ok(), TIME, move |_, _| released.recv()));
            assert!(
                job.as_mut()
                    .poll(&mut Context::from_waker(Waker::noop()))
                    .is_pending()
            );
            held.push((job, release));
        }
        let time = pool
            .think_for("bob".parse().ok(), TIME, |_, budget| budget.time)
            .await;
        assert!(time.flatten().unwrap() >= TIME / 2);
    }

    #[tokio::test]
    async fn dropping_the_future_cancels_the_thinking() {
        let pool = Pool::new(None);
        let (tell, told) = mpsc::channel();
        let cancel = {
            let job = pin!(pool.think_for(None, TIME, move |_, budget| tell.send(budget.cancel)));
            let _ = job.poll(&mut Context::from_waker(Waker::noop()));
            told.recv().unwrap()
        };
        assert!(cancel.load(Relaxed));
    }

    #[test]
    fn no_table_is_fetched_with_no_cache_or_when_the_host_says_so() {
        let ending = "####@@@................. 1 0 0";
        let game = parlor_games::AnyGame::parse(parlor_protocol::Variant::Nine, ending).unwrap();
        let question = Question::new(game);
        assert!(question.ending().is_some());
        let folder = tempfile::tempdir().unwrap();
        let turned_off = Pool::new(Some(folder.path().into())).with_tables(false);
        for pool in [Pool::new(None), turned_off] {
            pool.expect_ending(&question);
            assert!(pool.wanted_endings.get().is_none());
        }
    }

    #[tokio::test]
    async fn jobs_that_panic_do_not_use_up_the_pool() {
        let pool = Pool::new(None);
        for _ in 0..parlor_engine::cores() + 10 {
            let failed: Option<()> = pool
                .think_for(None, TIME, |_, _| panic!("on purpose"))
                .await;
            assert_eq!(failed, None);
        }
        assert_eq!(pool.think_for(None, TIME, |_, _| 7).await, Some(7));
    }
}
