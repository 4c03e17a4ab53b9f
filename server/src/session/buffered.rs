//! A connection's stream, with the bytes that wait for it. Any task may write, so that a move reaches the
//! opponent without a hop through the opponent's task; what the socket does not take is left to the
//! connection's own.

use std::{
    cell::{Cell, RefCell},
    io,
    pin::Pin,
    task::{Context, Poll, Waker, ready},
};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};

use crate::stream::Stream;

pub struct BufferedStream {
    inner: RefCell<Box<dyn Stream>>,
    /// Holds no memory while it is empty.
    unsent: RefCell<Vec<u8>>,
    /// The socket took less than it was offered, or TLS has bytes left to flush.
    blocked: Cell<bool>,
    /// A socket that was full has taken more.
    unblocked: Cell<bool>,
    /// The connection's task, which does both the reading and the writing.
    waker: RefCell<Waker>,
}

impl BufferedStream {
    pub fn new(stream: Box<dyn Stream>) -> Self {
        Self {
            inner: RefCell::new(stream),
            unsent: RefCell::default(),
            blocked: Cell::new(false),
            unblocked: Cell::new(false),
            waker: RefCell::new(Waker::noop().clone()),
        }
    }

    pub fn unsent_bytes(&self) -> usize {
        self.unsent.borrow().len()
    }

    /// Adds bytes. They go out after [`wake`](Self::wake) or [`flush`](Self::flush), or when the connection's
    /// task next runs.
    pub fn queue(&self, bytes: &[u8]) {
        self.unsent.borrow_mut().extend_from_slice(bytes);
    }

    /// The same for bytes that nobody else needs, which saves copying them.
    pub fn queue_owned(&self, bytes: Vec<u8>) {
        let mut unsent = self.unsent.borrow_mut();
        if unsent.is_empty() {
            *unsent = bytes;
        } else {
            unsent.extend(bytes);
        }
    }

    /// Leaves the writing to the connection's task, so that whatever else is queued by then goes with it.
    pub fn wake(&self) {
        self.waker.borrow().wake_by_ref();
    }

    /// Writes now. If that meets a full socket or an error, the connection's task takes over.
    pub fn flush(&self) {
        let waker = self.waker.borrow();
        let written = !self.blocked.get()
            && matches!(
                self.poll_flush(&mut Context::from_waker(&waker)),
                Poll::Ready(Ok(()))
            );
        if !written {
            waker.wake_by_ref();
        }
    }

    /// For the connection's task, each time that it runs.
    pub fn set_waker(&self, waker: &Waker) {
        self.waker.borrow_mut().clone_from(waker);
    }

    fn has_work(&self) -> bool {
        self.blocked.get() || self.unsent_bytes() > 0
    }

    /// For the connection's task: writes all that is queued. After an error, that is dropped.
    pub fn poll_drain(&self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        let drained = ready!(self.poll_flush(cx));
        if drained.is_err() {
            self.unsent.take();
        }
        Poll::Ready(drained)
    }

    /// Whether a full socket has taken more since the last call. Its peer is reading, if too slowly to reach a ping.
    pub fn take_progress(&self) -> bool {
        self.unblocked.take()
    }

    /// Gives back the stream and what was never sent. Anything written later goes nowhere.
    pub fn hang_up(&self) -> (Box<dyn Stream>, Vec<u8>) {
        let stream = self.inner.replace(Box::new(tokio::io::empty()));
        (stream, self.unsent.take())
    }

    fn poll_flush(&self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        if !self.has_work() {
            return Poll::Ready(Ok(()));
        }
        let mut stream = self.inner.borrow_mut();
        let mut unsent = self.unsent.borrow_mut();
        let was_blocked = self.blocked.replace(true);
        while !unsent.is_empty() {
            let written = ready!(Pin::new(&mut *stream).poll_write(cx, &unsent))?;
            if written == 0 {
                return Poll::Ready(Err(io::ErrorKind::WriteZero.into()));
            }
            unsent.drain(..written);
            if was_blocked {
                self.unblocked.set(true);
            }
        }
        *unsent = Vec::new();
        ready!(Pin::new(&mut *stream).poll_flush(cx))?;
        self.blocked.set(false);
        Poll::Ready(Ok(()))
    }
}

impl AsyncRead for &BufferedStream {
    fn poll_read(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        into: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut *self.inner.borrow_mut()).poll_read(cx, into)
    }
}
