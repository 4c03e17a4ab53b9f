//! A connection that has logged in, whether it speaks the wire or JSON. Each is one task on the hub's thread.

use std::{convert::Infallible, future::poll_fn, pin::pin, rc::Rc, time::Duration};

use parlor_protocol::{Event, Refusal, Request, wire::DEAD_AFTER};
use tokio::{
    select,
    task::yield_now,
    time::{Instant, timeout},
};

use super::budgets::REPLY_BYTES;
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

/// A message from a peer.
pub struct Incoming {
    /// `None` if it is not for the hub, and its answer is queued.
    pub request: Option<Request>,
    /// In the unit of [`Request::cost`].
    pub cost: u32,
}

/// Turns a socket's bytes into requests.
pub trait Inlet {
    async fn next(&mut self) -> Result<Incoming, Ending>;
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
        let (Incoming { request, cost }, arrived) = select! {
            biased;
            () = &mut closed => return Err(Ending::Silent),
            incoming = next(session, inlet) => incoming?,
        };
        session.note_heard();

        let cost = cost + request.as_ref().map_or(0, |it| hub.surcharge(session, it));
        let own_wait = rate.as_mut().map_or(Duration::ZERO, |it| it.book(arrived));
        let wait = own_wait.max(hub.budgets.borrow_mut().book(session, cost, arrived));
        if !wait.is_zero() {
            Box::pin(pause(session, wait)).await?;
        }
        match request {
            Some(request) => Box::pin(hub.handle(session, request, arrived)).await,
            None => session.flush(),
        }
        let length = (session.take_reply_size() / REPLY_BYTES) as u32;
        if length > 0 {
            hub.budgets
                .borrow_mut()
                .book(session, length, Instant::now());
        }
    }
}

/// The next message, and when it arrived.
async fn next(session: &Session, inlet: &mut impl Inlet) -> Result<(Incoming, Instant), Ending> {
    session.wait_for_room().await;
    let (mut arriving, mut has_waited) = (pin!(inlet.next()), false);
    let noting_waits = poll_fn(|cx| {
        let polled = arriving.as_mut().poll(cx);
        has_waited |= polled.is_pending();
        polled
    });
    let (incoming, arrived) = (noting_waits.await?, Instant::now());
    // A client with many requests in one packet must not keep the thread to itself.
    if !has_waited {
        yield_now().await;
    }
    Ok((incoming, arrived))
}

/// Its pongs are not read meanwhile, so the wait does not count as silence. It is still pinged, and so knows that the
/// server is alive.
async fn pause(session: &Session, mut wait: Duration) -> Result<(), Ending> {
    while !wait.is_zero() {
        let part = wait.min(DEAD_AFTER / 2);
        if timeout(part, session.closed()).await.is_ok() {
            return Err(Ending::Silent);
        }
        session.note_heard();
        wait -= part;
    }
    Ok(())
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
    hub.tell_waiting(session).await?;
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
