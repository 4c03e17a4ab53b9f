//! One connection's lines in both directions. Each command gets one reply, in order, whoever answers it.

use std::{collections::VecDeque, sync::OnceLock, time::Instant};

use parlor_protocol::{
    self as protocol, Access, LobbyEvent, MatchEvent, Name, PeopleEvent, Refusal, Request, Role,
    wire::Delivery,
};

use crate::{
    command::{self, Command, Question},
    event::{Can, Context, Event, Games, Viewer},
    known::Known,
    line::{self, Ticket},
    state::{Personal, Progress},
    tracker::{Tracked, Tracker},
    view,
    writer::Members,
};

/// How many commands may wait for their replies before no more should be read.
const WINDOW: usize = 256;

/// Turns a connection's lines into requests, and its events into lines. It does no I/O.
pub struct Conversation {
    viewer: Viewer,
    matches: Tracker,
    waiting: VecDeque<Waiting>,
}

/// A command whose reply has not been written yet.
struct Waiting {
    ticket: Ticket,
    /// `None` if the server answers.
    question: Option<Result<Question, Refusal>>,
}

/// What the lines for one event have in common, whoever reads them. It is kept beside an event that many
/// are sent, and the first of them fills it.
#[derive(Default)]
pub struct Common {
    /// With its `rev`.
    progress: OnceLock<(u32, Members)>,
    /// The whole of a push that is the same for all.
    line: OnceLock<Option<String>>,
}

impl Conversation {
    /// For someone who has been welcomed under this name.
    pub fn new(name: Name) -> Self {
        let access = Access::default();
        Self {
            viewer: Viewer { name, access },
            matches: Tracker::default(),
            waiting: VecDeque::new(),
        }
    }

    /// Whether another line may be read.
    pub fn has_room(&self) -> bool {
        self.waiting.len() < WINDOW
    }

