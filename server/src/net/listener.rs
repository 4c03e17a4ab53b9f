use std::{io, net::IpAddr};

use tokio::net::TcpListener;

use super::socket::Socket;
use crate::stream::Stream;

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
