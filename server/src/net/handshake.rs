//! From a new stream to a proven name: TLS, the hello, the greeting and the login.

use std::{future::poll_fn, net::IpAddr, time::Duration};

use parlor_protocol::{
    Code, Event, Name, Refusal,
    wire::{self, Delivery, Hello},
};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    time::{Instant, timeout, timeout_at},
};
use tokio_rustls::TlsAcceptor;

use super::{Stream, inbox::Inbox};
use crate::hub::Hub;

/// How long a peer gets to read the server's last words.
const LINGER: Duration = Duration::from_secs(1);

fn event(event: &Event) -> Vec<u8> {
    wire::frame(&(Delivery::Push, event))
}

/// A refusal that can be sent before anything else, to a client with or without TLS.
pub fn turning_away(refusal: Refusal) -> Vec<u8> {
    [Hello::CURRENT.frame(), event(&Event::Error(refusal))].concat()
}

/// Sends the last words, then reads until the peer closes: closing with bytes unread would reset the
/// connection, and could destroy the words on their way.
pub async fn part(stream: &mut dyn Stream, words: &[u8]) {
    let parting = async {
        stream.write_all(words).await?;
        stream.shutdown().await?;
        tokio::io::copy(&mut stream.take(1 << 20), &mut tokio::io::sink()).await
    };
    let _ = timeout(LINGER, parting).await;
}

/// `None` if the peer was refused, has gone, or took too long.
pub async fn shake(
    hub: &Hub,
    mut stream: Box<dyn Stream>,
    tls: Option<TlsAcceptor>,
    address: Option<IpAddr>,
) -> Option<(Box<dyn Stream>, Inbox, Name)> {
    let deadline = Instant::now() + hub.policy.handshake_time;
    let first = timeout_at(deadline, stream.read_u8()).await.ok()?.ok()?;
    let mut inbox = Inbox::new(&[first]);
    let mismatch = match (tls, first == wire::TLS_FIRST_BYTE) {
        (Some(tls), true) => {
            let accept = tls.accept_with(stream, |connection| {
                drop(connection.read_tls(&mut [first].as_slice()))
            });
            stream = Box::new(timeout_at(deadline, accept).await.ok()?.ok()?);
            inbox = Inbox::new(&[]);
            None
        }
        (None, false) => None,
        (Some(_), false) => Some("this server uses TLS, so connect without --no-tls"),
        (None, true) => Some("this server runs with --no-tls, so connect with --no-tls too"),
    };
    let words = match mismatch {
        Some(reason) => Hello::refusing(reason).frame(),
        None => match timeout_at(deadline, log_in(hub, &mut *stream, &mut inbox, address)).await {
            Ok(Ok(name)) => return Some((stream, inbox, name)),
            Ok(Err(words)) => words,
            Err(_) => event(&Event::Error(
                Code::Limit.because("the handshake took too long (--handshake-time)"),
            )),
        },
    };
    part(&mut *stream, &words).await;
    None
}

/// The error is what to tell the peer.
async fn log_in(
    hub: &Hub,
    stream: &mut dyn Stream,
    inbox: &mut Inbox,
    address: Option<IpAddr>,
) -> Result<Name, Vec<u8>> {
    let hello = poll_fn(|cx| inbox.poll_frame(cx, stream, Hello::decode))
        .await
        .ok()
        .flatten();
    let Hello { version, .. } = hello.ok_or_else(|| {
        Hello::refusing("this is a Parlor server, and that was no Parlor hello").frame()
    })?;
    if version != wire::VERSION {
        let older = if version < wire::VERSION {
            "client"
        } else {
            "server"
        };
        let reason = format!(
            "the server speaks protocol version {} and the client {version}; upgrade the {older}",
            wire::VERSION
        );
        return Err(Hello::refusing(reason).frame());
    }
    let greeting = [Hello::CURRENT.frame(), event(&hub.greeting(address))].concat();
    stream
        .write_all(&greeting)
        .await
        .and(stream.flush().await)
        .map_err(|_| Vec::new())?;

    let refusal = |refusal| event(&Event::Error(refusal));
    let login = poll_fn(|cx| inbox.poll_frame(cx, stream, |frame| wire::decode(frame)))
        .await
        .map_err(|ended| ended.map(refusal).unwrap_or_default())?;
    let login = login.map_err(|malformed| refusal(Code::BadRequest.because(malformed)))?;
    hub.authenticate(login, address).await.map_err(refusal)
}
