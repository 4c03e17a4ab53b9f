use tokio::io::{AsyncRead, AsyncWrite};

/// A connection's bytes, over TCP, TLS, memory or a simulated network.
pub trait Stream: AsyncRead + AsyncWrite + Unpin {}

impl<S: AsyncRead + AsyncWrite + Unpin> Stream for S {}
