//! One connection's lines in both directions. Each command gets one reply, in order, whoever answers it.

use std::collections::VecDeque;

use parlor_protocol::{
    Event as Core, Name, Refusal,
    family::{
        AnyEvent, AnyRequest,
        details::{self, Access, LobbyDetails},
        tournaments,
    },
    wire::Delivery,
};

use crate::{
    cache::StateCache,
    command::{self, Command, Question},
    event::{Can, Context, Event, Games, Viewer},
    known::Matches,
    line::{self, Ticket},
    state::Template,
    view,
};

/// How many commands may wait for their replies before no more should be read.
const WINDOW: usize = 256;

/// Turns a connection's lines into requests, and its events into lines. It does no I/O.
pub struct Conversation {
    viewer: Viewer,
    /// They go with the next page of the lobby.
    lobby: LobbyDetails,
    /// They go with the next tournament.
    tournament: tournaments::Details,
    waiting: VecDeque<Waiting>,
    cache: Option<StateCache>,
}

/// A command whose reply has not been written yet.
struct Waiting {
    ticket: Ticket,
    /// `None` if the server answers.
    answer: Option<Result<Question, Refusal>>,
}

impl Conversation {
    /// For someone who has been welcomed under this name.
    pub fn new(name: Name) -> Self {
        let access = Access::default();
        Self {
            viewer: Viewer { name, access },
            lobby: LobbyDetails::default(),
            tournament: tournaments::Details::default(),
            waiting: VecDeque::new(),
            cache: None,
        }
    }

    /// The same, but states are written once for all who share this cache. The [`Tracker`](crate::Tracker) that
    /// [`write`](Self::write) is given must share it too.
    #[must_use]
    pub fn sharing(mut self, cache: StateCache) -> Self {
        self.cache = Some(cache);
        self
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
    pub fn read(&mut self, line: &str) -> Option<AnyRequest> {
        let (mut ticket, command) = command::parse(line);
        let (request, answer) = match command {
            Ok(Command::Request(request)) => (Some(request), None),
            Ok(Command::Question(question)) => (None, Some(Ok(question))),
            Err(refusal) => (None, Some(Err(refusal))),
        };
        ticket.r#match = request.as_ref().and_then(AnyRequest::match_id);
        self.waiting.push_back(Waiting { ticket, answer });
        request
    }

    /// Takes in a line that could not be read at all, and the reply to it.
    pub fn refuse(&mut self, refusal: Refusal) {
        self.waiting.push_back(Waiting {
            ticket: Ticket::default(),
            answer: Some(Err(refusal)),
        });
    }

    /// The next reply that does not come from the server, once its turn has come. Ask until there is none, after
    /// each line and each event.
    pub fn next_ready(&mut self) -> Option<String> {
        let answer = self.waiting.front_mut()?.answer.take()?;
        let ticket = self.waiting.pop_front()?.ticket;
        let event = match &answer {
            Ok(Question::Ping) => Event::Ok,
            Ok(Question::Lesson(game)) => Event::Lesson((*game).into()),
            Ok(Question::Qr(text)) => Event::qr(text),
            Ok(Question::Games) => Event::Games(Games::all()),
            Ok(Question::Cards) => Event::Cards {
                cards: view::cards(),
            },
            Ok(Question::Rules(variant)) => Event::Rules((*variant).into()),
            Err(refusal) => refusal.into(),
        };
        Some(line::write(&event, Some(&ticket)))
    }

    /// The lines for an event, which `matches` has taken in already. Most events have one.
    pub fn write(
        &mut self,
        delivery: Delivery,
        event: &AnyEvent,
        matches: &impl Matches,
    ) -> Vec<String> {
        if let AnyEvent::Details(details::Event::Access(access)) = event {
            return self.change_access(access, matches);
        }
        if let AnyEvent::Details(details::Event::Lobby(details)) = event {
            self.lobby = details.clone();
        }
        if let AnyEvent::Tournaments(tournaments::Event::Details(_, details)) = event {
            self.tournament = details.clone();
        }
        let context = Context {
            viewer: &self.viewer,
            known: event.match_id().and_then(|id| matches.get(id)),
            lobby: &self.lobby,
            tournament: &self.tournament,
        };
        let answered = match delivery {
            Delivery::Reply => self.waiting.pop_front(),
            Delivery::Push => None,
        };
        let ticket = answered.map(|waiting| waiting.ticket);
        let line = write(event, &context, ticket, self.cache.as_ref());
        if matches!(event, AnyEvent::Core(Core::Lobby(_))) {
            self.lobby = LobbyDetails::default();
        }
        line.into_iter().collect()
    }

    /// A `can` for each match in which that changes what may be done.
    fn change_access(&mut self, access: &Access, matches: &impl Matches) -> Vec<String> {
        let after = Viewer {
            name: self.viewer.name.clone(),
            access: access.clone(),
        };
        let before = std::mem::replace(&mut self.viewer, after);
        let changed = |id| {
            let known = matches.get(id)?;
            let can = Can::new(known, &self.viewer);
            let event = Event::Can { r#match: id, can };
            (can != Can::new(known, &before)).then(|| line::write(&event, None))
        };
        matches.ids().into_iter().filter_map(changed).collect()
    }
}

/// A reply if it has a ticket. A push may have no line.
fn write(
    event: &AnyEvent,
    context: &Context<'_>,
    mut ticket: Option<Ticket>,
    cache: Option<&StateCache>,
) -> Option<String> {
    if let Some(ticket) = &mut ticket
        && !matches!(event, AnyEvent::Core(Core::Error(_)))
    {
        ticket.r#match = None;
    }
    if let Some(line) = state(event, context, ticket.as_ref(), cache) {
        return Some(line);
    }
    let event = Event::new(event, context).or_else(|| ticket.is_some().then_some(Event::Ok))?;
    Some(line::write(&event, ticket.as_ref()))
}

/// The line of an event that is told as a `state`.
fn state(
    event: &AnyEvent,
    context: &Context<'_>,
    ticket: Option<&Ticket>,
    cache: Option<&StateCache>,
) -> Option<String> {
    let (known, viewer) = (context.known?, context.viewer);
    let afresh = |actions| Template::new(known, actions).line(known, viewer, ticket);
    match event {
        AnyEvent::Core(Core::Snapshot(state)) => Some(afresh(Some(&state.actions))),
        AnyEvent::Core(Core::Update(_) | Core::Roster(..)) => {
            let shared = cache.and_then(|cache| cache.line(known, viewer, ticket));
            Some(shared.unwrap_or_else(|| afresh(None)))
        }
        _ => None,
    }
}
