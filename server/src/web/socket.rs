//! A WebSocket of text messages, with its limits.

use std::{
    collections::VecDeque,
    future::poll_fn,
    io,
    task::{Context, Poll, ready},
};

use bytes::Bytes;
use futures_util::{SinkExt, StreamExt};
use parlor_protocol::Code;
use tokio::time::timeout;
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        Error, Message, Utf8Bytes,
        error::ProtocolError,
        protocol::{
            CloseFrame, Role, WebSocketConfig,
            frame::{
                Frame,
                coding::{CloseCode, Data, OpCode},
            },
        },
    },
};

use crate::{
    net::{self, Ending},
    stream::Stream,
};

/// Room for the longest study, with its quotes and line ends escaped.
const MOST_MESSAGE: usize = 64 * 1024;
/// Room for several commands. It grows for a larger one.
const READ_BUFFER: usize = 512;
/// This much is written without waiting for a flush.
const WRITE_BUFFER: usize = 16 * 1024;
/// A longer line goes in fragments, since the library's buffer keeps the size of the longest that it has held.
const FRAGMENT: usize = 64 * 1024;

pub struct Socket {
    messages: WebSocketStream<Box<dyn Stream>>,
    /// What the library has not taken yet.
    unsent: VecDeque<Message>,
}

pub enum Received {
    Text(Utf8Bytes),
    /// With its length.
    Binary(usize),
    /// The library answers it.
    Ping,
    Pong,
}

impl Socket {
    pub async fn new(stream: Box<dyn Stream>, unread: Vec<u8>) -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER)
            .write_buffer_size(WRITE_BUFFER)
            .max_write_buffer_size(4 * FRAGMENT)
            .max_message_size(Some(MOST_MESSAGE))
            .max_frame_size(Some(MOST_MESSAGE));
        let messages =
            WebSocketStream::from_partially_read(stream, unread, Role::Server, Some(config));
        Self {
            messages: messages.await,
            unsent: VecDeque::new(),
        }
    }

    pub fn poll_receive(&mut self, cx: &mut Context<'_>) -> Poll<Result<Received, Ending>> {
        let message = ready!(self.messages.poll_next_unpin(cx));
        Poll::Ready(match message.ok_or(Ending::Silent)? {
            Ok(Message::Text(text)) => Ok(Received::Text(text)),
            Ok(other @ (Message::Binary(_) | Message::Frame(_))) => {
                Ok(Received::Binary(other.len()))
            }
            Ok(Message::Ping(_)) => Ok(Received::Ping),
            Ok(Message::Pong(_)) => Ok(Received::Pong),
            Err(Error::Capacity(_)) => {
                let message = format!("a message has at most {MOST_MESSAGE} bytes");
                Err(Code::Limit.because(message).into())
            }
            Ok(Message::Close(_))
            | Err(Error::Io(_) | Error::Protocol(ProtocolError::ResetWithoutClosingHandshake)) => {
                Err(Ending::Silent)
            }
            Err(error) => Err(Code::BadRequest.because(error.to_string()).into()),
        })
    }

    pub fn queue(&mut self, line: String) {
        if line.len() <= FRAGMENT {
            return self.unsent.push_back(Message::text(line));
        }
        let (mut rest, mut kind) = (Bytes::from(line), Data::Text);
        while !rest.is_empty() {
            let part = rest.split_to(rest.len().min(FRAGMENT));
            let fragment = Frame::message(part, OpCode::Data(kind), rest.is_empty());
            self.unsent.push_back(Message::Frame(fragment));
            kind = Data::Continue;
        }
    }

    pub fn queue_ping(&mut self) {
        self.unsent.push_back(Message::Ping(Bytes::new()));
    }

    pub fn unsent_bytes(&self) -> usize {
        self.unsent.iter().map(Message::len).sum()
    }

    /// Hands what is queued to the library, which writes it once it has much.
    pub fn poll_feed(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        loop {
            ready!(self.messages.poll_ready_unpin(cx)).map_err(io::Error::other)?;
            let Some(message) = self.unsent.pop_front() else {
                return Poll::Ready(Ok(()));
            };
            let taken = self.messages.start_send_unpin(message);
            taken.map_err(io::Error::other)?;
        }
    }

    pub fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        ready!(self.poll_feed(cx))?;
        self.messages.poll_flush_unpin(cx).map_err(io::Error::other)
    }

    /// Ends the connection, after what is queued.
    pub async fn close(mut self, code: CloseCode) {
        let closing = async {
            let reason = Utf8Bytes::default();
            // If the peer closed first, these are refused, and the flush sends the answer to theirs.
            let _ = poll_fn(|cx| self.poll_feed(cx)).await;
            let _ = self.messages.close(Some(CloseFrame { code, reason })).await;
            self.messages.flush().await
        };
        let _ = timeout(net::LINGER, closing).await;
        net::close(self.messages.get_mut(), &[]).await;
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::duplex;

    use super::*;

    #[tokio::test]
    async fn lines_of_any_length_arrive_whole_and_before_the_end_through_a_narrow_stream() {
        let (ours, theirs) = duplex(4096);
        let browser = WebSocketStream::from_raw_socket(theirs, Role::Client, None).await;
        let mut socket = Socket::new(Box::new(ours), Vec::new()).await;
        // The fragments part some of these characters.
        let lines = [0, 42, FRAGMENT / 3, 2 * FRAGMENT].map(|length| "€".repeat(length));
        lines.iter().for_each(|line| socket.queue(line.clone()));
        let sending = async {
            poll_fn(|cx| socket.poll_flush(cx)).await.unwrap();
            socket.close(CloseCode::Normal).await;
        };
        let receiving = browser.map(Result::unwrap).take(lines.len() + 1);
        let ((), received) = tokio::join!(sending, receiving.collect::<Vec<_>>());
        assert!(received[..4] == lines.map(Message::text) && received[4].is_close());
    }
}
