//! A connection that comes back by itself, and takes up all that it was doing.

use std::{collections::VecDeque, time::Duration};

use futures_util::{FutureExt, future::LocalBoxFuture};
use parlor_protocol::{
    Code, Event, Name, Request,
    family::{AnyEvent, AnyRequest},
    wire::Delivery,
};
use tokio::time::sleep;

use super::{
    connection::Connection,
    error::NetError,
    incoming::{AnyIncoming, Incoming},
    resume::{Subscriptions, is_repeatable},
    seek::Seek,
};

const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(4);

type Attempt = LocalBoxFuture<'static, Result<Connection, NetError>>;

#[derive(Clone, Copy, PartialEq)]
enum Sent {
    No,
    Once,
    /// It was in flight when a connection went down, so it may have been carried out already.
    Again,
    /// The same, but it must not be sent twice. It is refused in its turn.
    Lost,
    /// By the link itself, to take up where it was. The reply is handed on as a push.
    Resuming,
    /// By the link itself, for the round trip. The reply is dropped.
    Probe,
}

struct Unanswered {
    request: AnyRequest,
    sent: Sent,
}

enum State {
    Up(Box<Connection>),
    Down { attempt: Attempt, pause: Duration },
}

pub struct Link {
    pub name: Name,
    state: State,
    dial: Box<dyn Fn() -> Attempt>,
    unanswered: VecDeque<Unanswered>,
    ready: VecDeque<AnyIncoming>,
    subscriptions: Subscriptions,
    seek: Seek,
    /// The wait for a quick match went down with a connection, and has not been started again.
    seek_is_lost: bool,
}

impl Link {
    pub fn new<F>(connection: Connection, dial: impl Fn() -> F + 'static) -> Self
    where
        F: Future<Output = Result<Connection, NetError>> + 'static,
    {
        Self {
            name: connection.name.clone(),
            state: State::Up(connection.into()),
            dial: Box::new(move || dial().boxed_local()),
            unanswered: VecDeque::new(),
            ready: VecDeque::new(),
            subscriptions: Subscriptions::default(),
            seek: Seek::default(),
            seek_is_lost: false,
        }
    }

    /// Every request gets its [`Incoming::Reply`], in order, whatever happens to the connection in between.
    pub fn send(&mut self, request: Request) {
        self.send_any(request.into());
    }

    /// The same, for a request of any family.
    pub(crate) fn send_any(&mut self, request: AnyRequest) {
        let sent = match &mut self.state {
            State::Up(connection) => {
                connection.send_any(&request);
                Sent::Once
            }
            State::Down { .. } => Sent::No,
        };
        self.unanswered.push_back(Unanswered { request, sent });
    }

    /// It fails only for a reason that waiting will not cure, and can be cancelled without losing anything.
    pub async fn next(&mut self) -> Result<Incoming, NetError> {
        loop {
            if let Some(incoming) = self.next_any().await?.into_core() {
                return Ok(incoming);
            }
        }
    }

    /// The same, with the events of every family.
    pub(crate) async fn next_any(&mut self) -> Result<AnyIncoming, NetError> {
        loop {
            if let Some(incoming) = self.ready.pop_front() {
                return Ok(incoming);
            }
            match &mut self.state {
                State::Up(connection) => match connection.next_any().await {
                    Ok((delivery, event)) => self.receive(delivery, event),
                    Err(error) if error.may_pass() => self.go_down(error),
                    Err(error) => return Err(error),
                },
                State::Down { attempt, pause } => {
                    let longer = LONGEST_PAUSE.min(*pause * 2);
                    let outcome = attempt.await;
                    self.retry(longer);
                    match outcome {
                        Ok(connection) => self.come_up(connection),
                        Err(error) if error.may_pass() => {}
                        Err(error) => return Err(error),
                    }
                }
            }
        }
    }

    fn retry(&mut self, pause: Duration) {
        // Each name waits a little differently, so that a restarted server is not hit by everyone at once.
        let name = self.name.as_str().bytes();
        let spread = name.fold(0u8, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte));
        let wait = sleep(pause + pause * spread.into() / 1024);
        let dial = (self.dial)();
        let attempt = wait.then(|()| dial).boxed_local();
        self.state = State::Down { attempt, pause };
    }

