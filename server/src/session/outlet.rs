//! The way out of a session. Whoever has an event writes it, so that a move reaches the opponent without a hop
//! through the opponent's task. What the socket does not take at once is left to the connection's own task.

use std::{
    cell::Cell,
    future::poll_fn,
    io,
    rc::Weak,
    task::{Context, Poll, Waker},
};

use parlor_protocol::wire::Delivery;
use tokio::sync::Notify;

use super::event::SharedEvent;

/// Turns events into bytes on a socket, in their order.
pub trait Outlet {
    fn queue(&self, delivery: Delivery, event: &SharedEvent);

    /// The size of what is queued.
    fn unsent_bytes(&self) -> usize;

    /// Writes all that is queued.
    fn poll_flush(&self, cx: &mut Context<'_>) -> Poll<io::Result<()>>;
}

pub struct Outbox {
    /// The connection's task owns the socket, which closes when that ends.
    outlet: Weak<dyn Outlet>,
    /// The writing is left to that task.
    is_stalled: Cell<bool>,
    stalled: Notify,
}

impl Outbox {
    pub fn new(outlet: Weak<dyn Outlet>) -> Self {
        Self {
            outlet,
            is_stalled: Cell::new(false),
            stalled: Notify::new(),
        }
    }

    pub fn queue(&self, delivery: Delivery, event: &SharedEvent) {
        if let Some(outlet) = self.outlet.upgrade() {
            outlet.queue(delivery, event);
        }
    }

    pub fn unsent_bytes(&self) -> usize {
        self.outlet.upgrade().map_or(0, |it| it.unsent_bytes())
    }

    /// Writes what is queued, as far as that goes without waiting.
    pub fn flush(&self) -> io::Result<()> {
        if self.is_stalled.get() {
            return Ok(());
        }
        match self.poll_flush(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(written) => return written,
            Poll::Pending => self.stall(),
        }
        Ok(())
    }

    pub fn is_stalled(&self) -> bool {
        self.is_stalled.get()
    }

    /// Leaves the writing to [`drain`](Self::drain).
    pub fn stall(&self) {
        if !self.is_stalled.replace(true) {
            self.stalled.notify_one();
        }
    }

    /// Waits for a stall, and then writes all that is queued. It calls `progress` whenever the socket takes more.
    pub async fn drain(&self, progress: impl Fn()) -> io::Result<()> {
        self.stalled.notified().await;
        let flushing = poll_fn(|cx| {
            let before = self.unsent_bytes();
            let flushed = self.poll_flush(cx);
            if self.unsent_bytes() < before {
                progress();
            }
            flushed
        });
        flushing.await?;
        self.is_stalled.set(false);
        Ok(())
    }

    fn poll_flush(&self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        let outlet = self.outlet.upgrade();
        outlet.map_or(Poll::Ready(Ok(())), |outlet| outlet.poll_flush(cx))
    }
}
