//! The one [`Request`] and the one [`Event`], nested by subject. What must be decided for each request is a method here,
//! so a new one does not compile until it has an answer to each.

mod cost;
mod lobby;
mod login;
mod matches;
mod people;
mod refusal;
mod study;
mod tournaments;

use serde::{Deserialize, Serialize};

pub use self::{
    lobby::{Challenge, Chosen, Listing, Lobby, LobbyEvent, LobbyRequest, Page, Seek, Turn},
    login::{Credentials, Login, Secret, ServerId},
    matches::{Command, MatchEvent, MatchRequest, OfferKind, Play},
    people::{Device, Notifications, PeopleEvent, PeopleRequest, Subscription},
    refusal::{Code, Refusal},
    study::{StudyEvent, StudyRequest},
    tournaments::{TournamentCommand, TournamentEvent, TournamentRequest},
};
use crate::{Id, Name, Setup, Text};

/// From client to server. Each gets exactly one reply, in order, except `Pong`, which gets none.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Request {
    /// About this match.
    Match(Id, MatchRequest),
    /// To find or to make a match.
    Lobby(LobbyRequest),
    /// About people.
    People(PeopleRequest),
    /// About tournaments.
    Tournament(TournamentRequest),
    /// To study.
    Study(StudyRequest),
    /// Answers [`Event::Ping`].
    Pong,
}

impl Request {
    /// The request that changes this match.
    pub fn command(id: Id, command: Command) -> Self {
        Self::Match(id, MatchRequest::Command(command))
    }

    /// The request that enters this match without taking a seat.
    pub fn watch(id: Id) -> Self {
        Self::Match(id, MatchRequest::Watch)
    }

    /// The request that watches this match, or else takes a seat in it.
    pub fn enter(id: Id, watching: bool) -> Self {
        match watching {
            true => Self::watch(id),
            false => Self::command(id, Command::Join),
        }
    }

    /// The request that makes this match.
    pub fn create(setup: Setup) -> Self {
        LobbyRequest::Create(Box::new(setup)).into()
    }

    /// The match that this request is about.
    pub fn match_id(&self) -> Option<Id> {
        if let Self::Match(id, _) = self {
            Some(*id)
        } else {
            None
        }
    }

    /// Whether someone who has given no name may ask it.
    pub fn is_open_to_guests(&self) -> bool {
        match self {
            Self::Match(_, request) => request.is_open_to_guests(),
            Self::Lobby(request) => request.is_open_to_guests(),
            Self::People(request) => request.is_open_to_guests(),
            Self::Tournament(request) => request.is_open_to_guests(),
            Self::Study(request) => request.is_open_to_guests(),
            Self::Pong => true,
        }
    }

    /// Whether it is safe to send again after a reconnect, when the server may have carried it out already.
    pub fn is_repeatable(&self) -> bool {
        match self {
            Self::Match(_, request) => request.is_repeatable(),
            Self::Lobby(request) => request.is_repeatable(),
            Self::People(request) => request.is_repeatable(),
            Self::Tournament(request) => request.is_repeatable(),
            Self::Study(request) => request.is_repeatable(),
            Self::Pong => true,
        }
    }
}

/// From server to client, as a reply or as a push.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Event {
    /// About one match.
    Match(MatchEvent),
    /// About the matches on offer.
    Lobby(LobbyEvent),
    /// About people.
    People(PeopleEvent),
    /// About tournaments.
    Tournament(TournamentEvent),
    /// What study has found.
    Study(StudyEvent),
    /// Asks for a [`Login`].
    Greeting {
        /// Which server this is.
        server: ServerId,
        /// Whether the login needs a password.
        password: bool,
        /// Where the world reaches it, if its owner has said so.
        public_url: Option<Text>,
    },
    /// Accepts a login, with the name as the server spells it.
    Welcome(Name),
    /// Follows the welcome, and all that a connection is told on arriving.
    Ready,
    /// The reply to a request that has nothing to tell yet.
    Done,
    /// As a push, it is the last word before the server closes the connection.
    Error(Refusal),
    /// To be answered with [`Request::Pong`].
    Ping,
}

impl Event {
    /// The match that this event is about.
    pub fn match_id(&self) -> Option<Id> {
        if let Self::Match(event) = self {
            Some(event.id())
        } else {
            None
        }
    }
}

macro_rules! nest {
    ($($inner:ident => $outer:ident::$variant:ident,)+) => {$(
        impl From<$inner> for $outer {
            fn from(inner: $inner) -> Self {
                Self::$variant(inner)
            }
        }
    )+};
}

nest! {
    LobbyRequest => Request::Lobby,
    PeopleRequest => Request::People,
    TournamentRequest => Request::Tournament,
    StudyRequest => Request::Study,
    MatchEvent => Event::Match,
    LobbyEvent => Event::Lobby,
    PeopleEvent => Event::People,
    TournamentEvent => Event::Tournament,
    StudyEvent => Event::Study,
    Refusal => Event::Error,
}
