//! A connection that comes back by itself, and takes up all that it was doing.

use std::{collections::VecDeque, time::Duration};

use futures_util::{FutureExt, future::LocalBoxFuture};
use parlor_protocol::{Code, Event, Name, Request, wire::Delivery};
use tokio::time::sleep;

use super::{connection::Connection, error::NetError, resume::Subscriptions};

const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(4);

type Attempt = LocalBoxFuture<'static, Result<Connection, NetError>>;

/// What a link hands on.
#[derive(Debug, Clone)]
pub enum Incoming {
    Push(Event),
    /// A request with its reply.
    Reply(Request, Event),
    /// The connection is down for this reason, and is being made again.
    Down(NetError),
    Up,
}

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
}

struct Unanswered {
    request: Request,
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
    ready: VecDeque<Incoming>,
    subscriptions: Subscriptions,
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
        }
    }

    /// Every request gets its [`Incoming::Reply`], in order, whatever happens to the connection in between.
    pub fn send(&mut self, request: Request) {
        let sent = match &mut self.state {
            State::Up(connection) => {
                connection.send(&request);
                Sent::Once
            }
            State::Down { .. } => Sent::No,
        };
        self.unanswered.push_back(Unanswered { request, sent });
    }

    /// It fails only for a reason that waiting will not cure, and can be cancelled without losing anything.
    pub async fn next(&mut self) -> Result<Incoming, NetError> {
        loop {
            if let Some(incoming) = self.ready.pop_front() {
                return Ok(incoming);
            }
            match &mut self.state {
                State::Up(connection) => match connection.next().await {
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
        self.ready.push_back(Incoming::Down(error));
        for Unanswered { request, sent } in std::mem::take(&mut self.unanswered) {
            match sent {
                Sent::Resuming => {}
                Sent::Lost => self.unanswered.push_back(Unanswered { request, sent }),
                Sent::No | Sent::Once | Sent::Again => {
                    let sent = if request.is_repeatable() {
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
        let name = connection.name.clone();
        self.state = State::Up(connection.into());
        let waiting = std::mem::take(&mut self.unanswered);
        let requests: Vec<_> = self.subscriptions.requests().collect();
        for request in requests {
            self.send_as(Sent::Resuming, request);
        }
        for Unanswered { request, sent } in waiting {
            let sent = if sent == Sent::No { Sent::Once } else { sent };
            self.send_as(sent, request);
        }
        self.ready.push_back(Incoming::Up);
        // A moderator has renamed us.
        if name != self.name {
            self.name = name.clone();
            self.ready.push_back(Incoming::Push(Event::Welcome(name)));
        }
    }

    fn send_as(&mut self, sent: Sent, request: Request) {
        if let State::Up(connection) = &mut self.state {
            if sent != Sent::Lost {
                connection.send(&request);
            }
            self.unanswered.push_back(Unanswered { request, sent });
        }
    }

    /// Answers a request in the server's place.
    fn refuse(&mut self, request: Request, why: &str) {
        let event = Event::Error(Code::Stale.because(why));
        self.subscriptions.observe(Some(&request), &event);
        self.ready.push_back(Incoming::Reply(request, event));
    }

    fn receive(&mut self, delivery: Delivery, event: Event) {
        let answered = match delivery {
            Delivery::Push => None,
            Delivery::Reply => self.unanswered.pop_front(),
        };
        let Some(Unanswered { request, sent }) = answered else {
            self.subscriptions.observe(None, &event);
            return self.ready.push_back(Incoming::Push(event));
        };
        self.subscriptions.observe(Some(&request), &event);
        self.ready.push_back(hand_on(request, sent, event));
        self.refuse_lost();
    }
}

/// What the link's user gets for a reply.
fn hand_on(request: Request, sent: Sent, event: Event) -> Incoming {
    let refused = if let Event::Error(refusal) = &event {
        Some(refusal.code)
    } else {
        None
    };
    match (sent, refused) {
        // The first try was carried out.
        (Sent::Again, Some(Code::Stale | Code::Finished)) => Incoming::Reply(request, Event::Done),
        (Sent::Resuming, None) => Incoming::Push(event),
        _ => Incoming::Reply(request, event),
    }
}