    /// Whether every command has had its reply.
    pub fn is_settled(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Takes in a command, and returns what to send for it. With nothing to send, its reply comes from
    /// [`next_ready`](Self::next_ready).
    pub fn read(&mut self, line: &str) -> Option<Request> {
        let (mut ticket, command) = command::parse(line);
        let (request, question) = match command {
            Ok(Command::Request(request)) => (Some(request), None),
            Ok(Command::Question(question)) => (None, Some(Ok(question))),
            Err(refusal) => (None, Some(Err(refusal))),
        };
        ticket.r#match = request.as_ref().and_then(Request::match_id);
        self.waiting.push_back(Waiting { ticket, question });
        request
    }

    /// Takes in a line that could not be read at all, and the reply to it.
    pub fn refuse(&mut self, refusal: Refusal) {
        self.waiting.push_back(Waiting {
            ticket: Ticket::default(),
            question: Some(Err(refusal)),
        });
    }

    /// What the last line costs to answer if it was no request, in the unit of [`Request::cost`].
    pub fn cost_of_last(&self) -> u32 {
        let question = self.waiting.back().and_then(|it| it.question.as_ref());
        question.map_or(0, cost)
    }

    /// The next reply that does not come from the server, once its turn has come. Ask until there is none, after
    /// each line and each event.
    pub fn next_ready(&mut self) -> Option<Answer> {
        let question = self.waiting.front_mut()?.question.take()?;
        let ticket = self.waiting.pop_front()?.ticket;
        Some(Answer { question, ticket })
    }

    /// The lines for an event that came at `now`. Most events have one.
    pub fn write(
        &mut self,
        delivery: Delivery,
        event: &protocol::Event,
        now: Instant,
    ) -> Vec<String> {
        self.write_shared(delivery, event, &Common::default(), now)
    }

    /// The same for an event that others are sent too.
    pub fn write_shared(
        &mut self,
        delivery: Delivery,
        event: &protocol::Event,
        common: &Common,
        now: Instant,
    ) -> Vec<String> {
        if let protocol::Event::People(PeopleEvent::Access(access)) = event {
            return self.change_access(access, now);
        }
        if let protocol::Event::Welcome(name) = event
            && *name != self.viewer.name
        {
            self.viewer.name = name.clone();
            return vec![line::welcome_line(name)];
        }
        let ticket = self.ticket(delivery, event);
        let mut known = None;
        if let protocol::Event::Match(event) = event {
            self.matches.receive(event, &self.viewer.name, now);
            if let Some(tracked) = self.matches.get(event.id()) {
                if let Some(state) = self.state(tracked, event, common, ticket.as_ref(), now) {
                    return vec![state];
                }
                known = Some(tracked.at(now));
            }
        }
        Vec::from_iter(write(event, &self.viewer, known, ticket.as_ref()))
    }

    /// In place of [`write`](Self::write), for an event whose line takes long. `None` for one that must be written
    /// here, since it changes what is tracked.
    pub fn defer(&mut self, delivery: Delivery, event: &protocol::Event) -> Option<Deferred> {
        let is_tracked = match event {
            protocol::Event::Match(MatchEvent::History(..) | MatchEvent::Record(_)) => false,
            protocol::Event::Match(_) => true,
            other => matches!(other, protocol::Event::People(PeopleEvent::Access(_))),
        };
        (!is_tracked).then(|| Deferred {
            ticket: self.ticket(delivery, event),
            viewer: Viewer {
                name: self.viewer.name.clone(),
                access: self.viewer.access.clone(),
            },
        })
    }

    /// `None` for a push.
    fn ticket(&mut self, delivery: Delivery, event: &protocol::Event) -> Option<Ticket> {
        let mut ticket = match delivery {
            Delivery::Reply => self.waiting.pop_front()?.ticket,
            Delivery::Push => return None,
        };
        if !matches!(event, protocol::Event::Error(_)) {
            ticket.r#match = None;
        }
        Some(ticket)
    }

    /// The line of an event that is told as a `state`.
    fn state(
        &self,
        tracked: &Tracked,
        event: &MatchEvent,
        common: &Common,
        ticket: Option<&Ticket>,
        now: Instant,
    ) -> Option<String> {
        let actions = if let MatchEvent::Snapshot(state) = event {
            Some(state.actions.as_slice())
        } else if matches!(event, MatchEvent::Update(_) | MatchEvent::Roster(..)) {
            None
        } else {
            return None;
        };
        let known = tracked.at(now);
        let personal = Personal::new(known, &self.viewer, actions);
        let finish = |progress| line::finish([&tracked.setting, progress], &personal, ticket);

        let rev = known.state.now.rev;
        let afresh = || Members::of(&Progress::new(known.state));
        let (shared_rev, shared) = common.progress.get_or_init(|| (rev, afresh()));
        // A roster does not say which position it is told with.
        let own = (*shared_rev != rev).then(afresh);
        Some(finish(own.as_ref().unwrap_or(shared)))
    }

    /// A `can` for each match in which that changes what may be done, and a line if it makes or unmakes a moderator.
    fn change_access(&mut self, access: &Access, now: Instant) -> Vec<String> {
        let after = Viewer {
            name: self.viewer.name.clone(),
            access: access.clone(),
        };
        let before = std::mem::replace(&mut self.viewer, after);
        let changed = |tracked: &Tracked| {
            let known = tracked.at(now);
            let (r#match, can) = (known.state.id(), Can::new(known, &self.viewer));
            let is_changed = can != Can::new(known, &before);
            is_changed.then(|| line::write(&Event::Can { r#match, can }, None))
        };
        let moderator = access.role == Role::Moderator;
        let is_news = moderator != (before.access.role == Role::Moderator);
        let role = is_news.then(|| line::write(&Event::Moderator { moderator }, None));
        role.into_iter()
            .chain(self.matches.all().filter_map(changed))
            .collect()
    }
}

/// A reply if it has a ticket. A push may have no line.
fn write(
    event: &protocol::Event,
    viewer: &Viewer,
    known: Option<Known<'_>>,
    ticket: Option<&Ticket>,
) -> Option<String> {
    let context = Context { viewer, known };
    let event = Event::new(event, &context).or_else(|| ticket.map(|_| Event::Ok))?;
    Some(line::write(&event, ticket))
}

/// All that is needed beside an event to write its line, on any thread.
pub struct Deferred {
    viewer: Viewer,
    ticket: Option<Ticket>,
}

impl Deferred {
    /// A push may have none.
    pub fn line(self, event: &protocol::Event, common: &Common) -> Option<String> {
        let afresh = || write(event, &self.viewer, None, self.ticket.as_ref());
        if self.ticket.is_none() && matches!(event, protocol::Event::Lobby(LobbyEvent::Page(_))) {
            return common.line.get_or_init(afresh).clone();
        }
        afresh()
    }
}

/// The cost of an answer that is short, and needs no working out.
const SHORT: u32 = 5;

fn cost(question: &Result<Question, Refusal>) -> u32 {
    match question {
        Ok(Question::Ping) | Err(_) => 1,
        Ok(Question::Games | Question::Cards(_) | Question::Rules(_)) => SHORT,
        Ok(Question::Lesson(_)) => 50,
        Ok(Question::Qr(text)) => 20 + text.len().min(1000) as u32 / 2,
    }
}

/// A reply that needs no server.
pub struct Answer {
    question: Result<Question, Refusal>,
    ticket: Ticket,
}

impl Answer {
    /// Whether its line takes much longer than a move does.
    pub fn is_costly(&self) -> bool {
        cost(&self.question) > SHORT
    }

    /// Works it out, on any thread.
    pub fn line(self) -> String {
        let event = match &self.question {
            Ok(Question::Ping) => Event::Ok,
            Ok(Question::Lesson(variant)) => Event::Lesson((*variant).into()),
            Ok(Question::Qr(text)) => Event::qr(text),
            Ok(Question::Games) => Event::Games(Games::all()),
            Ok(Question::Cards(variant)) => Event::Cards {
                cards: view::cards(*variant),
            },
            Ok(Question::Rules(variant)) => Event::Rules((*variant).into()),
            Err(refusal) => refusal.into(),
        };
        line::write(&event, Some(&self.ticket))
    }
}
