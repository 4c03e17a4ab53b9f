//! The messages of the first release. They never change: new ones come in [families](crate::family).

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{
    Action, Analysis, Clock, Id, MatchState, Name, Occupant, Offer, ParseError, Ply, Record,
    Roster, Seat, Setup, Text, Update, Variant, Who,
    club::{
        Leaderboard, Plan, Profile, Ranking, Terms, Tournament, TournamentCommand, TournamentInfo,
    },
};

/// The number of variants of the released [`Request`].
pub(crate) const CORE_REQUESTS: u32 = 17;
/// The number of variants of the released [`Event`].
pub(crate) const CORE_EVENTS: u32 = 22;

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
    /// Claims the name if it is free, and proves it otherwise.
    pub secret: Secret,
    /// The server's password, if it has one.
    pub password: Option<String>,
}

/// An action, typed or still as someone wrote it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Play {
    /// One of a view's legal actions.
    Action(Action),
    /// For the server to read, in the position that it has.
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
        /// Take back the asker's last turn.
        Undo = "undo",
        /// Go back to the start.
        Reset = "reset",
        /// End with half a point each.
        Draw = "draw",
        /// Play again, with the seats swapped.
        Rematch = "rematch",
    }
}

/// Something that changes a match.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    /// Refused as stale unless `rev`, if given, is the match's current one.
    Move {
        /// What to play.
        play: Play,
        /// The revision that the sender was looking at.
        rev: Option<u32>,
    },
    /// Takes the open seat.
    Join,
    /// Gives the game up.
    Resign,
    /// Calls the match off.
    Abort,
    /// Does it at once, offers it, or accepts the other player's offer of it.
    Propose(OfferKind),
    /// Turns down an offer or a challenge.
    Decline,
    /// Changes who sits in one seat.
    Seat(Seat, Who),
    /// Takes the win from an opponent who has stayed away.
    Claim,
    /// Changes both seats as one step.
    Seats([Who; 2]),
}

/// Which part of the lobby to list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Page {
    /// The most matches to list.
    pub limit: u32,
    /// The last page's [`Lobby::next`].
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
    /// Changes a match.
    Match(Id, Command),
    /// Makes a match, and enters it.
    Create(Box<Setup>),
    /// Enters a match without taking a seat.
    Watch(Id),
    /// Stops getting a match's events. A match that never began is called off.
    Leave(Id),
    /// With `follow`, the page is pushed again when it changes, until a `List` without it.
    List {
        /// Which part.
        page: Page,
        /// Whether to push it again.
        follow: bool,
    },
    /// Asks for past positions.
    History {
        /// The match.
        id: Id,
        /// The first ply.
        from: u32,
        /// The most plies.
        limit: u32,
    },
    /// Writes to the others in a match.
    Chat(Id, Text),
    /// Answers [`Event::Ping`].
    Pong,
    /// Watches the most watched match that is being played.
    Tv,
    /// Asks for one [`Event::Analysis`] for each ply of the range, in place of any asked for before.
    Analyse {
        /// The match.
        id: Id,
        /// The first ply.
        from: u32,
        /// The last ply.
        to: u32,
    },
    /// Asks for a match's [`Record`].
    Export(Id),
    /// Waits for a quick match, or with `None` stops waiting.
    Seek(Option<Terms>),
    /// Asks for a leaderboard.
    Leaderboard(Ranking),
    /// Asks for someone's ratings and finished matches.
    Profile {
        /// Whose; by default the asker's.
        name: Option<Name>,
        /// The last page's [`Profile::next`].
        before: Option<u64>,
    },
    /// Lists the unfinished tournaments, and the latest finished ones.
    Tournaments,
    /// Makes a tournament, and follows it.
    OpenTournament(Plan),
    /// Follows or changes a tournament.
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
            Self::Create(_)
            | Self::List { .. }
            | Self::Pong
            | Self::Tv
            | Self::Seek(_)
            | Self::Leaderboard(_)
            | Self::Profile { .. }
            | Self::Tournaments
            | Self::OpenTournament(_)
            | Self::Tournament(..) => None,
        }
    }
}

