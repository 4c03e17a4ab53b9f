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

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;
    use tokio::io::{AsyncReadExt, AsyncWriteExt};

    use super::*;

    fn connected() -> (End, End) {
        let bell = Arc::new(Bell::default());
        tokio::spawn(bell.clone().ring());
        tokio::spawn(bell.clone().answer());
        pair(bell.clone(), bell)
    }

    #[tokio::test]
    async fn a_writer_waits_for_its_reader_and_everything_arrives_before_the_end() {
        let (mut writer, mut reader) = connected();
        let sent: Vec<u8> = (0..=250).cycle().take(5 * IN_FLIGHT).collect();
        assert_eq!(writer.write(&sent).await.unwrap(), IN_FLIGHT);
        assert!(writer.write(&sent).now_or_never().is_none());

        let rest = sent[IN_FLIGHT..].to_vec();
        tokio::spawn(async move { writer.write_all(&rest).await });
        let mut received = Vec::new();
        reader.read_to_end(&mut received).await.unwrap();
        assert_eq!(received, sent);
    }

    #[tokio::test]
    async fn a_waiting_writer_fails_when_its_reader_goes() {
        let (mut writer, mut reader) = connected();
        let writing = tokio::spawn(async move { writer.write_all(&[0; 3 * IN_FLIGHT]).await });
        reader.read_u8().await.unwrap();
        drop(reader);
        let error = writing.await.unwrap().unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::BrokenPipe);
    }
}
