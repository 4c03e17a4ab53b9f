//! A connection that comes back by itself, and takes up all that it was doing.

use std::{
    collections::{BTreeSet, VecDeque},
    time::Duration,
};

use futures_util::{FutureExt, future::LocalBoxFuture};
use parlor_protocol::{
    Code, Command, Event, Id, Name, Request, club::TournamentCommand, wire::Delivery,
};
use tokio::time::sleep;

use super::{Connection, NetError};

const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(4);

type Attempt = LocalBoxFuture<'static, Result<Connection, NetError>>;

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
    /// By the link itself, to take up where it was. The reply is handed on as a push.
    Resuming,
}

enum State {
    Up(Connection),
    Down(Attempt, Duration),
}

pub struct Link {
    pub name: Name,
    state: State,
    dial: Box<dyn Fn() -> Attempt>,
    unanswered: VecDeque<(Request, Sent)>,
    ready: VecDeque<Incoming>,
    matches: BTreeSet<Id>,
    tournaments: BTreeSet<Id>,
    lobby: Option<Request>,
    seek: Option<Request>,
}

/// Whether carrying a request out twice is the same as once. A move names its `rev`, so its second try is stale.
fn is_repeatable(request: &Request) -> bool {
    match request {
        Request::Match(_, command) => {
            matches!(command, Command::Move { rev: Some(_), .. } | Command::Join)
        }
        Request::Create(_)
        | Request::Chat(..)
        | Request::OpenTournament(_)
        | Request::Seek(Some(_)) => false,
        _ => true,
    }
}

impl Link {
    pub fn new<F>(connection: Connection, dial: impl Fn() -> F + 'static) -> Self
    where
        F: Future<Output = Result<Connection, NetError>> + 'static,
    {
        Self {
            name: connection.name.clone(),
            state: State::Up(connection),
            dial: Box::new(move || dial().boxed_local()),
            unanswered: VecDeque::new(),
            ready: VecDeque::new(),
            matches: BTreeSet::new(),
            tournaments: BTreeSet::new(),
            lobby: None,
            seek: None,
        }
    }

    /// Every request gets its [`Incoming::Reply`], whatever happens to the connection in between.
    pub fn send(&mut self, request: Request) {
        let sent = match &mut self.state {
            State::Up(connection) => {
                connection.send(&request);
                Sent::Once
            }
            State::Down(..) => Sent::No,
        };
        self.unanswered.push_back((request, sent));
    }

    /// It fails only for a reason that waiting will not cure, and can be cancelled without losing anything.
    pub async fn next(&mut self) -> Result<Incoming, NetError> {
        loop {
            if let Some(incoming) = self.ready.pop_front() {
                return Ok(incoming);
            }
            match &mut self.state {
                State::Up(connection) => match connection.next().await {
                    Ok((delivery, event)) => return Ok(self.receive(delivery, event)),
                    Err(error) if error.may_pass() => self.go_down(error),
                    Err(error) => return Err(error),
                },
                State::Down(attempt, pause) => {
                    let pause = *pause;
                    let outcome = attempt.await;
                    self.retry((pause * 2).min(LONGEST_PAUSE));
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
        let spread = self
            .name
            .as_str()
            .bytes()
            .fold(0u8, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte));
        let (wait, attempt) = (pause + pause * spread.into() / 1024, (self.dial)());
        self.state = State::Down(sleep(wait).then(|()| attempt).boxed_local(), pause);
    }

    fn go_down(&mut self, error: NetError) {
        self.retry(FIRST_PAUSE);
        self.ready.push_back(Incoming::Down(error));
        for (request, sent) in std::mem::take(&mut self.unanswered) {
            if sent == Sent::Resuming {
            } else if is_repeatable(&request) {
                self.unanswered.push_back((request, Sent::Again));
            } else {
                let unsure = Code::Stale
                    .because("the connection dropped before the answer came; look, and try again");
                self.ready
                    .push_back(Incoming::Reply(request, Event::Error(unsure)));
            }
        }
    }

    fn come_up(&mut self, mut connection: Connection) {
        let watches = self.matches.iter().map(|&id| Request::Watch(id));
        let follows = self
            .tournaments
            .iter()
            .map(|&id| Request::Tournament(id, TournamentCommand::Follow));
        for request in watches
            .chain(follows)
            .chain(self.lobby.clone())
            .chain(self.seek.clone())
        {
            self.unanswered.push_front((request, Sent::Resuming));
        }
        for (request, sent) in &mut self.unanswered {
            connection.send(request);
            if *sent == Sent::No {
                *sent = Sent::Once;
            }
        }
        self.state = State::Up(connection);
        self.ready.push_back(Incoming::Up);
    }

    fn receive(&mut self, delivery: Delivery, event: Event) -> Incoming {
        match &event {
            // A match that is new to us, and that we did not ask to watch, ends a quick match's wait.
            Event::Snapshot(state)
                if self.matches.insert(state.id()) && state.is_run_by(&self.name) =>
            {
                self.seek = None
            }
            Event::Left(id) => self.matches.retain(|other| other != id),
            _ => {}
        }
        let Some((request, sent)) = (delivery == Delivery::Reply)
            .then(|| self.unanswered.pop_front())
            .flatten()
        else {
            return Incoming::Push(event);
        };
        match (&request, &event) {
            (Request::List { follow, .. }, Event::Lobby(_)) => {
                self.lobby = follow.then(|| request.clone())
            }
            (Request::Seek(terms), Event::Done) => self.seek = terms.map(|_| request.clone()),
            (Request::Tournament(id, TournamentCommand::Unfollow), _) => {
                self.tournaments.retain(|other| other != id)
            }
            (_, Event::Tournament(tournament)) => self.tournaments.extend([tournament.info.id]),
            (Request::Watch(id), Event::Error(_)) => self.matches.retain(|other| other != id),
            _ => {}
        }
        match (sent, event) {
            (Sent::Again, Event::Error(refusal))
                if matches!(refusal.code, Code::Stale | Code::Finished) =>
            {
                Incoming::Reply(request, Event::Done)
            }
            (Sent::Resuming, event) if !matches!(event, Event::Error(_)) => Incoming::Push(event),
            (_, event) => Incoming::Reply(request, event),
        }
    }
}
