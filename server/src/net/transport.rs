//! A connection, with or without TLS, and what its first byte says that it speaks.

use std::io;

use parlor_protocol::wire;
use tokio::io::AsyncBufReadExt;
use tokio_rustls::server::TlsStream;

use super::socket::Socket;
use crate::stream::Stream;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Protocol {
    Wire,
    Http,
    Tls,
}

pub enum Transport {
    Plain(Socket),
    Tls(Box<TlsStream<Socket>>),
}

impl Transport {
    /// Waits for the first byte, and leaves it unread.
    pub async fn protocol(&mut self) -> io::Result<Protocol> {
        let first = match self {
            Self::Plain(socket) => socket.peek().await?,
            Self::Tls(stream) => stream.fill_buf().await?.first().copied(),
        };
        // A frame's length begins with a zero, and a request with its method.
        Ok(match first.ok_or(io::ErrorKind::UnexpectedEof)? {
            wire::TLS_FIRST_BYTE => Protocol::Tls,
            b'A'..=b'Z' => Protocol::Http,
            _ => Protocol::Wire,
        })
    }

    pub fn is_encrypted(&self) -> bool {
        matches!(self, Self::Tls(_))
    }

    pub fn into_stream(self) -> Box<dyn Stream> {
        match self {
            Self::Plain(socket) => Box::new(socket),
            Self::Tls(stream) => stream,
        }
    }

    /// Has the caller's runtime watch it, in place of the one that accepted it.
    pub fn move_to_this_thread(&mut self) -> io::Result<()> {
        match self {
            Self::Plain(socket) => socket.move_to_this_thread(),
            Self::Tls(stream) => stream.get_mut().0.move_to_this_thread(),
        }
    }
}
