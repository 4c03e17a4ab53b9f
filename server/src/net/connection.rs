//! A connection that has logged in, whether it speaks the wire or JSON. Each is one task on the hub's thread.

use std::{convert::Infallible, future::poll_fn, pin::pin, rc::Rc};

use parlor_protocol::{Event, Refusal, Request};
use tokio::{
    select,
    task::yield_now,
    time::{Instant, sleep},
};

use crate::{
    hub::Hub,
    rate::Rate,
    session::{Peer, Session},
};

/// Why a connection ends.
#[derive(Debug)]
pub enum Ending {
    /// The peer has gone, or has been told why already.
    Silent,
    Refused(Refusal),
}

impl From<Refusal> for Ending {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

/// Turns a socket's bytes into requests.
pub trait Inlet {
    /// `None` for a message that is not for the hub, and whose answer is queued.
    async fn next(&mut self) -> Result<Option<Request>, Ending>;
}

/// Serves a session until it ends. Its last words are then queued, and left for the caller to write.
pub async fn converse(hub: &Hub, session: Rc<Session>, mut inlet: impl Inlet) {
    // Only the reader ends, and only between requests: one that is cancelled could be between a commit and the
    // change that goes with it.
    let Err(ending) = select! {
        biased;
        ending = read(hub, &session, &mut inlet) => ending,
        never = write(hub, &session) => match never {},
    };
    session.close(match ending {
        Ending::Silent => None,
        Ending::Refused(refusal) => Some(refusal),
    });
    hub.disconnect(&session);
}

/// The futures that only some moments need are boxed, so that an idle connection's task stays small.
async fn read(
    hub: &Hub,
    session: &Rc<Session>,
    inlet: &mut impl Inlet,
) -> Result<Infallible, Ending> {
    Box::pin(resume(hub, session)).await?;
    let mut rate = request_rate(hub, session.peer());
    let mut closed = pin!(session.closed());
    loop {
        let request = select! {
            biased;
            () = &mut closed => return Err(Ending::Silent),
            request = next(session, inlet) => request?,
        };
        session.note_heard();

        let arrived = Instant::now();
        let wait = rate.as_mut().map(|rate| rate.book(arrived));
        if let Some(wait) = wait.filter(|wait| !wait.is_zero()) {
            Box::pin(sleep(wait)).await;
        }
        match request {
            Some(request) => Box::pin(hub.handle(session, request, arrived)).await,
            None => session.flush(),
        }
    }
}

async fn next(session: &Session, inlet: &mut impl Inlet) -> Result<Option<Request>, Ending> {
    session.wait_for_room().await;
    let (mut arriving, mut polls) = (pin!(inlet.next()), 0_u64);
    let counting = poll_fn(|cx| {
        polls += 1;
        arriving.as_mut().poll(cx)
    });
    let request = counting.await;
    // It was there already. A client with many requests in one packet must not keep the thread to itself.
    if polls == 1 {
        yield_now().await;
    }
    request
}

/// Puts a new connection back into its person's unfinished matches.
async fn resume(hub: &Hub, session: &Rc<Session>) -> Result<(), Ending> {
    for id in hub.unfinished_matches(session).await? {
        session.wait_for_room().await;
        if session.is_closed() {
            return Err(Ending::Silent);
        }
        hub.resume(session, id).await;
    }
    session.push(Event::Ready);
    Ok(())
}

/// Writes what the socket did not take at once, and then what a slow spectator has missed.
async fn write(hub: &Hub, session: &Session) -> Infallible {
    loop {
        session.drain().await;
        while session.can_catch_up() {
            hub.catch_up(session);
        }
    }
}

fn request_rate(hub: &Hub, peer: Peer) -> Option<Rate> {
    match peer {
        Peer::Owner => None,
        Peer::Remote(_) | Peer::Tunnel => Rate::per_second(hub.policy().max_rate, Instant::now()),
    }
}
