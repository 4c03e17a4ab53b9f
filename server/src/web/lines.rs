//! A WebSocket that has logged in: its commands become requests, and its events lines of JSON.

use std::{
    cell::RefCell,
    collections::VecDeque,
    future::poll_fn,
    io,
    task::{Context, Poll, ready},
    time::Instant,
};

use futures_util::FutureExt;
use parlor_json::Conversation;
use parlor_protocol::{Code, Event, Request, wire::Delivery};
use tokio::{sync::oneshot, time::timeout};
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;

use super::socket::{Received, Socket};
use crate::{
    net::{Ending, Incoming, Inlet, LINGER},
    session::{Outlet, SharedEvent},
    worker,
};

pub const NOT_TEXT: &str = "a command is a text message";

/// A reply of this size is written on a worker's thread.
const LONG: usize = 1024;
/// So is a push of this size. A tournament holds such a one back from a player whose clock runs.
const LONG_PUSH: usize = 4096;
/// Sizes are counted as on the wire. A long line has about this many bytes for each that its event has there.
const JSON_FOR_A_BYTE: usize = 16;
/// So many bytes of a command cost 1 to read.
const COMMAND_BYTES: usize = 512;

/// An event stays typed until the socket has room for its line.
enum Outgoing {
    Event(Delivery, SharedEvent),
    /// The reply to a command that needs no hub. The conversation has it.
    Answer,
}

pub struct Lines(RefCell<Inner>);

struct Inner {
    socket: Socket,
    conversation: Conversation,
    /// Each with its size. The session bounds their sum.
    queue: VecDeque<(Outgoing, usize)>,
    queued_bytes: usize,
    /// A line that a worker is writing. It comes before the queue.
    deferred: Option<oneshot::Receiver<Option<String>>>,
    /// How the connection is closed.
    code: CloseCode,
}

impl Lines {
    pub fn new(socket: Socket, conversation: Conversation) -> Self {
        Self(RefCell::new(Inner {
            socket,
            conversation,
            queue: VecDeque::new(),
            queued_bytes: 0,
            deferred: None,
            code: CloseCode::Normal,
        }))
    }

    /// Ends the connection, after what is queued.
    pub async fn close(self) {
        let mut inner = self.0.into_inner();
        let _ = timeout(LINGER, poll_fn(|cx| inner.poll_flush(cx))).await;
        inner.socket.close(inner.code).await;
    }
}

impl Inner {
    fn enqueue(&mut self, outgoing: Outgoing, size: usize) {
        self.queue.push_back((outgoing, size));
        self.queued_bytes += size;
    }

    fn read(&mut self, received: Received) -> Incoming {
        let (request, length) = match received {
            Received::Text(line) => (self.conversation.read(&line), line.len()),
            Received::Binary(length) => {
                self.conversation.refuse(Code::BadRequest.because(NOT_TEXT));
                (None, length)
            }
            Received::Pong => (Some(Request::Pong), 0),
            Received::Ping => {
                let (request, cost) = (None, 1);
                return Incoming { request, cost };
            }
        };
        let work = request.as_ref().map(Request::cost).unwrap_or_else(|| {
            self.enqueue(Outgoing::Answer, length.max(LONG));
            self.conversation.cost_of_last()
        });
        let cost = work + (length / COMMAND_BYTES) as u32;
        Incoming { request, cost }
    }

    fn poll_flush(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        loop {
            if let Some(deferred) = &mut self.deferred {
                ready!(self.socket.poll_flush(cx))?;
                let line = ready!(deferred.poll_unpin(cx));
                self.deferred = None;
                if let Some(line) = line.map_err(io::Error::other)? {
                    self.socket.queue(line);
                }
            }
            ready!(self.socket.poll_feed(cx))?;
            let Some((outgoing, size)) = self.queue.pop_front() else {
                return self.socket.poll_flush(cx);
            };
            self.queued_bytes -= size;
            match outgoing {
                Outgoing::Event(delivery, event) => self.write_event(delivery, event, size),
                Outgoing::Answer => self.write_answer(),
            }
        }
    }

    fn write_event(&mut self, delivery: Delivery, event: SharedEvent, size: usize) {
        if let Event::Ping = *event {
            return self.socket.queue_ping();
        }
        if let (Delivery::Push, Event::Error(_)) = (delivery, &*event) {
            self.code = CloseCode::Policy;
        }
        if let Some(deferred) = self.conversation.defer(delivery, &event) {
            let write = move || deferred.line(&event, event.json());
            match delivery {
                Delivery::Reply if size >= LONG => self.deferred = Some(worker::run(write)),
                Delivery::Push if size >= LONG_PUSH => {
                    self.deferred = Some(worker::run_unasked(write));
                }
                Delivery::Reply | Delivery::Push => {
                    if let Some(line) = write() {
                        self.socket.queue(line);
                    }
                }
            }
            return;
        }
        let (conversation, now) = (&mut self.conversation, Instant::now());
        for line in conversation.write_shared(delivery, &event, event.json(), now) {
            self.socket.queue(line);
        }
    }

    fn write_answer(&mut self) {
        match self.conversation.next_ready() {
            Some(answer) if answer.is_costly() => {
                self.deferred = Some(worker::run(move || Some(answer.line())));
            }
            Some(answer) => self.socket.queue(answer.line()),
            None => {}
        }
    }
}

impl Outlet for Lines {
    fn queue(&self, delivery: Delivery, event: &SharedEvent) {
        let outgoing = Outgoing::Event(delivery, event.clone());
        self.0.borrow_mut().enqueue(outgoing, event.size());
    }

    fn unsent_bytes(&self) -> usize {
        let inner = self.0.borrow();
        inner.queued_bytes + inner.socket.unsent_bytes().div_ceil(JSON_FOR_A_BYTE)
    }

    fn poll_flush(&self, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.0.borrow_mut().poll_flush(cx)
    }
}

impl Inlet for &Lines {
    async fn next(&mut self) -> Result<Incoming, Ending> {
        let received = poll_fn(|cx| self.0.borrow_mut().socket.poll_receive(cx)).await?;
        Ok(self.0.borrow_mut().read(received))
    }
}
