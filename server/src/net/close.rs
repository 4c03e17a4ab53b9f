use std::time::Duration;

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    time::timeout,
};

use crate::stream::Stream;

/// How long a peer gets to read the server's last words.
pub const LINGER: Duration = Duration::from_secs(1);
/// The most that is read from a peer that will not stop.
const MOST_UNREAD: u64 = 1 << 20;

/// Sends the last words, then reads until the peer closes: closing with bytes unread would reset the
/// connection, and could destroy the words on their way.
pub async fn close(stream: &mut impl Stream, words: &[u8]) {
    let closing = async {
        stream.write_all(words).await?;
        stream.shutdown().await?;
        tokio::io::copy(&mut stream.take(MOST_UNREAD), &mut tokio::io::sink()).await
    };
    let _ = timeout(LINGER, closing).await;
}
