//! One connection as the hub sees it: who it is, what it is in, and the way out to it.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    net::IpAddr,
    rc::Rc,
};

use parlor_protocol::{
    Code, Event, Id, Name, Refusal,
    wire::{self, Delivery},
};
use rustc_hash::FxHashSet;

use super::{Frame, Task};
use crate::net::Line;

/// With this much unsent, a connection's requests are not read, and it misses what it only watches.
const BACKLOG: usize = 64 * 1024;
/// With this much unsent, even a player is disconnected.
const MOST_UNSENT: usize = 1024 * 1024;

pub struct Session {
    pub name: Name,
    /// `None` for a client in the server's own process, which is trusted and never timed out.
    pub address: Option<IpAddr>,
    pub line: Line,
    closed: Cell<bool>,
    pub(super) rooms: RefCell<FxHashSet<Id>>,
    /// The finished ones among `rooms`, oldest first.
    pub(super) finished: RefCell<VecDeque<Id>>,
    /// Matches whose events were skipped. Each is owed a snapshot.
    pub(super) behind: RefCell<Vec<Id>>,
    pub(super) analysis: Cell<Option<Task>>,
    /// How many more matches the person can surely take before the store must count theirs again. All their
    /// connections share it.
    pub(super) headroom: Rc<Cell<usize>>,
}

impl Session {
    pub(super) fn new(
        name: Name,
        address: Option<IpAddr>,
        line: Line,
        headroom: Rc<Cell<usize>>,
    ) -> Self {
        Self {
            name,
            address,
            line,
            closed: Cell::new(false),
            rooms: RefCell::default(),
            finished: RefCell::default(),
            behind: RefCell::default(),
            analysis: Cell::new(None),
            headroom,
        }
    }

    /// Counts one more match, and says whether there was headroom for it.
    pub(super) fn use_headroom(&self) -> bool {
        self.headroom.replace(self.headroom.get().saturating_sub(1)) > 0
    }

    pub fn is_backlogged(&self) -> bool {
        self.line.unsent().len() >= BACKLOG
    }

    pub fn is_closed(&self) -> bool {
        self.closed.get()
    }

    /// Ends the connection, with a last word if there is one to say.
    pub fn close(&self, reason: Option<Refusal>) {
        if !self.closed.replace(true) {
            if let Some(reason) = reason {
                tracing::debug!(name = %self.name, "closing: {reason}");
                wire::put_event(
                    &mut self.line.unsent(),
                    Delivery::Push,
                    &Event::Error(reason),
                );
            }
            self.line.wake();
        }
    }

    /// Whether more may be sent. A connection that has left too much unread is closed.
    fn takes_more(&self) -> bool {
        if self.line.unsent().len() >= MOST_UNSENT {
            self.close(Some(Code::Limit.because(
                "over 1 MiB of updates went unread; connect again to resume",
            )));
        }
        !self.is_closed()
    }

    /// It goes out at the end of the connection's turn.
    pub(super) fn reply(&self, frame: Frame) {
        if self.takes_more() {
            self.line.queue(frame.into_reply());
        }
    }

    pub fn push(&self, event: &Event) {
        if self.takes_more() {
            wire::put_event(&mut self.line.unsent(), Delivery::Push, event);
            self.line.wake();
        }
    }

    /// Queues a frame that was encoded once for many.
    pub(super) fn push_frame(&self, frame: &Frame) {
        if self.takes_more() {
            self.line.unsent().extend_from_slice(frame);
            self.line.wake();
        }
    }

    /// The same for a player, who is written to at once.
    pub(super) fn write_frame(&self, frame: &Frame) {
        if self.takes_more() {
            self.line.unsent().extend_from_slice(frame);
            self.line.flush();
        }
    }

    /// Queues frames of a match that is only watched, without writing them yet. One that has fallen
    /// behind misses them, and gets the newest state once it has caught up.
    pub(super) fn offer_frames(&self, id: Id, frames: &[u8]) {
        let mut behind = self.behind.borrow_mut();
        if behind.contains(&id) || self.is_closed() {
        } else if self.is_backlogged() {
            behind.push(id);
        } else {
            self.line.unsent().extend_from_slice(frames);
        }
    }
}
