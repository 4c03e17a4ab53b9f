//! One connection that speaks the wire protocol.

use std::{
    collections::VecDeque,
    future::poll_fn,
    io,
    pin::Pin,
    task::{Context, Poll, ready},
};

use futures_util::{Sink, StreamExt};
use parlor_protocol::{
    Code, Event, Login, Name, Refusal, Request, ServerId,
    family::{AnyEvent, AnyRequest, Families, Family, devices::Admission},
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

pub(super) const NOT_PARLOR: &str =
    "what answers there is not a Parlor server; check the address and the port";

/// Whatever carries bytes both ways.
pub trait Stream: AsyncRead + AsyncWrite + Unpin {}

impl<S: AsyncRead + AsyncWrite + Unpin> Stream for S {}

/// A connection whose server has said hello, and waits for a login.
pub struct Greeted {
    frames: Frames,
    families: Families,
    pub server: ServerId,
    pub wants_password: bool,
}

/// Sending only queues; the bytes go out while [`next`](Self::next) is awaited, so neither side's full buffer
/// can stop the other from reading.
pub struct Connection {
    frames: Frames,
    families: Families,
    /// One for each request that has had no reply, oldest first.
    replies: VecDeque<Reply>,
    /// The name as the server spells it.
    pub name: Name,
}

/// Where a request's reply comes from.
enum Reply {
    Server,
    /// The request was not sent, since the server does not speak its family.
    Local(Refusal),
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

    /// An event of a later release is skipped, but as a reply it still counts.
    async fn event(&mut self) -> Result<(Delivery, AnyEvent), NetError> {
        loop {
            let frame = poll_fn(|cx| self.poll_frame(cx)).await?;
            let decoded = AnyEvent::decode(&frame).map_err(|malformed| {
                NetError::Incompatible(format!("the server sent an {malformed}"))
            })?;
            match decoded {
                (Delivery::Push, Some(AnyEvent::Core(Event::Ping))) => self.send(&Request::Pong),
                (Delivery::Push, Some(AnyEvent::Core(Event::Error(refusal)))) => {
                    return Err(NetError::Refused(refusal));
                }
                (delivery, Some(event)) => return Ok((delivery, event)),
                (Delivery::Push, None) => {}
                (Delivery::Reply, None) => return Ok((Delivery::Reply, Event::Done.into())),
            }
        }
    }
}

fn not_parlor() -> NetError {
    NetError::Incompatible(NOT_PARLOR.into())
}

/// Reads the server's first frame.
pub(super) fn check_hello(frame: &[u8]) -> Result<(), NetError> {
    let hello = Hello::decode(frame).ok_or_else(not_parlor)?;
    match hello.refusal {
        Some(reason) => Err(NetError::Incompatible(reason.to_string())),
        None => Ok(()),
    }
}

impl Greeted {
    /// `remote` says whether silence means that the server is dead.
    pub async fn over(stream: Box<dyn Stream>, remote: bool) -> Result<Self, NetError> {
        let mut frames = Frames {
            framed: Framed::new(stream, wire::codec(wire::MAX_EVENT)),
            heard: Instant::now(),
            watchdog: remote.then(|| Box::pin(sleep(DEAD_AFTER))),
        };
        frames.queue(&Hello::speaking(Families::ALL).frame());
        match poll_fn(|cx| frames.poll_frame(cx)).await {
            Err(error) if error.kind() == io::ErrorKind::InvalidData => return Err(not_parlor()),
            frame => check_hello(&frame?)?,
        }
        let mut families = Families::NONE;
        let (_, mut event) = frames.event().await?;
        if let AnyEvent::Families(spoken) = event {
            families = spoken;
            (_, event) = frames.event().await?;
        }
        let AnyEvent::Core(Event::Greeting { server, password }) = event else {
            return Err(not_parlor());
        };
        Ok(Self {
            frames,
            families,
            server,
            wants_password: password,
        })
    }

    pub async fn log_in(self, login: &Login) -> Result<Connection, NetError> {
        self.enter(&Admission::Login(login.clone())).await
    }

    /// By any of the ways in.
    pub(crate) async fn enter(mut self, admission: &Admission) -> Result<Connection, NetError> {
        if !matches!(admission, Admission::Login(_)) && !self.families.contains(Family::Devices) {
            let why = "this server is too old for codes; use parlor identity export and import";
            return Err(NetError::Incompatible(why.into()));
        }
        self.frames.queue(&admission.frame());
        let (_, AnyEvent::Core(Event::Welcome(name))) = self.frames.event().await? else {
            return Err(not_parlor());
        };
        Ok(Connection {
            frames: self.frames,
            families: self.families,
            replies: VecDeque::new(),
            name,
        })
    }
}

impl Connection {
    pub fn send(&mut self, request: &Request) {
        if *request != Request::Pong {
            self.replies.push_back(Reply::Server);
        }
        self.frames.send(request);
    }

    /// A request of a family that the server does not speak is not sent, and gets a refusal in its turn.
    pub(crate) fn send_any(&mut self, request: &AnyRequest) {
        if let AnyRequest::Core(request) = request {
            return self.send(request);
        }
        let family = request.family();
        if let Some(family) = family.filter(|&family| !self.families.contains(family)) {
            let refusal = Code::NotAllowed.because(format!(
                "this server is too old for that (it lacks \"{}\"); its host must upgrade Parlor",
                family.as_str()
            ));
            self.replies.push_back(Reply::Local(refusal));
        } else {
            self.replies.push_back(Reply::Server);
            self.frames.send(request);
        }
    }

    /// The next reply or push. Pings are answered here. It can be cancelled without losing anything.
    pub async fn next(&mut self) -> Result<(Delivery, Event), NetError> {
        loop {
            match self.next_any().await? {
                (delivery, AnyEvent::Core(event)) => return Ok((delivery, event)),
                (Delivery::Reply, _) => return Ok((Delivery::Reply, Event::Done)),
                (Delivery::Push, _) => {}
            }
        }
    }

    /// The same, with the events of every family.
    pub(crate) async fn next_any(&mut self) -> Result<(Delivery, AnyEvent), NetError> {
        let (delivery, event) = match self.replies.front() {
            Some(Reply::Local(refusal)) => (Delivery::Reply, Event::Error(refusal.clone()).into()),
            Some(Reply::Server) | None => self.frames.event().await?,
        };
        if delivery == Delivery::Reply {
            self.replies.pop_front();
        }
        Ok((delivery, event))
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
