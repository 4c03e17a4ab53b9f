//! Threads for the work that takes too long for the hub's, such as writing a long reply.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{LazyLock, mpsc},
    thread,
};

use parlor_protocol::{Code, Refusal};
use tokio::sync::oneshot;

use crate::priority::give_way;

type Job = Box<dyn FnOnce() + Send>;

// Each connection waits for its job before it brings another, so the connections bound these queues.
static ASKED: LazyLock<mpsc::Sender<Job>> = LazyLock::new(start);
static UNASKED: LazyLock<mpsc::Sender<Job>> = LazyLock::new(start);

fn start() -> mpsc::Sender<Job> {
    let (jobs, queue) = mpsc::channel::<Job>();
    let work = move || {
        give_way();
        for job in queue {
            // A job that panics fails alone.
            let _ = catch_unwind(AssertUnwindSafe(job));
        }
    };
    if let Err(error) = thread::Builder::new().name("worker".into()).spawn(work) {
        tracing::error!("cannot start a thread: {error}");
    }
    jobs
}

/// Does the work for a request in its turn, unless nobody waits for it by then.
pub fn run<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> oneshot::Receiver<T> {
    submit(&ASKED, work)
}

/// The same for the hub, which refuses the request if the work fails.
pub async fn answer<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    let failed = |_| Code::Storage.because("the server could not work that out");
    run(work).await.map_err(failed)?
}

/// The same for a push. It has a thread of its own, so that a player's next state, which comes after it, never waits
/// for what others have asked for.
pub fn run_unasked<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> oneshot::Receiver<T> {
    submit(&UNASKED, work)
}

fn submit<T: Send + 'static>(
    jobs: &mpsc::Sender<Job>,
    work: impl FnOnce() -> T + Send + 'static,
) -> oneshot::Receiver<T> {
    let (answer, answered) = oneshot::channel();
    let job = move || {
        if !answer.is_closed() {
            let _ = answer.send(work());
        }
    };
    // A job that cannot be sent is dropped, which its receiver sees.
    let _ = jobs.send(Box::new(job));
    answered
}
