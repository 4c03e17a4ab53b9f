//! The frames that come from a peer.

use std::io;

use bytes::{Buf, BytesMut};
use futures_util::StreamExt;
use parlor_protocol::{Code, Refusal, wire};
use tokio::io::ReadHalf;
use tokio_util::codec::{FramedRead, LengthDelimitedCodec, LengthDelimitedCodecError};

use super::{close::close, stream::Stream};
use crate::session::Writer;

/// Room for several moves. It grows for a larger frame.
const CAPACITY: usize = 256;

/// Why a connection ends.
#[derive(Debug)]
pub enum Ending {
    /// The peer has gone, or has been told why already.
    Silent,
    Refused(Refusal),
}

impl From<Refusal> for Ending {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

pub struct Inbox(FramedRead<ReadHalf<Box<dyn Stream>>, LengthDelimitedCodec>);

/// Parts a stream into its two directions.
pub fn split(stream: Box<dyn Stream>) -> (Inbox, Writer) {
    let (reader, writer) = tokio::io::split(stream);
    // The length stays in the buffer until its frame is whole, so that one that is cut off leaves a trace.
    let codec = LengthDelimitedCodec::builder()
        .length_field_length(wire::PREFIX)
        .max_frame_length(wire::MAX_REQUEST)
        .length_adjustment(wire::PREFIX as isize)
        .num_skip(0)
        .new_codec();
    let frames = FramedRead::with_capacity(reader, codec, CAPACITY);
    (Inbox(frames), Box::new(writer))
}

impl Inbox {
    /// The next frame's body. It can be cancelled without losing anything.
    pub async fn next(&mut self) -> Result<BytesMut, Ending> {
        match self.0.next().await {
            Some(Ok(mut frame)) => {
                frame.advance(wire::PREFIX);
                Ok(frame)
            }
            Some(Err(error)) => Err(self.ending(&error)),
            None => Err(Ending::Silent),
        }
    }

    fn ending(&self, error: &io::Error) -> Ending {
        let cause = error.get_ref();
        if cause.is_some_and(|cause| cause.is::<LengthDelimitedCodecError>()) {
            let message = format!("a frame has at most {} bytes", wire::MAX_REQUEST);
            Code::Limit.because(message).into()
        } else if self.0.read_buffer().is_empty() {
            Ending::Silent
        } else {
            let message = "the last frame was cut off";
            Code::BadRequest.because(message).into()
        }
    }

    /// Ends the connection with these last words.
    pub async fn close(self, writer: Writer, words: &[u8]) {
        close(&mut tokio::io::join(self.0.into_inner(), writer), words).await;
    }
}
