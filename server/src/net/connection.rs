//! One task for each connection. Each time it wakes, it handles the requests that have arrived, and then
//! writes all that is queued in one go.

use std::{
    convert::Infallible,
    future::poll_fn,
    pin::pin,
    rc::Rc,
    task::{Context, Poll, ready},
};

use parlor_protocol::{Code, Event, family::AnyRequest};
use tokio::time::{Instant, sleep};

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
    let Some((session, inbox)) = Box::pin(handshake(&hub, stream, peer, opened)).await else {
        return;
    };
    let session = hub.connect(session);

    // The reader goes first, so that the writer finds its replies. Only the reader ends, and only between
    // requests: one that is cancelled could be between a commit and the change that goes with it.
    let Err(ending) = {
        let mut reading = pin!(read(&hub, &session, inbox));
        poll_fn(|cx| {
            session.set_waker(cx.waker());
            let ended = reading.as_mut().poll(cx);
            if ended.is_pending() {
                write(&hub, &session, cx);
            }
            ended
        })
        .await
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

async fn read(hub: &Hub, session: &Rc<Session>, mut inbox: Inbox) -> Result<Infallible, Ending> {
    for id in Box::pin(hub.unfinished_matches(session)).await? {
        poll_fn(|_| poll_room(session)).await?;
        Box::pin(hub.resume(session, id)).await;
    }
    let mut rate = request_rate(hub, session.peer());
    loop {
        let request = poll_fn(|cx| {
            ready!(poll_room(session))?;
            inbox.poll_next(cx, session.reader(), AnyRequest::decode)
        });
        let request = request.await?;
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

fn write(hub: &Hub, session: &Session, cx: &mut Context<'_>) {
    while session.write(cx) && session.matches().next_behind().is_some() {
        hub.catch_up(session);
    }
}

/// Ready once the peer has read enough of what it was sent to be worth answering. The session wakes the task.
fn poll_room(session: &Session) -> Poll<Result<(), Ending>> {
    if session.is_closed() {
        Poll::Ready(Err(Ending::Silent))
    } else if session.is_backlogged() {
        Poll::Pending
    } else {
        Poll::Ready(Ok(()))
    }
}

fn request_rate(hub: &Hub, peer: Peer) -> Option<Rate> {
    match peer {
        Peer::Owner => None,
        Peer::Remote(_) | Peer::Tunnel => Rate::per_second(hub.policy().max_rate, Instant::now()),
    }
}
