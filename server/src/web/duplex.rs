//! A stream through memory between two threads. It is like tokio's, but wakes the other end by a [`Bell`].

use std::{
    io,
    pin::Pin,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    task::{Context, Poll, Waker},
};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};

use super::bell::Bell;

/// The most bytes on their way in each direction. Beyond that, the hub sees a peer that is slow to read.
const IN_FLIGHT: usize = 16 * 1024;

/// One direction.
#[derive(Default)]
struct Lane {
    bytes: Vec<u8>,
    is_closed: bool,
    reader: Option<Waker>,
    writer: Option<Waker>,
}

impl Lane {
    /// What is on its way can still be read. This rings no bell, since its thread may be ending.
    fn close(&mut self) {
        self.is_closed = true;
        let waiting = [self.reader.take(), self.writer.take()];
        waiting.into_iter().flatten().for_each(Waker::wake);
    }
}

pub struct End {
    lanes: Arc<Mutex<[Lane; 2]>>,
    /// The lane that it reads. It writes the other.
    side: usize,
    /// The other end's thread answers it.
    bell: Arc<Bell>,
}

/// Each end rings the bell that it is given.
pub fn pair(first: Arc<Bell>, second: Arc<Bell>) -> (End, End) {
    let lanes = Arc::default();
    let end = |side, bell| End {
        lanes: Arc::clone(&lanes),
        side,
        bell,
    };
    (end(0, first), end(1, second))
}

impl End {
    fn lanes(&self) -> MutexGuard<'_, [Lane; 2]> {
        self.lanes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl AsyncRead for End {
    fn poll_read(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        into: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let lane = &mut self.lanes()[self.side];
        if lane.bytes.is_empty() && !lane.is_closed {
            remember(&mut lane.reader, cx);
            return Poll::Pending;
        }
        let count = lane.bytes.len().min(into.remaining());
        into.put_slice(lane.bytes.drain(..count).as_slice());
        if let Some(writer) = lane.writer.take() {
            self.bell.wake(writer);
        }
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for End {
    fn poll_write(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let lane = &mut self.lanes()[1 - self.side];
        if lane.is_closed {
            return Poll::Ready(Err(io::ErrorKind::BrokenPipe.into()));
        }
        let room = IN_FLIGHT - lane.bytes.len();
        if room == 0 {
            remember(&mut lane.writer, cx);
            return Poll::Pending;
        }
        let count = bytes.len().min(room);
        lane.bytes.extend_from_slice(&bytes[..count]);
        if let Some(reader) = lane.reader.take() {
            self.bell.wake(reader);
        }
        Poll::Ready(Ok(count))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.lanes()[1 - self.side].close();
        Poll::Ready(Ok(()))
    }
}

impl Drop for End {
    fn drop(&mut self) {
        self.lanes().iter_mut().for_each(Lane::close);
    }
}

fn remember(waiting: &mut Option<Waker>, cx: &Context<'_>) {
    match waiting {
        Some(waker) => waker.clone_from(cx.waker()),
        None => *waiting = Some(cx.waker().clone()),
    }
}
