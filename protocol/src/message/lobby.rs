//! Finding a game to play or to watch.

use serde::{Deserialize, Serialize};

use crate::{
    Clock, Id, MatchState, Name, Occupant, Seat, Setup, Variant, View,
    club::{Played, Terms},
    tournament::TournamentInfo,
};

/// A request to find or to make a match.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum LobbyRequest {
    /// Makes a match, and enters it.
    Create(Box<Setup>),
    /// With `follow`, the page is pushed again when it changes, until a `List` without it.
    List {
        /// Which part.
        page: Page,
        /// Whether to push it again.
        follow: bool,
    },
    /// Watches the most watched match that is being played.
    Tv,
    /// Waits for a quick match, or with `None` stops waiting.
    Seek(Option<Terms>),
    /// Asks for [`LobbyEvent::Results`].
    Results,
    /// Asks for [`LobbyEvent::Turns`].
    Turns,
}

impl LobbyRequest {
    pub(super) fn is_open_to_guests(&self) -> bool {
        match self {
            Self::List { .. } | Self::Tv | Self::Results => true,
            Self::Turns | Self::Create(_) | Self::Seek(_) => false,
        }
    }

    pub(super) fn is_repeatable(&self) -> bool {
        match self {
            Self::List { .. } | Self::Tv | Self::Results | Self::Turns => true,
            Self::Seek(terms) => terms.is_none(),
            Self::Create(_) => false,
        }
    }
}

/// An event about the matches on offer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum LobbyEvent {
    /// A page of the lobby.
    Page(Box<Lobby>),
    /// Someone keeps a seat for the receiver. Each new connection is told while it stands.
    Challenge(Challenge),
    /// That challenge has been accepted, declined or called off, or has run out.
    ChallengeEnded(Id),
    /// The quick match that the receiver now waits for. A new connection is told only if there is one.
    Seek(Option<Terms>),
    /// The server's latest public results, newest first.
    Results(Vec<Played>),
    /// The games that wait for the receiver's move, the most pressing first.
    Turns(Vec<Turn>),
    /// A game of the receiver's has ended while they were not there. It is told once, on arriving.
    Ended(Box<MatchState>),
}

word_enum! {
    /// What a match's creator has chosen, in place of the variant's own start.
    Chosen, "a chosen start" {
        /// Onitama's five cards, and who gets which.
        Cards = "cards",
        /// The cards that Onitama's five are dealt from.
        Pool = "pool",
        /// The whole position.
        Position = "position",
    }
}

impl Chosen {
    /// What follows a game's name, such as "with chosen cards".
    pub const fn phrase(self) -> &'static str {
        match self {
            Self::Cards => "with chosen cards",
            Self::Pool => "with cards from a chosen pool",
            Self::Position => "from a set-up position",
        }
    }
}

/// A match whose open seat is kept for one person.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Challenge {
    /// The match to join.
    pub id: Id,
    /// The challenger.
    pub from: Name,
    /// What they want to play.
    pub terms: Terms,
    /// The side of an Onitama board, if it is not the usual one.
    pub size: Option<u8>,
    /// What the challenger has chosen of the start.
    pub chosen: Option<Chosen>,
    /// The seat that is kept for the receiver.
    pub seat: Seat,
}

impl Challenge {
    /// For how many days one waits for its answer.
    pub const DAYS: u64 = 14;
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
    /// Whether its result goes into the ratings.
    pub rated: bool,
    /// Whether its spectators get commentary.
    pub commentary: bool,
    /// Each player's rating, if they are online and have one.
    pub ratings: [Option<i32>; 2],
    /// Its position, for the page's first few matches that are being played.
    pub board: Option<View>,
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
    /// Who is waiting for a quick match.
    pub seeks: Vec<Seek>,
    /// The newest tournaments that are open or running.
    pub tournaments: Vec<TournamentInfo>,
}

/// Someone who waits for a quick match.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seek {
    /// Who.
    pub name: Name,
    /// What they want to play.
    pub terms: Terms,
    /// Their rating in that game, if they have one.
    pub rating: Option<i32>,
}

/// A game that waits for someone's move, or a challenge that waits for their answer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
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
    /// How long they have, if their clock runs.
    pub time_left_ms: Option<u32>,
    /// What its creator has chosen of the start.
    pub chosen: Option<Chosen>,
}

impl Turn {
    /// Who waits for an answer, if it is a challenge. Only then is a seat open.
    pub fn challenger(&self) -> Option<&Name> {
        match &self.seats[..] {
            [Occupant::Open, other] | [other, Occupant::Open] => other.person(),
            _ => None,
        }
    }
}

impl From<Challenge> for Turn {
    fn from(challenge: Challenge) -> Self {
        let mut seats = [Occupant::Open, Occupant::Open];
        seats[!challenge.seat] = Occupant::Person(challenge.from);
        Self {
            id: challenge.id,
            variant: challenge.terms.variant,
            seats: seats.into(),
            clock: challenge.terms.clock,
            ply: 0,
            time_left_ms: None,
            chosen: challenge.chosen,
        }
    }
}
