//! The messages. bincode writes no names, so variants are only ever appended, and a released one never
//! changes shape.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{
    Action, Analysis, Clock, Id, MatchState, Name, Occupant, Offer, ParseError, Ply, Record,
    Roster, Seat, Setup, Text, Update, Variant, Who,
    club::{
        Leaderboard, Plan, Profile, Ranking, Terms, Tournament, TournamentCommand, TournamentInfo,
    },
};

/// Proves that a name is yours. `Debug` hides it, so that it cannot reach a log.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret(pub [u8; 32]);

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}

/// Tells one server's data from another's where there is no certificate to do so.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ServerId(pub [u8; 16]);

impl fmt::Display for ServerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

/// A client's answer to [`Event::Greeting`].
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Login {
    /// Plain text, so that the server can say what is wrong with a bad one.
    pub name: String,
    pub secret: Secret,
    pub password: Option<String>,
}

/// An action, typed or still as someone wrote it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Play {
    Action(Action),
    Text(String),
}

impl Play {
    /// Someone's text, cut to fit in a request. No action is anywhere near that long.
    pub fn text(text: &str) -> Self {
        Self::Text(crate::text::squeeze(text).chars().take(200).collect())
    }
}

word_enum! {
    /// What one of two people can propose to the other.
    OfferKind, "an offer" {
        Undo = "undo",
        Reset = "reset",
        Draw = "draw",
        Rematch = "rematch",
    }
}

/// Something that changes a match.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    /// Refused as stale unless `rev`, if given, is the match's current one.
    Move {
        play: Play,
        rev: Option<u32>,
    },
    Join,
    Resign,
    Abort,
    /// Does it at once, offers it, or accepts the other player's offer of it.
    Propose(OfferKind),
    /// Turns down an offer or a challenge.
    Decline,
    Seat(Seat, Who),
    /// Takes the win from an opponent who has stayed away.
    Claim,
    /// Changes both seats as one step.
    Seats([Who; 2]),
}

/// Which part of the lobby to list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Page {
    pub limit: u32,
    pub after: Option<u64>,
}

impl Default for Page {
    fn default() -> Self {
        Self {
            limit: 100,
            after: None,
        }
    }
}

/// From client to server. Each gets exactly one reply, in order, except `Pong`, which gets none.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Request {
    Match(Id, Command),
    Create(Box<Setup>),
    Watch(Id),
    Leave(Id),
    /// With `follow`, the page is pushed again when it changes, until a `List` without it.
    List {
        page: Page,
        follow: bool,
    },
    History {
        id: Id,
        from: u32,
        limit: u32,
    },
    Chat(Id, Text),
    Pong,
    /// Watches the most watched match that is being played.
    Tv,
    /// Asks for one [`Event::Analysis`] for each ply of the range, in place of any asked for before.
    Analyse {
        id: Id,
        from: u32,
        to: u32,
    },
    Export(Id),
    /// Waits for a quick match, or with `None` stops waiting.
    Seek(Option<Terms>),
    Leaderboard(Ranking),
    Profile {
        name: Option<Name>,
        before: Option<u64>,
    },
    Tournaments,
    OpenTournament(Plan),
    Tournament(Id, TournamentCommand),
}

impl Request {
    /// The match that this request is about.
    pub fn match_id(&self) -> Option<Id> {
        match *self {
            Self::Match(id, _)
            | Self::Watch(id)
            | Self::Leave(id)
            | Self::History { id, .. }
            | Self::Chat(id, _)
            | Self::Analyse { id, .. }
            | Self::Export(id) => Some(id),
            _ => None,
        }
    }
}

word_enum! {
    /// The kind of a refusal.
    Code, "an error code" {
        BadRequest = "bad_request",
        NoSuchMatch = "no_such_match",
        MatchFull = "match_full",
        NotAPlayer = "not_a_player",
        NotYourTurn = "not_your_turn",
        IllegalMove = "illegal_move",
        Stale = "stale",
        Waiting = "waiting",
        Finished = "finished",
        NotAllowed = "not_allowed",
        NameTaken = "name_taken",
        Limit = "limit",
        Storage = "storage",
        Password = "password",
        Banned = "banned",
        NotFound = "not_found",
    }
}

impl Code {
    pub fn because(self, message: impl fmt::Display) -> Refusal {
        Refusal {
            code: self,
            message: message.to_string().into(),
        }
    }
}

/// Why a request or a connection was refused. A refused request changed nothing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    pub code: Code,
    pub message: Text,
}

impl From<ParseError> for Refusal {
    fn from(error: ParseError) -> Self {
        Code::BadRequest.because(error)
    }
}

/// One line of the lobby.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    pub id: Id,
    pub variant: Variant,
    pub seats: Vec<Occupant>,
    pub clock: Option<Clock>,
    pub ply: u32,
    pub spectators: u32,
}

/// A page of unfinished public matches: those with an open seat first, then the newest.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lobby {
    pub matches: Vec<Listing>,
    pub next: Option<u64>,
    /// The first few people online.
    pub online: Vec<Name>,
    pub online_count: u32,
}

/// From server to client, as a reply or as a push.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Greeting {
        server: ServerId,
        password: bool,
    },
    Welcome(Name),
    /// As a push, it is the last word before the server closes the connection.
    Error(Refusal),
    Update(Update),
    Snapshot(Box<MatchState>),
    Roster(Id, Roster),
    Offer(Id, Option<Offer>),
    Chat {
        id: Id,
        from: Name,
        text: Text,
    },
    Left(Id),
    Lobby(Lobby),
    History(Id, Vec<Ply>),
    /// To be answered with [`Request::Pong`].
    Ping,
    /// The reply to a request that has nothing to tell yet.
    Done,
    Analysis(Analysis),
    /// How far the Six Men's Morris table is, in percent.
    Solving(u8),
    Record(Box<Record>),
    Challenge {
        id: Id,
        from: Name,
        terms: Terms,
    },
    /// A word from the server's owner.
    Notice(Text),
    Leaderboard(Leaderboard),
    Profile(Box<Profile>),
    Tournaments(Vec<TournamentInfo>),
    Tournament(Box<Tournament>),
}

impl Event {
    /// The match that this event is about.
    pub fn match_id(&self) -> Option<Id> {
        match self {
            Self::Update(update) => Some(update.id),
            Self::Snapshot(state) => Some(state.id()),
            Self::Analysis(analysis) => Some(analysis.id),
            Self::Roster(id, _)
            | Self::Offer(id, _)
            | Self::Chat { id, .. }
            | Self::Left(id)
            | Self::History(id, _) => Some(*id),
            _ => None,
        }
    }
}