    fn go_down(&mut self, error: NetError) {
        self.retry(FIRST_PAUSE);
        self.seek_is_lost = true;
        self.ready.push_back(AnyIncoming::Down(error));
        for Unanswered { request, sent } in std::mem::take(&mut self.unanswered) {
            match sent {
                Sent::Resuming | Sent::Probe => {}
                Sent::Lost => self.unanswered.push_back(Unanswered { request, sent }),
                Sent::No | Sent::Once | Sent::Again => {
                    let sent = if is_repeatable(&request) {
                        Sent::Again
                    } else {
                        Sent::Lost
                    };
                    self.unanswered.push_back(Unanswered { request, sent });
                }
            }
        }
        self.refuse_lost();
    }

    fn refuse_lost(&mut self) {
        while self
            .unanswered
            .front()
            .is_some_and(|it| it.sent == Sent::Lost)
            && let Some(Unanswered { request, .. }) = self.unanswered.pop_front()
        {
            let why = "the connection dropped before the answer came; look, and try again";
            self.refuse(request, why);
        }
    }

    fn come_up(&mut self, connection: Connection) {
        self.state = State::Up(connection.into());
        let waiting = std::mem::take(&mut self.unanswered);
        if self.seek.terms().is_some() {
            // A game that began meanwhile is pushed before the first reply, so the wait is resumed only after one.
            self.send_as(Sent::Probe, Request::Seek(None).into());
        }
        let requests: Vec<_> = self.subscriptions.requests().collect();
        for request in requests {
            self.send_as(Sent::Resuming, request.into());
        }
        for Unanswered { request, sent } in waiting {
            let sent = if sent == Sent::No { Sent::Once } else { sent };
            self.send_as(sent, request);
        }
        self.ready.push_back(AnyIncoming::Up);
    }

    fn send_as(&mut self, sent: Sent, request: AnyRequest) {
        if let State::Up(connection) = &mut self.state {
            if sent != Sent::Lost {
                connection.send_any(&request);
            }
            self.unanswered.push_back(Unanswered { request, sent });
        }
    }

    /// Answers a request in the server's place.
    fn refuse(&mut self, request: AnyRequest, why: &str) {
        let event = Event::Error(Code::Stale.because(why)).into();
        self.observe(Some(&request), &event);
        self.ready.push_back(AnyIncoming::Reply(request, event));
    }

    fn receive(&mut self, delivery: Delivery, event: AnyEvent) {
        let answered = match delivery {
            Delivery::Push => None,
            Delivery::Reply => self.unanswered.pop_front(),
        };
        let Some(Unanswered { request, sent }) = answered else {
            self.observe(None, &event);
            return self.ready.push_back(AnyIncoming::Push(event));
        };
        if sent != Sent::Probe {
            self.observe(Some(&request), &event);
            self.ready.push_back(hand_on(request, sent, event));
        }
        self.refuse_lost();
        if self.seek_is_lost && self.unanswered.is_empty() {
            self.resume_seek();
        }
    }

    fn observe(&mut self, request: Option<&AnyRequest>, event: &AnyEvent) {
        let AnyEvent::Core(event) = event else { return };
        if let (Some(AnyRequest::Tournaments(_)), Event::Tournament(answer)) = (request, event) {
            self.subscriptions.follow(answer.info.id);
        }
        let request = if let Some(AnyRequest::Core(request)) = request {
            Some(request)
        } else {
            None
        };
        self.subscriptions.observe(request, event);
        self.seek.observe(&self.name, request, event);
        if let (Some(Request::Seek(_)), Event::Done) = (request, event) {
            self.seek_is_lost = false;
        }
    }

    fn resume_seek(&mut self) {
        self.seek_is_lost = false;
        let Some(terms) = self.seek.terms() else {
            return;
        };
        let request = Request::Seek(Some(terms)).into();
        if self.seek.is_abandoned() {
            let why = "your wait for a quick match has ended, since you are playing another game";
            self.refuse(request, why);
        } else {
            self.send_as(Sent::Resuming, request);
        }
    }
}

/// What the link's user gets for a reply.
fn hand_on(request: AnyRequest, sent: Sent, event: AnyEvent) -> AnyIncoming {
    let refused = if let AnyEvent::Core(Event::Error(refusal)) = &event {
        Some(refusal.code)
    } else {
        None
    };
    match (sent, refused) {
        // The first try was carried out.
        (Sent::Again, Some(Code::Stale | Code::Finished)) => {
            AnyIncoming::Reply(request, Event::Done.into())
        }
        (Sent::Resuming, None) => AnyIncoming::Push(event),
        _ => AnyIncoming::Reply(request, event),
    }
}
