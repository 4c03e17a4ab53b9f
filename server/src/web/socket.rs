//! A WebSocket of text messages, with its limits.

use std::{future::poll_fn, pin::pin};

use futures_util::{SinkExt, StreamExt, future::poll_immediate};
use parlor_protocol::{Code, wire::DEAD_AFTER};
use tokio::{io::AsyncWriteExt, time::timeout};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        Error, Message, Utf8Bytes,
        error::ProtocolError,
        protocol::{
            CloseFrame, Role, WebSocketConfig,
            frame::{
                FrameHeader,
                coding::{CloseCode, Control, Data, OpCode},
            },
        },
    },
};

use super::alert::Alert;
use crate::{
    net::{self, Ending},
    stream::Stream,
};

/// Room for the longest chat message, with every character escaped.
const MOST_MESSAGE: usize = 16 * 1024;
/// Room for several commands. It grows for a larger one.
const READ_BUFFER: usize = 512;
/// This much is written without waiting for a flush.
const WRITE_BUFFER: usize = 16 * 1024;
/// The longest header of a frame from a server.
const MOST_HEADER: usize = 10;

pub struct Socket {
    messages: WebSocketStream<Box<dyn Stream>>,
    incoming: Alert,
    /// The library has queued one, which goes out before anything else.
    owes_pong: bool,
    /// Whole frames. The library would keep a buffer for each socket, which is out of the processor's cache by
    /// the next move. This holds no memory while it is empty.
    unsent: Vec<u8>,
}

pub enum Received {
    Text(Utf8Bytes),
    Binary,
    /// The next flush answers it.
    Ping,
    Pong,
}

impl Socket {
    pub async fn new(stream: Box<dyn Stream>, unread: Vec<u8>) -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER)
            .max_message_size(Some(MOST_MESSAGE))
            .max_frame_size(Some(MOST_MESSAGE));
        let messages =
            WebSocketStream::from_partially_read(stream, unread, Role::Server, Some(config));
        Self {
            messages: messages.await,
            incoming: Alert::default(),
            owes_pong: false,
            unsent: Vec::new(),
        }
    }

    /// It can be cancelled without losing anything. All that was queued must have been flushed, since the
    /// library may write a pong.
    pub async fn receive(&mut self) -> Result<Received, Ending> {
        debug_assert!(self.unsent.is_empty(), "a pong could land inside a frame");
        let next = poll_fn(|cx| {
            self.incoming
                .poll(cx, |cx| self.messages.poll_next_unpin(cx))
        });
        match next.await.ok_or(Ending::Silent)? {
            Ok(Message::Text(text)) => Ok(Received::Text(text)),
            Ok(Message::Binary(_) | Message::Frame(_)) => Ok(Received::Binary),
            Ok(Message::Ping(_)) => {
                self.owes_pong = true;
                Ok(Received::Ping)
            }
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
        }
    }

    /// It goes out with the next [`flush`](Self::flush), if not before.
    pub async fn queue(&mut self, line: String) -> Result<(), Ending> {
        self.put_frame(OpCode::Data(Data::Text), line);
        if self.unsent.len() < WRITE_BUFFER {
            return Ok(());
        }
        self.flush().await
    }

    pub fn queue_ping(&mut self) {
        self.put_frame(OpCode::Control(Control::Ping), String::new());
    }

    fn put_frame(&mut self, opcode: OpCode, payload: String) {
        let header = FrameHeader {
            opcode,
            ..FrameHeader::default()
        };
        let mut frame = payload.into_bytes();
        let length = frame.len() as u64;
        let mut head = [0; MOST_HEADER];
        let written = header.format(length, &mut &mut head[..]);
        debug_assert!(written.is_ok(), "no header is longer");
        frame.splice(..0, head[..header.len(length)].iter().copied());
        if self.unsent.is_empty() {
            self.unsent = frame;
        } else {
            self.unsent.extend(frame);
        }
    }

    pub async fn flush(&mut self) -> Result<(), Ending> {
        if self.unsent.is_empty() && !self.owes_pong {
            return Ok(());
        }
        in_time(self.write()).await
    }

    /// If it is cancelled, the next call goes on where this one was.
    async fn write(&mut self) -> Result<(), Error> {
        if self.owes_pong {
            self.messages.flush().await?;
            self.owes_pong = false;
        }
        let stream = self.messages.get_mut();
        while !self.unsent.is_empty() {
            match stream.write(&self.unsent).await? {
                0 => return Err(Error::ConnectionClosed),
                written => drop(self.unsent.drain(..written)),
            }
        }
        self.unsent = Vec::new();
        Ok(stream.flush().await?)
    }

    /// Ends the connection, after an `error` if there is one.
    pub async fn close(&mut self, error: Option<String>) {
        let code = match error {
            Some(_) => CloseCode::Policy,
            None => CloseCode::Normal,
        };
        let closing = async {
            if let Some(error) = error {
                self.put_frame(OpCode::Data(Data::Text), error);
            }
            self.write().await?;
            let reason = Utf8Bytes::default();
            // If the peer closed first, this is refused, and the flush sends the answer to theirs.
            let _ = self.messages.close(Some(CloseFrame { code, reason })).await;
            self.messages.flush().await
        };
        let _ = timeout(net::LINGER, closing).await;
        net::close(self.messages.get_mut(), &[]).await;
    }
}

/// A peer that takes nothing is as dead as one that says nothing.
async fn in_time(write: impl Future<Output = Result<(), Error>>) -> Result<(), Ending> {
    let mut write = pin!(write);
    // Hardly any write waits, so the timer is made only for one that does.
    let written = match poll_immediate(&mut write).await {
        Some(written) => Some(written),
        None => Box::pin(timeout(DEAD_AFTER, write)).await.ok(),
    };
    written.and_then(Result::ok).ok_or(Ending::Silent)
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;
    use tokio::io::{DuplexStream, duplex};

    use super::*;

    /// Over a stream that takes less than most frames.
    async fn connected() -> (Socket, WebSocketStream<DuplexStream>) {
        let (ours, theirs) = duplex(64);
        let browser = WebSocketStream::from_raw_socket(theirs, Role::Client, None).await;
        (Socket::new(Box::new(ours), Vec::new()).await, browser)
    }

    #[tokio::test]
    async fn a_ping_is_answered_and_lines_with_each_size_of_header_arrive_whole() {
        let (mut socket, mut browser) = connected().await;
        browser.send(Message::Ping("there?".into())).await.unwrap();
        assert!(matches!(socket.receive().await, Ok(Received::Ping)));
        let lines = [0, 125, 126, 65_535, 65_536].map(|length| "x".repeat(length));
        let sending = async {
            for line in lines.clone() {
                socket.queue(line).await.unwrap();
            }
            socket.flush().await.unwrap();
        };
        let receiving = browser.map(Result::unwrap).take(1 + lines.len());
        let ((), received) = tokio::join!(sending, receiving.collect::<Vec<_>>());
        assert_eq!(received[0], Message::Pong("there?".into()));
        assert!(received[1..] == lines.map(Message::text));
    }

    #[tokio::test]
    async fn closing_finishes_a_half_written_frame_first() {
        let (mut socket, browser) = connected().await;
        let line = "x".repeat(200);
        socket.queue(line.clone()).await.unwrap();
        assert!(socket.flush().now_or_never().is_none());
        let receiving = browser.map(Result::unwrap).take(3).collect::<Vec<_>>();
        let ((), received) = tokio::join!(socket.close(Some("why".into())), receiving);
        assert_eq!(received[..2], [Message::text(line), Message::text("why")]);
        assert!(received[2].is_close());
    }
}
