//! The lobby: the matches, and who is waiting for what.

use parlor_protocol::{self as protocol, Clock, Id, Name, Occupant, family::details::LobbyDetails};
use serde::Serialize;

use super::tournaments::Summary;
use crate::word::{GameAndVariant, Player, Word, players};

#[derive(Serialize)]
pub struct Lobby<'a> {
    matches: Vec<Listing<'a>>,
    next: Option<Word<u64>>,
    online: &'a [Name],
    online_count: u32,
    seeks: Vec<Seek<'a>>,
    tournaments: Vec<Summary<'a>>,
}

#[derive(Serialize)]
struct Listing<'a> {
    r#match: Id,
    #[serde(flatten)]
    variant: GameAndVariant,
    seats: Vec<Player<'a>>,
    ply: u32,
    spectators: u32,
    clock: Option<Word<Clock>>,
    rated: bool,
    ratings: Vec<Option<i32>>,
}

#[derive(Serialize)]
struct Seek<'a> {
    name: &'a Name,
    #[serde(flatten)]
    variant: GameAndVariant,
    clock: Option<Word<Clock>>,
    rating: Option<i32>,
}

impl<'a> Lobby<'a> {
    pub fn new(lobby: &'a protocol::Lobby, details: &'a LobbyDetails) -> Self {
        let listings = lobby
            .matches
            .iter()
            .map(|listing| Listing::new(listing, details));
        let seeks = details.seeks.iter().map(|(name, terms)| Seek {
            name,
            variant: terms.variant.into(),
            clock: terms.clock.map(Word),
            rating: details.rating(name, terms.variant.game()),
        });
        Self {
            matches: listings.collect(),
            next: lobby.next.map(Word),
            online: &lobby.online,
            online_count: lobby.online_count,
            seeks: seeks.collect(),
            tournaments: details.tournaments.iter().map(Summary::from).collect(),
        }
    }
}

impl<'a> Listing<'a> {
    fn new(listing: &'a protocol::Listing, details: &LobbyDetails) -> Self {
        let rating = |seat: &Occupant| details.rating(seat.person()?, listing.variant.game());
        Self {
            r#match: listing.id,
            variant: listing.variant.into(),
            seats: players(&listing.seats),
            ply: listing.ply,
            spectators: listing.spectators,
            clock: listing.clock.map(Word),
            rated: details.rated.contains(&listing.id),
            ratings: listing.seats.iter().map(rating).collect(),
        }
    }
}
