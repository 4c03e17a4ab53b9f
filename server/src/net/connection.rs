//! One task for each connection. Each time it wakes, it handles the requests that have arrived, and then
//! writes all that is queued in one go.

use std::{
    future::poll_fn,
    net::IpAddr,
    pin::pin,
    rc::Rc,
    task::{Context, Poll},
    time::Duration,
};

use parlor_protocol::{Code, Request, wire};
use tokio::time::{Instant, sleep};
use tokio_rustls::TlsAcceptor;

use super::{
    Line, Stream, handshake,
    inbox::{Ended, Inbox},
};
use crate::{
    hub::{Hub, Session},
    rate::Rate,
};

struct Connection {
    hub: Rc<Hub>,
    session: Rc<Session>,
}

/// The futures that only some moments need are boxed, so that an idle connection's task stays small.
pub async fn serve(
    hub: Rc<Hub>,
    stream: Box<dyn Stream>,
    tls: Option<TlsAcceptor>,
    address: Option<IpAddr>,
) {
    let Some((stream, inbox, name)) = Box::pin(handshake::shake(&hub, stream, tls, address)).await
    else {
        return;
    };
    tracing::debug!(%name, "connected");
    let connection = Connection {
        session: hub.connect(name, address, Line::new(stream)),
        hub,
    };
    let ended = connection.run(inbox).await;

    let Connection { hub, session } = connection;
    session.close(ended);
    hub.disconnect(&session);
    let (mut stream, words) = session.line.hang_up();
    if !words.is_empty() {
        Box::pin(handshake::part(&mut *stream, &words)).await;
    }
    tracing::debug!("disconnected");
}

impl Connection {
    async fn run(&self, inbox: Inbox) -> Ended {
        let mut reading = pin!(self.read(inbox));
        poll_fn(|cx| {
            self.session.line.set_waker(None);
            if let Poll::Ready(Err(ended)) = reading.as_mut().poll(cx) {
                return Poll::Ready(ended);
            }
            let paused = self.session.is_backlogged();
            self.session.line.set_waker(Some(cx.waker().clone()));
            self.write(cx);
            if paused && !self.session.is_backlogged() {
                self.session.line.wake();
            }
            Poll::Pending
        })
        .await
    }

    /// Waits until the peer has read enough of what it was sent to be worth answering.
    fn poll_room(&self) -> Poll<Result<(), Ended>> {
        match (self.session.is_closed(), self.session.is_backlogged()) {
            (true, _) => Poll::Ready(Err(None)),
            (false, true) => Poll::Pending,
            (false, false) => Poll::Ready(Ok(())),
        }
    }

    /// It stops only between requests, never in the middle of one.
    async fn read(&self, mut inbox: Inbox) -> Result<std::convert::Infallible, Ended> {
        let Self { hub, session, .. } = self;
        for id in Box::pin(hub.unfinished(session)).await? {
            poll_fn(|_| self.poll_room()).await?;
            Box::pin(hub.resume(session, id)).await;
        }
        let most = hub.policy.max_rate;
        let limited = most > 0 && session.address.is_some();
        let mut rate =
            limited.then(|| Rate::new(Duration::from_secs(1) / most, most, Instant::now()));
        loop {
            let frame = poll_fn(|cx| match self.poll_room()? {
                Poll::Ready(()) => inbox.poll_frame(cx, &mut **session.line.stream(), |frame| {
                    wire::decode(frame)
                }),
                Poll::Pending => Poll::Pending,
            });
            let request: Request = frame
                .await?
                .map_err(|malformed| Code::BadRequest.because(malformed))?;
            let mut now = Instant::now();
            session.line.heard.set(now);
            if let Some(rate) = &mut rate {
                let wait = rate.wait(now);
                rate.count(now);
                if !wait.is_zero() {
                    Box::pin(sleep(wait)).await;
                    now += wait;
                }
            }
            Box::pin(hub.handle(session, request, now.into_std())).await;
            // A client with many requests in one packet must not keep the thread to itself.
            tokio::task::coop::consume_budget().await;
        }
    }

    fn write(&self, cx: &mut Context<'_>) {
        let Self { hub, session } = self;
        loop {
            match session.line.poll_flush(cx) {
                Poll::Ready(Ok(())) if hub.catch_up(session) => {}
                Poll::Ready(Err(_)) => {
                    session.line.unsent().clear();
                    return session.close(None);
                }
                _ => return,
            }
        }
    }
}
