//! The lobby: the matches, and who is waiting for what.

use parlor_protocol::{self as protocol, Clock, Id, MatchState, Name};
use serde::Serialize;

use super::tournaments::Summary;
use crate::word::{GameAndVariant, GameResult, Player, Word, players};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Lobby<'a> {
    matches: Vec<Listing<'a>>,
    next: Option<Word<u64>>,
    online: &'a [Name],
    online_count: u32,
    seeks: Vec<Seek<'a>>,
    tournaments: Vec<Summary<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Listing<'a> {
    r#match: Id,
    #[serde(flatten)]
    variant: GameAndVariant,
    seats: Vec<Player<'a>>,
    ply: u32,
    spectators: u32,
    clock: Option<Word<Clock>>,
    rated: bool,
    commentary: bool,
    ratings: Vec<Option<i32>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Seek<'a> {
    name: &'a Name,
    #[serde(flatten)]
    terms: Terms,
    rating: Option<i32>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "FullTerms"))]
pub struct Terms {
    #[serde(flatten)]
    variant: GameAndVariant,
    clock: Option<Word<Clock>>,
    rated: bool,
    commentary: bool,
}

impl From<protocol::club::Terms> for Terms {
    fn from(terms: protocol::club::Terms) -> Self {
        Self {
            variant: terms.variant.into(),
            clock: terms.clock.map(Word),
            rated: terms.is_rated(),
            commentary: terms.commentary,
        }
    }
}

impl<'a> From<&'a protocol::Lobby> for Lobby<'a> {
    fn from(lobby: &'a protocol::Lobby) -> Self {
        let seeks = lobby.seeks.iter().map(|seek| Seek {
            name: &seek.name,
            terms: seek.terms.into(),
            rating: seek.rating,
        });
        Self {
            matches: lobby.matches.iter().map(Listing::from).collect(),
            next: lobby.next.map(Word),
            online: &lobby.online,
            online_count: lobby.online_count,
            seeks: seeks.collect(),
            tournaments: lobby.tournaments.iter().map(Summary::from).collect(),
        }
    }
}

impl<'a> From<&'a protocol::Listing> for Listing<'a> {
    fn from(listing: &'a protocol::Listing) -> Self {
        let ratings = listing.ratings.into_iter().take(listing.seats.len());
        Self {
            r#match: listing.id,
            variant: listing.variant.into(),
            seats: players(&listing.seats),
            ply: listing.ply,
            spectators: listing.spectators,
            clock: listing.clock.map(Word),
            rated: listing.rated,
            commentary: listing.commentary,
            ratings: ratings.collect(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "WaitingGame"))]
pub struct Turn<'a> {
    r#match: Id,
    #[serde(flatten)]
    variant: GameAndVariant,
    seats: Vec<Player<'a>>,
    ply: u32,
    clock: Option<Word<Clock>>,
    time_left_ms: Option<u32>,
    #[cfg_attr(test, ts(type = r#""cards" | "pool" | "position" | null"#))]
    chosen: Option<&'static str>,
}

impl<'a> From<&'a protocol::Turn> for Turn<'a> {
    fn from(turn: &'a protocol::Turn) -> Self {
        Self {
            r#match: turn.id,
            variant: turn.variant.into(),
            seats: players(&turn.seats),
            ply: turn.ply,
            clock: turn.clock.map(Word),
            time_left_ms: turn.time_left_ms,
            chosen: turn.chosen.map(|it| it.as_str()),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ended<'a> {
    r#match: Id,
    #[serde(flatten)]
    variant: GameAndVariant,
    seats: Vec<Player<'a>>,
    result: Option<GameResult>,
    rating_change: Option<i32>,
    text: String,
}

impl<'a> Ended<'a> {
    pub fn new(state: &'a MatchState, reader: &Name) -> Self {
        Self {
            r#match: state.id(),
            variant: state.info.variant.into(),
            seats: players(&state.roster.seats),
            result: state.now.result.map(GameResult::from),
            rating_change: state.rating_change_of(reader),
            text: parlor_words::ended(state, reader),
        }
    }
}
