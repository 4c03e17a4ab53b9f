//! From a new stream to a proven name: the hello, the greeting and the login.

use parlor_protocol::{
    Code, Event, Refusal,
    family::{AnyEvent, Families, devices::Admission},
    wire::{self, Hello},
};
use tokio::{
    io::AsyncWriteExt,
    time::{Instant, timeout_at},
};

use super::{
    close::close,
    inbox::{Ending, Inbox},
};
use crate::{
    hub::Hub,
    session::{Frame, Identity, Peer, Session},
    stream::Stream,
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
pub async fn turn_away(mut stream: Box<dyn Stream>, refusal: Refusal) {
    let words = [Hello::CURRENT.frame(), Failure::from(refusal).last_words()];
    close(&mut stream, &words.concat()).await;
}

/// Tells a client why the two sides cannot talk.
pub async fn refuse_hello(mut stream: Box<dyn Stream>, reason: &str) {
    close(&mut stream, &Hello::refusing(reason).frame()).await;
}

/// `None` if the peer was refused, has gone, or took too long since it `opened` the connection.
pub async fn handshake(
    hub: &Hub,
    mut stream: Box<dyn Stream>,
    peer: Peer,
    opened: Instant,
) -> Option<(Session, Inbox)> {
    let deadline = opened + hub.policy().handshake_time;
    let mut inbox = Inbox::default();
    let failure = match timeout_at(deadline, log_in(hub, &mut inbox, &mut stream, peer)).await {
        Ok(Ok((identity, families))) => {
            return Some((Session::new(identity, families, stream), inbox));
        }
        Ok(Err(failure)) => failure,
        Err(_) => Code::Limit
            .because("the handshake took too long (--handshake-time)")
            .into(),
    };
    close(&mut stream, &failure.last_words()).await;
    None
}

async fn log_in(
    hub: &Hub,
    inbox: &mut Inbox,
    stream: &mut impl Stream,
    peer: Peer,
) -> Result<(Identity, Families), Failure> {
    let families = read_hello(inbox, stream).await?.families();

    let mut greeting = Hello::CURRENT.frame();
    if families != Families::NONE {
        greeting.extend_from_slice(&Frame::from(&AnyEvent::Families(Families::ALL)));
    }
    greeting.extend_from_slice(&Frame::from(&hub.greeting(peer)));
    let written = stream.write_all(&greeting).await;
    written.map_err(|_| Ending::Silent)?;
    stream.flush().await.map_err(|_| Ending::Silent)?;

    let admission = inbox.next(stream, Admission::decode).await?;
    let admission = admission.map_err(|malformed| Code::BadRequest.because(malformed))?;
    Ok((hub.authenticate(admission, peer).await?, families))
}

async fn read_hello(inbox: &mut Inbox, stream: &mut impl Stream) -> Result<Hello, Failure> {
    let Ok(Some(hello)) = inbox.next(stream, Hello::decode).await else {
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
