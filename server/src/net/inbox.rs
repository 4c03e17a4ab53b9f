//! Reads frames, and holds no buffer between them: an idle connection costs nothing here.

use std::{
    mem::MaybeUninit,
    pin::Pin,
    task::{Context, Poll, ready},
};

use bytes::BytesMut;
use parlor_protocol::{Code, Refusal, wire};
use tokio::io::ReadBuf;
use tokio_util::codec::{Decoder, LengthDelimitedCodec};

use super::Stream;

/// Why a connection ends: with a reason to tell the peer, or because it has gone.
pub type Ended = Option<Refusal>;

pub struct Inbox {
    codec: LengthDelimitedCodec,
    bytes: BytesMut,
    /// Whether part of a frame has arrived. The codec takes the length out of `bytes` before the rest is there.
    mid_frame: bool,
}

impl Inbox {
    /// `start` is what has been read already.
    pub fn new(start: &[u8]) -> Self {
        Self {
            codec: wire::codec(wire::MAX_REQUEST),
            bytes: start.into(),
            mid_frame: !start.is_empty(),
        }
    }

    /// Hands the next frame to `decode`.
    pub fn poll_frame<T>(
        &mut self,
        cx: &mut Context<'_>,
        stream: &mut dyn Stream,
        decode: impl FnOnce(&[u8]) -> T,
    ) -> Poll<Result<T, Ended>> {
        loop {
            let too_large =
                |_| Code::Limit.because(format!("a frame has at most {} bytes", wire::MAX_REQUEST));
            if self.mid_frame
                && let Some(frame) = self.codec.decode(&mut self.bytes).map_err(too_large)?
            {
                self.mid_frame = !self.bytes.is_empty();
                if !self.mid_frame {
                    self.bytes = BytesMut::new();
                }
                return Poll::Ready(Ok(decode(&frame)));
            }
            let mut space = [MaybeUninit::uninit(); wire::MAX_REQUEST / 2];
            let mut read = ReadBuf::uninit(&mut space);
            ready!(Pin::new(&mut *stream).poll_read(cx, &mut read)).map_err(|_| None)?;
            if read.filled().is_empty() {
                return Poll::Ready(Err(self
                    .mid_frame
                    .then(|| Code::BadRequest.because("the last frame was cut off"))));
            }
            // Nearly every read is one whole frame, which needs no buffer. `space` keeps it within the limit.
            if let Some((len, frame)) = read
                .filled()
                .split_first_chunk()
                .filter(|_| !self.mid_frame)
                && u32::from_be_bytes(*len) as usize == frame.len()
            {
                return Poll::Ready(Ok(decode(frame)));
            }
            self.mid_frame = true;
            // With room for the next length, which the codec would otherwise allocate again to get.
            self.bytes.reserve(read.filled().len() + wire::PREFIX);
            self.bytes.extend_from_slice(read.filled());
        }
    }
}
