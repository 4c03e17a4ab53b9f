//! One connection that speaks the wire protocol.

use std::{
    future::poll_fn,
    io,
    pin::Pin,
    task::{Context, Poll, ready},
};

use futures_util::{Sink, StreamExt};
use parlor_protocol::{
    Event, Invitation, LobbyEvent, Login, MatchState, Name, Request, ServerId, Turn,
    wire::{self, DEAD_AFTER, Delivery, Hello},
};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    time::{Instant, Sleep, sleep},
};
use tokio_util::{
    bytes::{Bytes, BytesMut},
    codec::{Framed, LengthDelimitedCodec},
};

use super::error::NetError;

/// Whatever carries bytes both ways.
pub trait Stream: AsyncRead + AsyncWrite + Unpin {}

impl<S: AsyncRead + AsyncWrite + Unpin> Stream for S {}

/// A connection whose server has said hello, and waits for a login.
pub struct Greeted {
    frames: Frames,
    pub server: ServerId,
    pub wants_password: bool,
    pub public_url: Option<Invitation>,
}

/// Sending only queues; the bytes go out while [`next`](Self::next) is awaited, so neither side's full buffer
/// can stop the other from reading.
pub struct Connection {
    frames: Frames,
    /// The name as the server spells it.
    pub name: Name,
}

struct Frames {
    framed: Framed<Box<dyn Stream>, LengthDelimitedCodec>,
    heard: Instant,
    /// `None` for a server in this process, which sends no pings.
    watchdog: Option<Pin<Box<Sleep>>>,
}

impl Frames {
    fn queue(&mut self, bytes: &[u8]) {
        self.framed.write_buffer_mut().extend_from_slice(bytes);
    }

    fn send(&mut self, message: &impl serde::Serialize) {
        self.queue(&wire::frame(message));
    }

    fn poll_frame(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<BytesMut>> {
        // If writing fails, reading soon does too, and may first bring the server's reason.
        let _ = Sink::<Bytes>::poll_flush(Pin::new(&mut self.framed), cx);
        if let Poll::Ready(frame) = self.framed.poll_next_unpin(cx) {
            self.heard = Instant::now();
            return Poll::Ready(frame.unwrap_or_else(|| Err(io::ErrorKind::UnexpectedEof.into())));
        }
        let Some(watchdog) = &mut self.watchdog else {
            return Poll::Pending;
        };
        while Instant::now() < self.heard + DEAD_AFTER {
            ready!(watchdog.as_mut().poll(cx));
            watchdog.as_mut().reset(self.heard + DEAD_AFTER);
        }
        Poll::Ready(Err(io::Error::other(format!(
            "it has been silent for {} s",
            DEAD_AFTER.as_secs()
        ))))
    }

    async fn event(&mut self) -> Result<(Delivery, Event), NetError> {
        loop {
            let frame = poll_fn(|cx| self.poll_frame(cx)).await?;
            let decoded = wire::decode_event(&frame).map_err(|malformed| {
                NetError::Incompatible(format!("the server sent an {malformed}"))
            })?;
            match decoded {
                (Delivery::Push, Event::Ping) => self.send(&Request::Pong),
                (Delivery::Push, Event::Error(refusal)) => return Err(refusal.into()),
                delivered => return Ok(delivered),
            }
        }
    }
}

/// Reads the server's first frame.
pub(super) fn check_hello(frame: &[u8]) -> Result<(), NetError> {
    let hello = Hello::decode(frame).ok_or(NetError::NotParlor)?;
    let (ours, theirs) = (wire::VERSION, hello.version);
    if theirs != ours {
        let older = if theirs < ours { "server" } else { "client" };
        let versions = || {
            format!("the server speaks protocol version {theirs} and the client {ours}; upgrade the {older}").into()
        };
        let reason = hello.refusal.unwrap_or_else(versions);
        return Err(NetError::OtherVersion { reason, page: None });
    }
    match hello.refusal {
        Some(reason) => Err(NetError::Incompatible(reason.to_string())),
        None => Ok(()),
    }
}

impl Greeted {
    /// `remote` says whether silence means that the server is dead.
    pub async fn over(stream: Box<dyn Stream>, remote: bool) -> Result<Self, NetError> {
        Self::after(&Hello::CURRENT.frame(), stream, remote).await
    }

    /// For a remote server that has been sent our hello already.
    pub(super) async fn after_hello(stream: Box<dyn Stream>) -> Result<Self, NetError> {
        Self::after(&[], stream, true).await
    }

    async fn after(hello: &[u8], stream: Box<dyn Stream>, remote: bool) -> Result<Self, NetError> {
        let mut frames = Frames {
            framed: Framed::new(stream, wire::codec(wire::MAX_EVENT)),
            heard: Instant::now(),
            watchdog: remote.then(|| Box::pin(sleep(DEAD_AFTER))),
        };
        frames.queue(hello);
        match poll_fn(|cx| frames.poll_frame(cx)).await {
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                return Err(NetError::NotParlor);
            }
            frame => check_hello(&frame?)?,
        }
        let (
            _,
            Event::Greeting {
                server,
                password,
                public_url,
            },
        ) = frames.event().await?
        else {
            return Err(NetError::NotParlor);
        };
        Ok(Self {
            frames,
            server,
            wants_password: password,
            public_url: public_url.and_then(|url| url.as_str().parse().ok()),
        })
    }

    /// For a login whose answer is the turns that wait, and then the end.
    pub async fn glance(mut self, login: &Login) -> Result<Vec<Turn>, NetError> {
        self.frames.send(login);
        let (_, Event::Lobby(LobbyEvent::Turns(turns))) = self.frames.event().await? else {
            return Err(NetError::NotParlor);
        };
        Ok(turns)
    }

    pub async fn log_in(self, login: &Login) -> Result<Connection, NetError> {
        let mut frames = self.frames;
        frames.send(login);
        let (_, Event::Welcome(name)) = frames.event().await? else {
            return Err(NetError::NotParlor);
        };
        Ok(Connection { frames, name })
    }
}

impl Connection {
    pub fn send(&mut self, request: &Request) {
        self.frames.send(request);
    }

    /// The next reply or push. Pings are answered here. It can be cancelled without losing anything.
    pub async fn next(&mut self) -> Result<(Delivery, Event), NetError> {
        self.frames.event().await
    }

    /// Reads a new connection's first pushes, and returns the games that ended while we were away. They are told only once.
    pub async fn missed(&mut self) -> Result<Vec<MatchState>, NetError> {
        let mut ended = Vec::new();
        loop {
            let (_, event) = self.next().await?;
            if let Event::Lobby(LobbyEvent::Ended(state)) = event {
                ended.push(*state);
            } else if event == Event::Ready {
                return Ok(ended);
            }
        }
    }

    /// Sends a request and waits for its reply, dropping the pushes before it. A refusal is an error.
    pub async fn ask(&mut self, request: &Request) -> Result<Event, NetError> {
        self.send(request);
        loop {
            match self.next().await? {
                (Delivery::Push, _) => {}
                (Delivery::Reply, Event::Error(refusal)) => return Err(NetError::Refused(refusal)),
                (Delivery::Reply, event) => return Ok(event),
            }
        }
    }
}
