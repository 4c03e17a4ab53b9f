//! One task for each connection. Each time it wakes, it handles the requests that have arrived, and then
//! writes all that is queued in one go.

use std::{
    cell::{Cell, RefCell},
    future::poll_fn,
    net::IpAddr,
    pin::{Pin, pin},
    rc::Rc,
    task::{Context, Poll},
    time::Duration,
};

use parlor_protocol::{Code, Request, wire};
use tokio::{
    io::AsyncWrite,
    time::{Instant, sleep},
};
use tokio_rustls::TlsAcceptor;

use super::{
    Stream, handshake,
    inbox::{Ended, Inbox},
};
use crate::{
    hub::{Hub, Session},
    rate::Rate,
};

struct Connection {
    hub: Rc<Hub>,
    session: Rc<Session>,
    stream: RefCell<Box<dyn Stream>>,
    /// The socket took less than it was offered, or TLS has bytes left to flush.
    blocked: Cell<bool>,
}

/// The futures that only some moments need are boxed, so that an idle connection's task stays small.
pub async fn serve(hub: Rc<Hub>, stream: Box<dyn Stream>, tls: Option<TlsAcceptor>, address: Option<IpAddr>) {
    let Some((stream, inbox, name)) = Box::pin(handshake::shake(&hub, stream, tls, address)).await else {
        return;
    };
    tracing::debug!(%name, "connected");
    let session = hub.connect(name, address);
    let connection = Connection { hub, session, stream: RefCell::new(stream), blocked: Cell::new(false) };
    let ended = connection.run(inbox).await;

    let Connection { hub, session, stream, .. } = connection;
    session.close(ended);
    hub.disconnect(&session);
    let words = std::mem::take(&mut *session.outbox());
    if !words.is_empty() {
        Box::pin(handshake::part(&mut *stream.into_inner(), &words)).await;
    }
    tracing::debug!("disconnected");
}

impl Connection {
    async fn run(&self, inbox: Inbox) -> Ended {
        let mut reading = pin!(self.read(inbox));
        poll_fn(|cx| {
            self.session.set_waker(None);
            if let Poll::Ready(Err(ended)) = reading.as_mut().poll(cx) {
                return Poll::Ready(ended);
            }
            let paused = self.session.is_backlogged();
            self.session.set_waker(Some(cx.waker().clone()));
            self.write(cx);
            if paused && !self.session.is_backlogged() {
                self.session.wake();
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
        let mut rate = limited.then(|| Rate::new(Duration::from_secs(1) / most, most, Instant::now()));
        loop {
            let frame = poll_fn(|cx| match self.poll_room()? {
                Poll::Ready(()) => inbox.poll_frame(cx, &mut **self.stream.borrow_mut()),
                Poll::Pending => Poll::Pending,
            });
            let request: Request =
                wire::decode(&frame.await?).map_err(|malformed| Code::BadRequest.because(malformed))?;
            let now = Instant::now();
            session.heard.set(now);
            if let Some(rate) = &mut rate {
                let wait = rate.wait(now);
                rate.count(now);
                if !wait.is_zero() {
                    Box::pin(sleep(wait)).await;
                }
            }
            Box::pin(hub.handle(session, request)).await;
            // A client with many requests in one packet must not keep the thread to itself.
            tokio::task::coop::consume_budget().await;
        }
    }

    fn write(&self, cx: &mut Context<'_>) {
        if self.poll_write(cx).map(|done| done.is_err()) == Poll::Ready(true) {
            *self.session.outbox() = Vec::new();
            self.session.close(None);
        }
    }

    fn poll_write(&self, cx: &mut Context<'_>) -> Poll<std::io::Result<()>> {
        let mut stream = self.stream.borrow_mut();
        loop {
            let mut outbox = self.session.outbox();
            if outbox.is_empty() && !self.blocked.get() {
                return Poll::Ready(Ok(()));
            }
            let was_blocked = self.blocked.replace(true);
            while !outbox.is_empty() {
                match std::task::ready!(Pin::new(&mut *stream).poll_write(cx, &outbox))? {
                    0 => return Poll::Ready(Err(std::io::ErrorKind::WriteZero.into())),
                    written => drop(outbox.drain(..written)),
                }
                if was_blocked {
                    // A full socket that takes more has a peer that reads, if too slowly to reach our pings.
                    self.session.heard.set(Instant::now());
                }
            }
            *outbox = Vec::new();
            drop(outbox);
            std::task::ready!(Pin::new(&mut *stream).poll_flush(cx))?;
            self.blocked.set(false);
            self.hub.catch_up(&self.session);
        }
    }
}
