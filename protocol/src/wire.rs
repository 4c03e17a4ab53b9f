//! Bytes on the wire: the hello, frames, and the one place that names bincode.
//!
//! ```
//! use parlor_protocol::{Request, wire};
//!
//! let mut bytes = Vec::new();
//! wire::put_frame(&mut bytes, &Request::Pong);
//! assert_eq!(bytes, [0, 0, 0, 1, 5]);
//! assert_eq!(wire::decode::<Request>(&bytes[wire::PREFIX..])?, Request::Pong);
//! assert!(wire::decode::<Request>(&[200]).is_err());
//! # Ok::<(), wire::Malformed>(())
//! ```

use std::time::Duration;

use bincode::config::{self, Config};
use serde::{Deserialize, Serialize};
use tokio_util::codec::LengthDelimitedCodec;

use crate::{Event, Text};

/// The protocol's version. A server speaks one, and any change to a message's bytes raises it.
pub const VERSION: u16 = 2;
const MAGIC: &[u8; 4] = b"PRLR";

/// The bytes of a frame's big-endian length.
pub const PREFIX: usize = 4;
/// The largest frame that a server accepts.
pub const MAX_REQUEST: usize = 32 * 1024;
/// The largest frame that a client accepts.
pub const MAX_EVENT: usize = 4 * 1024 * 1024;
/// The first byte that a TLS client sends. No frame within the limits starts with it.
pub const TLS_FIRST_BYTE: u8 = 0x16;

/// A server pings a client that it has not heard from for this long.
pub const PING_AFTER: Duration = Duration::from_secs(5);
/// Either side gives up on a peer that has been silent for this long.
pub const DEAD_AFTER: Duration = Duration::from_secs(15);

/// Bytes that are not the message they should be.
#[derive(Debug, thiserror::Error)]
#[error("unreadable message ({0})")]
pub struct Malformed(Text);

/// Strings are borrowed from the frame or charged to this limit, so a false length allocates little.
fn config() -> impl Config {
    config::standard().with_limit::<{ 8 * MAX_EVENT }>()
}

/// Splits a stream into frames of at most `max` bytes.
pub fn codec(max: usize) -> LengthDelimitedCodec {
    LengthDelimitedCodec::builder()
        .length_field_length(PREFIX)
        .max_frame_length(max)
        .new_codec()
}

/// Appends a value with no frame around it.
pub fn put<T: Serialize>(out: &mut Vec<u8>, value: &T) {
    let written = bincode::serde::encode_into_std_write(value, out, config());
    debug_assert!(
        written.is_ok(),
        "a Vec takes any write, and no message holds a sequence of unknown length"
    );
}

/// A value with no frame around it.
pub fn encode<T: Serialize>(value: &T) -> Vec<u8> {
    let mut bytes = Vec::new();
    put(&mut bytes, value);
    bytes
}

fn framed(out: &mut Vec<u8>, body: impl FnOnce(&mut Vec<u8>)) {
    let start = out.len();
    out.extend([0; PREFIX]);
    body(out);
    let len = (out.len() - start - PREFIX) as u32;
    out[start..start + PREFIX].copy_from_slice(&len.to_be_bytes());
}

/// Appends a value as one frame.
pub fn put_frame<T: Serialize>(out: &mut Vec<u8>, value: &T) {
    framed(out, |out| put(out, value));
}

/// A value as one frame.
pub fn frame<T: Serialize>(value: &T) -> Vec<u8> {
    // Room for a move, or for the update after one.
    let mut bytes = Vec::with_capacity(128);
    put_frame(&mut bytes, value);
    bytes
}

/// Reads one value from the front of `bytes`, and moves past it.
///
/// # Errors
///
/// If the bytes do not begin with such a value.
pub fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Result<T, Malformed> {
    let (value, used) = bincode::serde::borrow_decode_from_slice(bytes, config())
        .map_err(|error| Malformed(error.to_string().into()))?;
    *bytes = &bytes[used..];
    Ok(value)
}

/// Reads a value that fills `bytes` exactly.
///
/// # Errors
///
/// If the bytes are no such value, or some are left over.
pub fn decode<'a, T: Deserialize<'a>>(mut bytes: &'a [u8]) -> Result<T, Malformed> {
    let value = take(&mut bytes)?;
    if bytes.is_empty() {
        Ok(value)
    } else {
        Err(Malformed("bytes left over".into()))
    }
}

/// Whether an event answers the receiver's oldest open request. It is the first byte of every event frame.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Delivery {
    /// The server speaks by itself.
    Push,
    /// The one answer to a request.
    Reply,
}

/// Appends an event as one frame.
pub fn put_event(out: &mut Vec<u8>, delivery: Delivery, event: &Event) {
    put_frame(out, &(delivery, event));
}

/// Reads an event frame.
///
/// # Errors
///
/// If it is none.
pub fn decode_event(frame: &[u8]) -> Result<(Delivery, Event), Malformed> {
    decode(frame)
}

/// The first frame in each direction. Its form never changes, so that any two releases can tell each
/// other why they cannot talk: the magic, a big-endian version, and UTF-8 text, which is empty
/// unless a server refuses.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hello {
    /// See [`VERSION`].
    pub version: u16,
    /// Why the server will not talk.
    pub refusal: Option<Text>,
}

impl Hello {
    /// With no text.
    pub const CURRENT: Self = Self {
        version: VERSION,
        refusal: None,
    };

    /// A server's hello, which says why it will not talk.
    pub fn refusing(reason: impl Into<Text>) -> Self {
        Self {
            version: VERSION,
            refusal: Some(reason.into()),
        }
    }

    /// As one frame.
    pub fn frame(&self) -> Vec<u8> {
        let mut out = Vec::new();
        framed(&mut out, |out| {
            out.extend(MAGIC);
            out.extend(self.version.to_be_bytes());
            out.extend(
                self.refusal
                    .iter()
                    .flat_map(|reason| reason.as_str().bytes()),
            );
        });
        out
    }

    /// `None` if the peer does not speak Parlor at all.
    pub fn decode(frame: &[u8]) -> Option<Self> {
        let (version, reason) = frame.strip_prefix(MAGIC)?.split_first_chunk()?;
        let refusal =
            (!reason.is_empty()).then(|| String::from_utf8_lossy(reason).into_owned().into());
        Some(Self {
            version: u16::from_be_bytes(*version),
            refusal,
        })
    }
}
