//! Lets a task that waits for two things poll one of them only when that one has woken it.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    task::{Context, Poll},
};

use futures_util::task::{ArcWake, AtomicWaker, waker_ref};

#[derive(Default)]
pub struct Alert(Arc<Watch>);

#[derive(Default)]
struct Watch {
    /// The last poll found nothing, and nothing has happened since.
    is_quiet: AtomicBool,
    task: AtomicWaker,
}

impl ArcWake for Watch {
    fn wake_by_ref(watch: &Arc<Self>) {
        watch.is_quiet.store(false, Ordering::SeqCst);
        watch.task.wake();
    }
}

impl Alert {
    /// `poll` must be of the same thing each time.
    pub fn poll<T>(
        &self,
        cx: &Context<'_>,
        poll: impl FnOnce(&mut Context<'_>) -> Poll<T>,
    ) -> Poll<T> {
        self.0.task.register(cx.waker());
        if self.0.is_quiet.swap(true, Ordering::SeqCst) {
            return Poll::Pending;
        }
        let polled = poll(&mut Context::from_waker(&waker_ref(&self.0)));
        if polled.is_ready() {
            self.0.is_quiet.store(false, Ordering::SeqCst);
        }
        polled
    }
}
