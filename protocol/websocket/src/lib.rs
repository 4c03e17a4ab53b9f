//! A stream of bytes inside a WebSocket, for a terminal behind a web proxy. Where its binary messages begin and end
//! means nothing.

#![warn(missing_docs)]

use std::{
    io,
    pin::Pin,
    task::{Context, Poll, ready},
};

use bytes::{Buf, Bytes};
use futures_util::{SinkExt, StreamExt};
use tokio::io::{AsyncBufRead, AsyncRead, AsyncWrite, ReadBuf};
use tokio_tungstenite::{
    WebSocketStream, client_async_with_config,
    tungstenite::{
        Error, Message,
        error::ProtocolError,
        protocol::{Role, WebSocketConfig},
    },
};

/// Where a server has it.
pub const PATH: &str = "/wire";
const LONGEST_MESSAGE: usize = 64 * 1024;

/// What is written goes out for certain only with a flush.
pub struct ByteStream<S> {
    messages: WebSocketStream<S>,
    /// The rest of the latest message.
    unread: Bytes,
}

fn config() -> Option<WebSocketConfig> {
    let config = WebSocketConfig::default()
        .read_buffer_size(1024)
        .write_buffer_size(0)
        .max_write_buffer_size(4 * LONGEST_MESSAGE)
        .max_message_size(Some(LONGEST_MESSAGE))
        .max_frame_size(Some(LONGEST_MESSAGE));
    Some(config)
}

impl<S: AsyncRead + AsyncWrite + Unpin> ByteStream<S> {
    /// The client's end, asked for at this `ws:` or `wss:` URL.
    ///
    /// # Errors
    ///
    /// If the answer opens no WebSocket.
    pub async fn connect(stream: S, url: &str) -> Result<Self, Error> {
        let (messages, _) = client_async_with_config(url, stream, config()).await?;
        let unread = Bytes::new();
        Ok(Self { messages, unread })
    }

    /// The server's end, once it has answered the request. `read` is what came after that request.
    pub async fn accepted(stream: S, read: Vec<u8>) -> Self {
        let messages = WebSocketStream::from_partially_read(stream, read, Role::Server, config());
        Self {
            messages: messages.await,
            unread: Bytes::new(),
        }
    }

    /// What carries the WebSocket.
    pub fn get_mut(&mut self) -> &mut S {
        self.messages.get_mut()
    }
}

impl<S: AsyncRead + AsyncWrite + Unpin> AsyncBufRead for ByteStream<S> {
    fn poll_fill_buf(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<&[u8]>> {
        let this = self.get_mut();
        while this.unread.is_empty() {
            match ready!(this.messages.poll_next_unpin(cx)) {
                Some(Ok(Message::Binary(bytes))) if !bytes.is_empty() => this.unread = bytes,
                // An endless run of these must not keep the thread.
                Some(Ok(Message::Binary(_) | Message::Ping(_) | Message::Pong(_))) => {
                    cx.waker().wake_by_ref();
                    return Poll::Pending;
                }
                Some(Ok(Message::Text(_) | Message::Frame(_))) => {
                    return Poll::Ready(Err(io::Error::other("a message was not binary")));
                }
                None
                | Some(Ok(Message::Close(_)))
                | Some(Err(Error::Protocol(ProtocolError::ResetWithoutClosingHandshake))) => break,
                Some(Err(error)) => return Poll::Ready(Err(into_io(error))),
            }
        }
        Poll::Ready(Ok(&this.unread))
    }

    fn consume(mut self: Pin<&mut Self>, count: usize) {
        self.unread.advance(count);
    }
}

impl<S: AsyncRead + AsyncWrite + Unpin> AsyncRead for ByteStream<S> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        into: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let unread = ready!(self.as_mut().poll_fill_buf(cx))?;
        let count = unread.len().min(into.remaining());
        into.put_slice(&unread[..count]);
        self.consume(count);
        Poll::Ready(Ok(()))
    }
}

impl<S: AsyncRead + AsyncWrite + Unpin> AsyncWrite for ByteStream<S> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        ready!(self.messages.poll_ready_unpin(cx)).map_err(into_io)?;
        let part = &bytes[..bytes.len().min(LONGEST_MESSAGE)];
        let message = Message::Binary(Bytes::copy_from_slice(part));
        self.messages.start_send_unpin(message).map_err(into_io)?;
        Poll::Ready(Ok(part.len()))
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.messages.poll_flush_unpin(cx).map_err(into_io)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.messages.poll_close_unpin(cx).map_err(into_io)
    }
}

fn into_io(error: Error) -> io::Error {
    match error {
        Error::Io(error) => error,
        other => io::Error::other(other),
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, AsyncWriteExt, duplex};

    use super::*;

    #[tokio::test]
    async fn more_than_a_message_holds_arrives_whole_through_a_narrow_stream_and_then_the_end() {
        let (ours, theirs) = duplex(100);
        let mut server = ByteStream::accepted(ours, Vec::new()).await;
        let mut client = ByteStream {
            messages: WebSocketStream::from_raw_socket(theirs, Role::Client, config()).await,
            unread: Bytes::new(),
        };
        let sent = Vec::from_iter((0..5 * LONGEST_MESSAGE).map(|index| (index % 251) as u8));
        let sending = async {
            client
                .messages
                .send(Message::Ping(Bytes::new()))
                .await
                .unwrap();
            client.write_all(&sent).await.unwrap();
            client.shutdown().await.unwrap();
        };
        let mut received = Vec::new();
        let ((), read) = tokio::join!(sending, server.read_to_end(&mut received));
        assert!(read.is_ok() && received == sent);
    }
}
