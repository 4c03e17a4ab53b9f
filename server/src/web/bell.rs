//! Wakes another thread's tasks in groups. Waking a thread costs about as much as a move.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    task::Waker,
};

use tokio::{sync::Notify, task::yield_now};

/// How many tasks are woken between two looks at the network, so a terminal's move waits for no more than that.
const GROUP: usize = 16;

/// One thread runs [`ring`](Self::ring), and the other [`answer`](Self::answer).
#[derive(Default)]
pub struct Bell {
    due: Mutex<VecDeque<Waker>>,
    pressed: Notify,
    rung: Notify,
}

impl Bell {
    /// Wakes a task of the answering thread, once the tasks that are ready on this one have had their turn.
    pub fn wake(&self, task: Waker) {
        let mut due = self.due();
        due.push_back(task);
        if due.len() == 1 {
            drop(due);
            self.pressed.notify_one();
        }
    }

    /// As a task of its own this goes to the back of its thread's queue, which is all the waiting that there is.
    pub async fn ring(self: Arc<Self>) {
        loop {
            self.pressed.notified().await;
            self.rung.notify_one();
        }
    }

    pub async fn answer(self: Arc<Self>) {
        loop {
            self.rung.notified().await;
            while self.wake_group() {
                yield_now().await;
            }
        }
    }

    /// Says whether more are due.
    fn wake_group(&self) -> bool {
        let mut due = self.due();
        let count = due.len().min(GROUP);
        due.drain(..count).for_each(Waker::wake);
        !due.is_empty()
    }

    fn due(&self) -> MutexGuard<'_, VecDeque<Waker>> {
        self.due.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use std::{
        sync::atomic::{AtomicUsize, Ordering},
        task::Wake,
    };

    use futures_util::future::poll_immediate;

    use super::*;

    #[derive(Default)]
    struct Count(AtomicUsize);

    impl Wake for Count {
        fn wake(self: Arc<Self>) {
            self.0.fetch_add(1, Ordering::SeqCst);
        }
    }

    #[tokio::test]
    async fn tasks_are_woken_once_it_has_rung_and_a_group_at_a_time() {
        let (bell, count) = (Arc::new(Bell::default()), Arc::new(Count::default()));
        let (mut ring, mut answer) = (
            Box::pin(bell.clone().ring()),
            Box::pin(bell.clone().answer()),
        );
        let mut woken = async || {
            poll_immediate(&mut answer).await;
            count.0.load(Ordering::SeqCst)
        };
        for before in [0, GROUP + 1] {
            (0..=GROUP).for_each(|_| bell.wake(count.clone().into()));
            assert_eq!(woken().await, before);
            poll_immediate(&mut ring).await;
            assert_eq!(woken().await, before + GROUP);
            assert_eq!(woken().await, before + GROUP + 1);
        }
    }
}
