use std::{
    io,
    pin::Pin,
    task::{Context, Poll},
};

use parlor_websocket::ByteStream;
use socket2::SockRef;
use tokio::{
    io::{AsyncBufReadExt, AsyncRead, AsyncWrite, ReadBuf},
    net::TcpStream,
};

use super::transport::Transport;

/// What a connection's bytes come by. It writes one buffer at a time. TLS would use `writev`, which goes through the
/// kernel's file layer and costs more than `send`, though it nearly always has a single record to write.
pub enum Socket {
    Tcp(TcpStream),
    /// A terminal's, through a web proxy.
    Web(Box<ByteStream<Transport>>),
}

impl Socket {
    pub fn new(stream: TcpStream) -> Self {
        // It fails only on a connection that is dead already, as its first read will show.
        let _ = stream.set_nodelay(true);
        Self::Tcp(stream)
    }

    /// The next byte, which stays unread. `None` at the end.
    pub async fn peek(&mut self) -> io::Result<Option<u8>> {
        match self {
            Self::Tcp(stream) => {
                let mut byte = [0];
                let count = stream.peek(&mut byte).await?;
                Ok((count > 0).then_some(byte[0]))
            }
            Self::Web(stream) => Ok(stream.fill_buf().await?.first().copied()),
        }
    }

    /// Has the caller's runtime watch the socket, in place of the one that accepted it.
    pub fn move_to_this_thread(&mut self) -> io::Result<()> {
        match self {
            Self::Tcp(stream) => {
                let copy = SockRef::from(&*stream).try_clone()?;
                copy.set_nonblocking(true)?;
                *stream = TcpStream::from_std(copy.into())?;
                Ok(())
            }
            Self::Web(stream) => ByteStream::get_mut(stream).move_to_this_thread(),
        }
    }
}

/// Makes an enum of streams a stream.
macro_rules! stream_of {
    ($name:ident: $($variant:ident),+) => {
        impl AsyncRead for $name {
            fn poll_read(self: Pin<&mut Self>, cx: &mut Context<'_>, into: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
                match self.get_mut() { $(Self::$variant(it) => Pin::new(it).poll_read(cx, into),)+ }
            }
        }

        impl AsyncWrite for $name {
            fn poll_write(self: Pin<&mut Self>, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
                match self.get_mut() { $(Self::$variant(it) => Pin::new(it).poll_write(cx, bytes),)+ }
            }

            fn poll_flush(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
                match self.get_mut() { $(Self::$variant(it) => Pin::new(it).poll_flush(cx),)+ }
            }

            fn poll_shutdown(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
                match self.get_mut() { $(Self::$variant(it) => Pin::new(it).poll_shutdown(cx),)+ }
            }
        }
    };
}

stream_of!(Socket: Tcp, Web);
stream_of!(Transport: Plain, Tls);
