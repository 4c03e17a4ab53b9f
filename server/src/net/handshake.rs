//! From a new stream to a proven name: the hello, the greeting and the login.

use parlor_protocol::{
    Code, Credentials, Event, Login, Refusal, Text,
    wire::{self, Delivery, Hello},
};
use tokio::{
    io::AsyncWriteExt,
    time::{Instant, timeout_at},
};

use super::{close::close, connection::Ending, inbox::Inbox};
use crate::{
    hub::Hub,
    session::{Identity, Peer},
    stream::Stream,
};

/// The links that a terminal is told before it logs in.
#[derive(Default)]
pub struct PublicLinks {
    /// For a terminal of another version.
    pub page: Option<String>,
    pub public_url: Option<Text>,
}

/// Refuses a connection before anything else, in a way that a client with or without TLS can read.
pub async fn turn_away(mut stream: Box<dyn Stream>, refusal: Refusal) {
    let mut words = Hello::CURRENT.frame();
    wire::put_event(&mut words, Delivery::Push, &Event::Error(refusal));
    close(&mut stream, &words).await;
}

/// Tells a client why the two sides cannot talk.
pub async fn refuse_hello(mut stream: Box<dyn Stream>, reason: &str) {
    close(&mut stream, &Hello::refusing(reason).frame()).await;
}

/// What a login that has worked comes to.
enum Arrival {
    Stays(Identity),
    /// It only wanted this answer.
    Leaves(Box<Event>),
}

/// `None` if the peer was refused, has gone, took too long, or only came for a glance or to add its device.
pub async fn handshake(
    hub: &Hub,
    mut stream: Box<dyn Stream>,
    peer: Peer,
    links: PublicLinks,
) -> Option<(Identity, Box<dyn Stream>, Inbox)> {
    let deadline = Instant::now() + hub.policy().handshake_time;
    let mut inbox = Inbox::default();
    let too_late = || Code::Limit.because("the handshake took too long (--handshake-time)");
    let Ok(hello) = timeout_at(deadline, inbox.next(&mut stream, Hello::decode)).await else {
        turn_away(stream, too_late()).await;
        return None;
    };
    if let Err(reason) = check_hello(hello.ok().flatten(), links.page) {
        refuse_hello(stream, &reason).await;
        return None;
    }
    let login = log_in(hub, &mut inbox, &mut stream, peer, links.public_url);
    let login = timeout_at(deadline, login).await;
    let last_words = match login.unwrap_or_else(|_| Err(too_late().into())) {
        Ok(Arrival::Stays(identity)) => return Some((identity, stream, inbox)),
        Ok(Arrival::Leaves(answer)) => wire::frame(&(Delivery::Push, answer)),
        Err(Ending::Refused(refusal)) => wire::frame(&(Delivery::Push, Event::Error(refusal))),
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
    public_url: Option<Text>,
) -> Result<Arrival, Ending> {
    let mut greeting = Hello::CURRENT.frame();
    wire::put_event(
        &mut greeting,
        Delivery::Push,
        &hub.greeting(peer, public_url),
    );
    let written = stream.write_all(&greeting).await;
    written.map_err(|_| Ending::Silent)?;
    stream.flush().await.map_err(|_| Ending::Silent)?;

    let login = inbox
        .next(stream, |body| wire::decode::<Login>(body))
        .await?;
    let login = login.map_err(|malformed| Code::BadRequest.because(malformed))?;
    let identity = hub.authenticate(login.clone(), peer).await?;
    Ok(match login.credentials {
        Credentials::Name { .. } | Credentials::Guest => Arrival::Stays(identity),
        Credentials::Glance { .. } => Arrival::Leaves(hub.turns(&identity.name).await?.into()),
        // What is told only once must wait for the connection that the user then makes.
        Credentials::Code { .. } => Arrival::Leaves(Event::Welcome(identity.name).into()),
    })
}

/// The error says why the two sides cannot talk.
fn check_hello(hello: Option<Hello>, page: Option<String>) -> Result<(), String> {
    let hello = hello.ok_or("this is a Parlor server, and that was no Parlor hello")?;
    let (ours, theirs) = (wire::VERSION, hello.version);
    if theirs == ours {
        return Ok(());
    }
    let release = env!("CARGO_PKG_VERSION");
    let older = if theirs < ours { "client" } else { "server" };
    let in_a_browser = page.map(|link| format!(", or play in a browser at {link}"));
    Err(format!(
        "the server (Parlor {release}) speaks protocol version {ours} and the client version {theirs}; \
         upgrade the {older}{}",
        in_a_browser.unwrap_or_default()
    ))
}
