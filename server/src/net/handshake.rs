//! From a new stream to a proven name: TLS, the hello, the greeting and the login.

use parlor_protocol::{
    Code, Event, Refusal,
    family::{AnyEvent, Families, devices::Admission},
    wire::{self, Hello},
};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    time::{Instant, timeout_at},
};
use tokio_rustls::TlsAcceptor;

use super::{
    inbox::{Ending, Inbox, split},
    stream::Stream,
};
use crate::{
    hub::Hub,
    session::{Frame, Identity, Peer, Session, Writer},
};

/// Why a handshake failed.
enum Failure {
    /// The two sides cannot talk, which only a hello can say.
    Incompatible(String),
    Ended(Ending),
}

impl Failure {
    fn last_words(self) -> Vec<u8> {
        match self {
            Self::Incompatible(reason) => Hello::refusing(reason).frame(),
            Self::Ended(Ending::Refused(refusal)) => Frame::from(&Event::Error(refusal)).to_vec(),
            Self::Ended(Ending::Silent) => Vec::new(),
        }
    }
}

impl<E: Into<Ending>> From<E> for Failure {
    fn from(ending: E) -> Self {
        Self::Ended(ending.into())
    }
}

/// Refuses a connection before anything else, in a way that a client with or without TLS can read.
pub async fn turn_away(stream: Box<dyn Stream>, refusal: Refusal) {
    let (inbox, writer) = split(stream, &[]);
    let words = [Hello::CURRENT.frame(), Failure::from(refusal).last_words()];
    inbox.close(writer, &words.concat()).await;
}

/// `None` if the peer was refused, has gone, or took too long.
pub async fn handshake(
    hub: &Hub,
    mut stream: Box<dyn Stream>,
    tls: Option<TlsAcceptor>,
    peer: Peer,
) -> Option<(Session, Inbox)> {
    let deadline = Instant::now() + hub.policy().handshake_time;
    let first = timeout_at(deadline, stream.read_u8()).await.ok()?.ok()?;
    let mismatch = match (&tls, first == wire::TLS_FIRST_BYTE) {
        (Some(_), false) => Some("this server uses TLS, so connect without --no-tls"),
        (None, true) => Some("this server runs with --no-tls, so connect with --no-tls too"),
        (Some(_), true) | (None, false) => None,
    };
    let (mut inbox, mut writer) = match tls.filter(|_| mismatch.is_none()) {
        Some(tls) => {
            let accept = tls.accept_with(stream, |connection| {
                // Reading one byte from memory into an empty buffer cannot fail.
                let _ = connection.read_tls(&mut [first].as_slice());
            });
            let secured = timeout_at(deadline, accept).await.ok()?.ok()?;
            split(Box::new(secured), &[])
        }
        None => split(stream, &[first]),
    };
    let failure = match mismatch {
        Some(reason) => Failure::Incompatible(reason.into()),
        None => match timeout_at(deadline, log_in(hub, &mut inbox, &mut writer, peer)).await {
            Ok(Ok((identity, families))) => {
                return Some((Session::new(identity, families, writer), inbox));
            }
            Ok(Err(failure)) => failure,
            Err(_) => Code::Limit
                .because("the handshake took too long (--handshake-time)")
                .into(),
        },
    };
    inbox.close(writer, &failure.last_words()).await;
    None
}

async fn log_in(
    hub: &Hub,
    inbox: &mut Inbox,
    writer: &mut Writer,
    peer: Peer,
) -> Result<(Identity, Families), Failure> {
    let families = read_hello(inbox).await?.families();

    let mut greeting = Hello::CURRENT.frame();
    if families != Families::NONE {
        greeting.extend_from_slice(&Frame::from(&AnyEvent::Families(Families::ALL)));
    }
    greeting.extend_from_slice(&Frame::from(&hub.greeting(peer)));
    let written = writer.write_all(&greeting).await;
    written.map_err(|_| Ending::Silent)?;
    writer.flush().await.map_err(|_| Ending::Silent)?;

    let admission = Admission::decode(&inbox.next().await?);
    let admission = admission.map_err(|malformed| Code::BadRequest.because(malformed))?;
    Ok((hub.authenticate(admission, peer).await?, families))
}

async fn read_hello(inbox: &mut Inbox) -> Result<Hello, Failure> {
    let frame = inbox.next().await.ok();
    let Some(hello) = frame.and_then(|frame| Hello::decode(&frame)) else {
        let reason = "this is a Parlor server, and that was no Parlor hello";
        return Err(Failure::Incompatible(reason.into()));
    };
    let (ours, theirs) = (wire::VERSION, hello.version);
    if theirs != ours {
        let older = if theirs < ours { "client" } else { "server" };
        return Err(Failure::Incompatible(format!(
            "the server speaks protocol version {ours} and the client {theirs}; upgrade the {older}"
        )));
    }
    Ok(hello)
}
