use std::{io, net::IpAddr};

use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpListener,
};

use super::socket::Socket;

/// A connection's bytes, over TCP, TLS, memory or a simulated network.
pub trait Stream: AsyncRead + AsyncWrite + Unpin {}

impl<S: AsyncRead + AsyncWrite + Unpin> Stream for S {}

/// Where connections come from.
pub trait Listener {
    /// The next connection, and its peer's address.
    fn accept(&mut self) -> impl Future<Output = io::Result<(Box<dyn Stream>, IpAddr)>>;
}

impl Listener for TcpListener {
    async fn accept(&mut self) -> io::Result<(Box<dyn Stream>, IpAddr)> {
        let (stream, peer) = TcpListener::accept(self).await?;
        Ok((Box::new(Socket::new(stream)), peer.ip().to_canonical()))
    }
}
