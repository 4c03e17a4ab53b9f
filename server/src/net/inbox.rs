//! The frames that come from a peer.

use std::{
    future::poll_fn,
    mem::MaybeUninit,
    pin::Pin,
    task::{Context, Poll, ready},
};

use parlor_protocol::{Code, Refusal, wire};
use tokio::io::{AsyncRead, ReadBuf};

use super::connection::Ending;

/// The most bytes that are read at once.
const CHUNK: usize = 2048;

/// What has arrived and is not yet handled. It holds no memory while it is empty: a buffer for each connection
/// would have left the processor's cache by its next move.
#[derive(Default)]
pub struct Inbox(Vec<u8>);

impl Inbox {
    /// Hands the next frame's body to `decode`. It can be cancelled without losing anything.
    pub async fn next<T>(
        &mut self,
        mut stream: impl AsyncRead + Unpin,
        decode: impl Fn(&[u8]) -> T,
    ) -> Result<T, Ending> {
        poll_fn(|cx| self.poll_next(cx, &mut stream, &decode)).await
    }

    pub fn poll_next<T>(
        &mut self,
        cx: &mut Context<'_>,
        mut stream: impl AsyncRead + Unpin,
        decode: impl Fn(&[u8]) -> T,
    ) -> Poll<Result<T, Ending>> {
        loop {
            if let Some(body) = self.first_frame()? {
                let (decoded, end) = (decode(body), wire::PREFIX + body.len());
                self.0.drain(..end);
                if self.0.is_empty() {
                    self.0 = Vec::new();
                }
                return Poll::Ready(Ok(decoded));
            }
            let mut space = [MaybeUninit::uninit(); CHUNK];
            let mut read = ReadBuf::uninit(&mut space);
            let outcome = ready!(Pin::new(&mut stream).poll_read(cx, &mut read));
            if outcome.is_err() || read.filled().is_empty() {
                return Poll::Ready(Err(self.ending()));
            }
            self.0.extend_from_slice(read.filled());
        }
    }

    /// Its body, once that is whole.
    fn first_frame(&self) -> Result<Option<&[u8]>, Refusal> {
        let Some((length, rest)) = self.0.split_first_chunk::<{ wire::PREFIX }>() else {
            return Ok(None);
        };
        let length = u32::from_be_bytes(*length) as usize;
        if length > wire::MAX_REQUEST {
            let message = format!("a frame has at most {} bytes", wire::MAX_REQUEST);
            return Err(Code::Limit.because(message));
        }
        Ok(rest.get(..length))
    }

    /// When the stream has ended.
    fn ending(&self) -> Ending {
        if self.0.is_empty() {
            return Ending::Silent;
        }
        let message = "the last frame was cut off";
        Code::BadRequest.because(message).into()
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::AsyncReadExt;

    use super::*;

    /// The frames' bodies, and the code of the refusal that follows them.
    async fn read_all(mut stream: impl AsyncRead + Unpin) -> (Vec<Vec<u8>>, Option<Code>) {
        let (mut inbox, mut bodies) = (Inbox::default(), Vec::new());
        loop {
            match inbox.next(&mut stream, <[u8]>::to_vec).await {
                Ok(body) => bodies.push(body),
                Err(Ending::Silent) => return (bodies, None),
                Err(Ending::Refused(refusal)) => return (bodies, Some(refusal.code)),
            }
        }
    }

    #[tokio::test]
    async fn frames_come_out_whole_wherever_the_reads_part_them() {
        let bytes = [0, 0, 0, 2, 7, 8, 0, 0, 0, 0, 0, 0, 0, 1, 9];
        for place in 0..=bytes.len() {
            let (first, second) = bytes.split_at(place);
            let bodies = vec![vec![7, 8], vec![], vec![9]];
            assert_eq!(read_all(first.chain(second)).await, (bodies, None));
        }
    }

    #[tokio::test]
    async fn a_frame_that_is_cut_off_or_too_long_is_refused() {
        let largest = vec![7; wire::MAX_REQUEST];
        let length = wire::MAX_REQUEST as u32;
        let frame = [&length.to_be_bytes()[..], &largest].concat();
        assert_eq!(read_all(&frame[..]).await, (vec![largest], None));
        for end in [1, wire::PREFIX, frame.len() - 1] {
            assert_eq!(read_all(&frame[..end]).await.1, Some(Code::BadRequest));
        }
        let too_long = (length + 1).to_be_bytes();
        assert_eq!(read_all(&too_long[..]).await.1, Some(Code::Limit));
    }
}
