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

#[cfg(test)]
mod tests {
    use std::task::Waker;

    use super::*;

    #[test]
    fn what_had_nothing_is_left_alone_until_it_wakes_the_task() {
        let (alert, cx) = (Alert::default(), Context::from_waker(Waker::noop()));
        let mut waker = None;
        let nothing = alert.poll(&cx, |cx| {
            waker = Some(cx.waker().clone());
            Poll::<u8>::Pending
        });
        assert!(nothing.is_pending() && alert.poll(&cx, |_| Poll::Ready(1)).is_pending());
        waker.unwrap().wake();
        for number in [2, 3] {
            assert_eq!(
                alert.poll(&cx, |_| Poll::Ready(number)),
                Poll::Ready(number)
            );
        }
    }
}