word_enum! {
    /// The kind of a refusal.
    Code, "an error code" {
        /// The request makes no sense.
        BadRequest = "bad_request",
        /// No match has this id.
        NoSuchMatch = "no_such_match",
        /// No seat is free for the asker.
        MatchFull = "match_full",
        /// The asker has no seat in the match.
        NotAPlayer = "not_a_player",
        /// The other side is to act.
        NotYourTurn = "not_your_turn",
        /// The rules forbid the action.
        IllegalMove = "illegal_move",
        /// The match has moved on from the revision that was named.
        Stale = "stale",
        /// A seat is still open.
        Waiting = "waiting",
        /// The match or tournament is over.
        Finished = "finished",
        /// Not for this person, or not now.
        NotAllowed = "not_allowed",
        /// The name belongs to another secret.
        NameTaken = "name_taken",
        /// One of the server's limits was met.
        Limit = "limit",
        /// The server could not store the change.
        Storage = "storage",
        /// The server's password is missing or wrong.
        Password = "password",
        /// The server's owner has put the asker out.
        Banned = "banned",
        /// There is no such person or tournament.
        NotFound = "not_found",
    }
}

impl Code {
    /// A refusal of this kind.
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
    /// For programs.
    pub code: Code,
    /// For people.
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
    /// The match.
    pub id: Id,
    /// What is played.
    pub variant: Variant,
    /// Seat 1 first.
    pub seats: Vec<Occupant>,
    /// The time control, if there is one.
    pub clock: Option<Clock>,
    /// The actions played so far.
    pub ply: u32,
    /// How many are watching.
    pub spectators: u32,
}

/// A page of unfinished public matches: those with an open seat first, then the newest.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lobby {
    /// This page.
    pub matches: Vec<Listing>,
    /// Pass as [`Page::after`] for the next page.
    pub next: Option<u64>,
    /// The first few people online.
    pub online: Vec<Name>,
    /// How many people are online.
    pub online_count: u32,
}

/// From server to client, as a reply or as a push.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Event {
    /// Asks for a [`Login`].
    Greeting {
        /// Which server this is.
        server: ServerId,
        /// Whether the login needs a password.
        password: bool,
    },
    /// Accepts a login, with the name as the server spells it.
    Welcome(Name),
    /// As a push, it is the last word before the server closes the connection.
    Error(Refusal),
    /// A match's position or result has changed.
    Update(Update),
    /// All of a match.
    Snapshot(Box<MatchState>),
    /// Someone has come or gone.
    Roster(Id, Roster),
    /// The offer that now stands.
    Offer(Id, Option<Offer>),
    /// A message in a match.
    Chat {
        /// The match.
        id: Id,
        /// Who wrote it.
        from: Name,
        /// What they wrote.
        text: Text,
    },
    /// No more of this match's events will come.
    Left(Id),
    /// A page of the lobby.
    Lobby(Lobby),
    /// Past positions, oldest first.
    History(Id, Vec<Ply>),
    /// To be answered with [`Request::Pong`].
    Ping,
    /// The reply to a request that has nothing to tell yet.
    Done,
    /// The coach's view of one ply.
    Analysis(Analysis),
    /// How far the Six Men's Morris table is, in percent.
    Solving(u8),
    /// A whole match, to export.
    Record(Box<Record>),
    /// Someone keeps a seat for the receiver.
    Challenge {
        /// The match to join.
        id: Id,
        /// The challenger.
        from: Name,
        /// What they want to play.
        terms: Terms,
    },
    /// A word from the server's owner.
    Notice(Text),
    /// A leaderboard.
    Leaderboard(Leaderboard),
    /// Someone's ratings and finished matches.
    Profile(Box<Profile>),
    /// The unfinished tournaments, then the latest finished ones.
    Tournaments(Vec<TournamentInfo>),
    /// All of a tournament.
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
            Self::Greeting { .. }
            | Self::Welcome(_)
            | Self::Error(_)
            | Self::Lobby(_)
            | Self::Ping
            | Self::Done
            | Self::Solving(_)
            | Self::Record(_)
            | Self::Challenge { .. }
            | Self::Notice(_)
            | Self::Leaderboard(_)
            | Self::Profile(_)
            | Self::Tournaments(_)
            | Self::Tournament(_) => None,
        }
    }
}
