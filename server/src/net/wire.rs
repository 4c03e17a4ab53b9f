//! A terminal's connection: requests and events in frames.

use std::{
    cell::{Cell, RefCell},
    future::poll_fn,
    io,
    pin::Pin,
    rc::Rc,
    task::{Context, Poll, ready},
};

use parlor_protocol::{
    Code, Request,
    wire::{self, Delivery},
};
use tokio::io::AsyncWrite;

use super::{
    close::close,
    connection::{Ending, Incoming, Inlet, converse},
    handshake::{PublicLinks, handshake},
    inbox::Inbox,
};
use crate::{
    hub::Hub,
    session::{Outlet, Peer, Session, SharedEvent},
    stream::Stream,
};

pub async fn serve_wire(hub: Rc<Hub>, stream: Box<dyn Stream>, peer: Peer, links: PublicLinks) {
    let Some((identity, stream, inbox)) = Box::pin(handshake(&hub, stream, peer, links)).await
    else {
        return;
    };
    let wire = Rc::new(Wire {
        stream: RefCell::new(stream),
        unsent: RefCell::default(),
        is_flushed: Cell::new(true),
    });
    let session = hub.connect(Session::new(identity, &wire));
    converse(&hub, session, Requests { wire: &wire, inbox }).await;

    let unsent = wire.unsent.take();
    if let Some(wire) = Rc::into_inner(wire).filter(|it| !it.is_flushed.get()) {
        Box::pin(close(&mut wire.stream.into_inner(), &unsent)).await;
    }
}

struct Wire {
    stream: RefCell<Box<dyn Stream>>,
    /// Holds no memory while it is empty.
    unsent: RefCell<Vec<u8>>,
    /// Nothing is unsent, and TLS holds nothing back.
    is_flushed: Cell<bool>,
}

impl Outlet for Wire {
    fn queue(&self, delivery: Delivery, event: &SharedEvent) {
        let mut unsent = self.unsent.borrow_mut();
        let start = unsent.len();
        unsent.extend_from_slice(event.frame());
        unsent[start + wire::PREFIX] = delivery as u8;
        self.is_flushed.set(false);
    }

    fn unsent_bytes(&self) -> usize {
        self.unsent.borrow().len()
    }

    fn poll_flush(&self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        let (mut stream, mut unsent) = (self.stream.borrow_mut(), self.unsent.borrow_mut());
        while !unsent.is_empty() {
            match ready!(Pin::new(&mut *stream).poll_write(cx, &unsent))? {
                0 => return Poll::Ready(Err(io::ErrorKind::WriteZero.into())),
                written => drop(unsent.drain(..written)),
            }
        }
        *unsent = Vec::new();
        ready!(Pin::new(&mut *stream).poll_flush(cx))?;
        self.is_flushed.set(true);
        Poll::Ready(Ok(()))
    }
}

struct Requests<'a> {
    wire: &'a Wire,
    inbox: Inbox,
}

impl Inlet for Requests<'_> {
    async fn next(&mut self) -> Result<Incoming, Ending> {
        let frame = poll_fn(|cx| {
            let stream = &mut *self.wire.stream.borrow_mut();
            self.inbox.poll_next(cx, stream, |body| wire::decode(body))
        });
        let request: Request = frame.await?.map_err(|why| Code::BadRequest.because(why))?;
        Ok(Incoming {
            cost: request.cost(),
            request: Some(request),
        })
    }
}
