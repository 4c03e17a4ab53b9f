//! A connection's stream, and the bytes that wait for it. Any task may write, so that a move reaches the
//! opponent without a hop through the opponent's task.

use std::{
    cell::{Cell, RefCell, RefMut},
    io,
    pin::Pin,
    task::{Context, Poll, Waker, ready},
};

use tokio::{io::AsyncWrite, time::Instant};

use super::Stream;

pub struct Line {
    stream: RefCell<Box<dyn Stream>>,
    /// Holds no memory while it is empty.
    unsent: RefCell<Vec<u8>>,
    /// The socket took less than it was offered, or TLS has bytes left to flush.
    blocked: Cell<bool>,
    /// Empty while the connection's task runs or is about to, since it writes at the end of its turn.
    waker: Cell<Option<Waker>>,
    /// The peer's last sign of life.
    pub heard: Cell<Instant>,
}

impl Line {
    pub fn new(stream: Box<dyn Stream>) -> Self {
        let (unsent, blocked, waker) = Default::default();
        Self {
            stream: RefCell::new(stream),
            unsent,
            blocked,
            waker,
            heard: Cell::new(Instant::now()),
        }
    }

    pub fn unsent(&self) -> RefMut<'_, Vec<u8>> {
        self.unsent.borrow_mut()
    }

    pub fn queue(&self, bytes: Vec<u8>) {
        let mut unsent = self.unsent();
        if unsent.is_empty() {
            *unsent = bytes
        } else {
            unsent.extend(bytes)
        }
    }

    /// Leaves the writing to the connection's task, so that whatever else is queued by then goes with it.
    pub fn wake(&self) {
        if let Some(waker) = self.waker.take() {
            waker.wake();
        }
    }

    /// Writes now. If that meets a full socket or an error, the connection's task takes over.
    pub fn flush(&self) {
        let Some(waker) = self.waker.take() else {
            return;
        };
        let mut cx = Context::from_waker(&waker);
        if !self.blocked.get() && matches!(self.poll_flush(&mut cx), Poll::Ready(Ok(()))) {
            self.waker.set(Some(waker));
        } else {
            waker.wake();
        }
    }

    pub(super) fn stream(&self) -> RefMut<'_, Box<dyn Stream>> {
        self.stream.borrow_mut()
    }

    pub(super) fn set_waker(&self, waker: Option<Waker>) {
        self.waker.set(waker);
    }

    pub(super) fn poll_flush(&self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        let (mut stream, mut unsent) = (self.stream(), self.unsent());
        if unsent.is_empty() && !self.blocked.get() {
            return Poll::Ready(Ok(()));
        }
        let was_blocked = self.blocked.replace(true);
        while !unsent.is_empty() {
            match ready!(Pin::new(&mut *stream).poll_write(cx, &unsent))? {
                0 => return Poll::Ready(Err(io::ErrorKind::WriteZero.into())),
                written => drop(unsent.drain(..written)),
            }
            if was_blocked {
                // A full socket that takes more has a peer that reads, if too slowly to reach our pings.
                self.heard.set(Instant::now());
            }
        }
        *unsent = Vec::new();
        ready!(Pin::new(&mut *stream).poll_flush(cx))?;
        self.blocked.set(false);
        Poll::Ready(Ok(()))
    }

    /// Takes back the stream and what was never sent. Anything written later goes nowhere.
    pub(super) fn hang_up(&self) -> (Box<dyn Stream>, Vec<u8>) {
        (
            self.stream.replace(Box::new(tokio::io::empty())),
            self.unsent.take(),
        )
    }
}
