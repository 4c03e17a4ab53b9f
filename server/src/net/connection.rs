//! One task for each connection. Each time it wakes, it handles the requests that have arrived, and then
//! writes all that is queued in one go.

use std::{convert::Infallible, future::pending, rc::Rc};

use parlor_protocol::{Code, Event, family::AnyRequest};
use tokio::{
    select,
    time::{Instant, sleep},
};

use super::{
    close::close,
    handshake::handshake,
    inbox::{Ending, Inbox},
};
use crate::{
    hub::Hub,
    rate::Rate,
    session::{Frame, Peer, Session},
    stream::Stream,
};

/// The futures that only some moments need are boxed, so that an idle connection's task stays small.
pub async fn serve(hub: Rc<Hub>, stream: Box<dyn Stream>, peer: Peer, opened: Instant) {
    let Some((session, mut inbox)) = Box::pin(handshake(&hub, stream, peer, opened)).await else {
        return;
    };
    let session = hub.connect(session);

    // The reader goes first, so that the writer finds its replies. Only the reader ends, and only between
    // requests: one that is cancelled could be between a commit and the change that goes with it.
    let Err(ending) = select! {
        biased;
        ended = read(&hub, &session, &mut inbox) => ended,
        never = write(&hub, &session) => match never {},
    };

    session.close(match ending {
        Ending::Silent => None,
        Ending::Refused(refusal) => Some(refusal),
    });
    hub.disconnect(&session);
    let (mut stream, unsent) = session.hang_up();
    if !unsent.is_empty() {
        Box::pin(close(&mut stream, &unsent)).await;
    }
}

async fn read(hub: &Hub, session: &Rc<Session>, inbox: &mut Inbox) -> Result<Infallible, Ending> {
    for id in Box::pin(hub.unfinished_matches(session)).await? {
        wait_for_room(session).await?;
        Box::pin(hub.resume(session, id)).await;
    }
    let mut rate = request_rate(hub, session.peer());
    loop {
        wait_for_room(session).await?;
        let request = select! {
            biased;
            () = session.wait_for_pause() => continue,
            request = inbox.next(session.reader(), AnyRequest::decode) => request?,
        };
        let request = request.map_err(|malformed| Code::BadRequest.because(malformed))?;
        session.note_heard();

        if let Some(rate) = &mut rate {
            let wait = rate.book(Instant::now());
            if !wait.is_zero() {
                Box::pin(sleep(wait)).await;
            }
        }
        match request {
            Some(request) => Box::pin(hub.handle(session, request)).await,
            None => {
                let message =
                    "unreadable message: this server does not know that request; upgrade it";
                let refusal = Event::Error(Code::BadRequest.because(message));
                session.reply(Frame::from(&refusal));
            }
        }
        // A client with many requests in one packet must not keep the thread to itself.
        tokio::task::coop::consume_budget().await;
    }
}

async fn write(hub: &Hub, session: &Session) -> Infallible {
    while session.write().await.is_ok() {
        hub.catch_up(session);
    }
    pending().await
}

/// Waits until the peer has read enough of what it was sent to be worth answering.
async fn wait_for_room(session: &Session) -> Result<(), Ending> {
    session.wait_for_room().await;
    if session.is_closed() {
        return Err(Ending::Silent);
    }
    Ok(())
}

fn request_rate(hub: &Hub, peer: Peer) -> Option<Rate> {
    match peer {
        Peer::Owner => None,
        Peer::Remote(_) | Peer::Tunnel => Rate::per_second(hub.policy().max_rate, Instant::now()),
    }
}
