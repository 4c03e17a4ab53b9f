//! One thread for the work that takes too long for the hub's, such as writing a long reply.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{LazyLock, mpsc},
    thread,
};

use tokio::sync::oneshot;

use crate::priority::give_way;

type Job = Box<dyn FnOnce() + Send>;

/// Each connection waits for its job before it brings another, so the connections bound this queue.
static JOBS: LazyLock<mpsc::Sender<Job>> = LazyLock::new(|| {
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
});

/// Does the work in its turn, unless nobody waits for it by then.
pub fn run<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> oneshot::Receiver<T> {
    let (answer, answered) = oneshot::channel();
    let job = move || {
        if !answer.is_closed() {
            let _ = answer.send(work());
        }
    };
    // A job that cannot be sent is dropped, which its receiver sees.
    let _ = JOBS.send(Box::new(job));
    answered
}
