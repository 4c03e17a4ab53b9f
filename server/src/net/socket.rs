use std::{
    io,
    pin::Pin,
    task::{Context, Poll},
};

use socket2::SockRef;
use tokio::{
    io::{AsyncRead, AsyncWrite, ReadBuf},
    net::TcpStream,
};

/// A socket that writes one buffer at a time. TLS would use `writev`, which goes through the kernel's file
/// layer and costs more than `send`, though it nearly always has a single record to write.
pub struct Socket(TcpStream);

impl Socket {
    pub fn new(stream: TcpStream) -> Self {
        // It fails only on a connection that is dead already, as its first read will show.
        let _ = stream.set_nodelay(true);
        Self(stream)
    }

    /// The next byte, which stays unread. `None` at the end.
    pub async fn peek(&self) -> io::Result<Option<u8>> {
        let mut byte = [0];
        let count = self.0.peek(&mut byte).await?;
        Ok((count > 0).then_some(byte[0]))
    }

    /// Has the caller's runtime watch the socket, in place of the one that accepted it.
    pub fn move_to_this_thread(&mut self) -> io::Result<()> {
        let copy = SockRef::from(&self.0).try_clone()?;
        copy.set_nonblocking(true)?;
        self.0 = TcpStream::from_std(copy.into())?;
        Ok(())
    }
}

impl AsyncRead for Socket {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        into: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_read(cx, into)
    }
}

impl AsyncWrite for Socket {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.0).poll_write(cx, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_shutdown(cx)
    }
}
