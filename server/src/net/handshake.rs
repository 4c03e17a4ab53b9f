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

/// Refuses a connection before anything else, in a way that a client with or without TLS can read.
pub async fn turn_away(mut stream: Box<dyn Stream>, refusal: Refusal) {
    let words = [
        Hello::CURRENT.frame(),
        Frame::from(&Event::Error(refusal)).to_vec(),
    ];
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
    let too_late = || Code::Limit.because("the handshake took too long (--handshake-time)");
    let families = match timeout_at(deadline, read_hello(&mut inbox, &mut stream)).await {
        Ok(Ok(hello)) => hello.families(),
        Ok(Err(reason)) => {
            refuse_hello(stream, &reason).await;
            return None;
        }
        Err(_) => {
            turn_away(stream, too_late()).await;
            return None;
        }
    };
    let login = log_in(hub, &mut inbox, &mut stream, peer, families);
    let login = timeout_at(deadline, login).await;
    let last_words = match login.unwrap_or_else(|_| Err(too_late().into())) {
        Ok(identity) => return Some((Session::new(identity, families, stream), inbox)),
        Err(Ending::Refused(refusal)) => Frame::from(&Event::Error(refusal)).to_vec(),
        Err(Ending::Silent) => Vec::new(),
    };
    close(&mut stream, &last_words).await;
    None
}

async fn log_in(
    hub: &Hub,
    inbox: &mut Inbox,
    stream: &mut impl Stream,
    peer: Peer,
    families: Families,
) -> Result<Identity, Ending> {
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
    Ok(hub.authenticate(admission, peer).await?)
}

/// The error says why the two sides cannot talk.
async fn read_hello(inbox: &mut Inbox, stream: &mut impl Stream) -> Result<Hello, String> {
    let Ok(Some(hello)) = inbox.next(stream, Hello::decode).await else {
        let reason = "this is a Parlor server, and that was no Parlor hello";
        return Err(reason.into());
    };
    let (ours, theirs) = (wire::VERSION, hello.version);
    if theirs != ours {
        let older = if theirs < ours { "client" } else { "server" };
        return Err(format!(
            "the server speaks protocol version {ours} and the client {theirs}; upgrade the {older}"
        ));
    }
    Ok(hello)
}
