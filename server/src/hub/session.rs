//! One connection as the hub sees it: who it is, what it is in, and the bytes that wait for its socket.

use std::{
    cell::{Cell, RefCell, RefMut},
    collections::VecDeque,
    net::IpAddr,
    task::Waker,
};

use parlor_protocol::{
    Code, Event, Id, Name, Refusal,
    wire::{self, Delivery},
};
use rustc_hash::FxHashSet;
use tokio::time::Instant;

use super::Task;

/// With this much unsent, a connection's requests are not read, and it misses what it only watches.
const BACKLOG: usize = 64 * 1024;
/// With this much unsent, even a player is disconnected.
const MOST_UNSENT: usize = 1024 * 1024;

pub struct Session {
    pub name: Name,
    /// `None` for a client in the server's own process, which is trusted and never timed out.
    pub address: Option<IpAddr>,
    pub heard: Cell<Instant>,
    /// Holds no memory while it is empty.
    outbox: RefCell<Vec<u8>>,
    /// Empty while the connection's task runs, since it writes at the end of its turn anyway.
    waker: Cell<Option<Waker>>,
    closed: Cell<bool>,
    pub(super) rooms: RefCell<FxHashSet<Id>>,
    /// The finished ones among `rooms`, oldest first.
    pub(super) finished: RefCell<VecDeque<Id>>,
    /// Matches whose events were skipped. Each is owed a snapshot.
    pub(super) behind: RefCell<Vec<Id>>,
    pub(super) analysis: Cell<Option<Task>>,
}

impl Session {
    pub(super) fn new(name: Name, address: Option<IpAddr>) -> Self {
        Self {
            name,
            address,
            heard: Cell::new(Instant::now()),
            outbox: RefCell::default(),
            waker: Cell::new(None),
            closed: Cell::new(false),
            rooms: RefCell::default(),
            finished: RefCell::default(),
            behind: RefCell::default(),
            analysis: Cell::new(None),
        }
    }

    pub fn outbox(&self) -> RefMut<'_, Vec<u8>> {
        self.outbox.borrow_mut()
    }

    pub fn is_backlogged(&self) -> bool {
        self.outbox.borrow().len() >= BACKLOG
    }

    pub fn is_closed(&self) -> bool {
        self.closed.get()
    }

    pub fn set_waker(&self, waker: Option<Waker>) {
        self.waker.set(waker);
    }

    pub fn wake(&self) {
        if let Some(waker) = self.waker.take() {
            waker.wake();
        }
    }

    /// Ends the connection, with a last word if there is one to say.
    pub fn close(&self, reason: Option<Refusal>) {
        if !self.closed.replace(true) {
            if let Some(reason) = reason {
                tracing::debug!(name = %self.name, "closing: {reason}");
                wire::put_event(&mut self.outbox(), Delivery::Push, &Event::Error(reason));
            }
            self.wake();
        }
    }

    fn append(&self, write: impl FnOnce(&mut Vec<u8>)) {
        if self.outbox.borrow().len() >= MOST_UNSENT {
            self.close(Some(
                Code::Limit.because("over 1 MiB of updates went unread; connect again to resume"),
            ));
        } else if !self.is_closed() {
            write(&mut self.outbox());
            self.wake();
        }
    }

    pub fn send(&self, delivery: Delivery, event: &Event) {
        self.append(|outbox| {
            outbox.reserve(128);
            wire::put_event(outbox, delivery, event);
        });
    }

    pub fn push(&self, event: &Event) {
        self.send(Delivery::Push, event);
    }

    /// Pushes frames that were encoded once for many.
    pub(super) fn push_frames(&self, frames: &[u8]) {
        self.append(|outbox| outbox.extend_from_slice(frames));
    }

    /// Queues frames of a match that is only watched, without waking the connection. One that has fallen
    /// behind misses them, and gets the newest state once it has caught up.
    pub(super) fn offer_frames(&self, id: Id, frames: &[u8]) {
        let mut behind = self.behind.borrow_mut();
        if behind.contains(&id) || self.is_closed() {
        } else if self.is_backlogged() {
            behind.push(id);
        } else {
            self.outbox().extend_from_slice(frames);
        }
    }
}

/// An event as a frame to push to many.
pub(super) fn frame(event: &Event) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(128);
    wire::put_event(&mut bytes, Delivery::Push, event);
    bytes
}
