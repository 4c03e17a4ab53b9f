//! The `state` event, which has the fields of three structs side by side. Each move makes one for everyone in the
//! match, so they are parted by how often they must be written.

use std::borrow::Cow;

use parlor_protocol::{
    Action, Clock, Id, Lapse, Level, MatchState, Name, Note, OfferKind, Seat,
    onitama::{Card, Cards},
};
use serde::Serialize;

use crate::{
    event::{Can, Seats, Viewer, run::Run},
    known::Known,
    view::{self, View},
    word::{GameAndVariant, GameResult, Player, Word, players, words},
    writer::Written,
};

/// What changes only when someone comes or goes. Each connection keeps it from move to move.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "event", rename = "state")]
pub struct Setting<'a> {
    r#match: Id,
    #[serde(flatten)]
    variant: GameAndVariant,
    seats: Vec<Player<'a>>,
    yours: Seats,
    connected: &'a [bool],
    spectators: u32,
    watchers: &'a [Name],
    claimable: bool,
    next: Option<Id>,
    repetition: bool,
    tournament: Option<Id>,
    commentary: bool,
    first: u8,
    private: bool,
    owner: Option<&'a Name>,
    invited: Option<&'a Name>,
    clock: Option<Word<Clock>>,
    round_trips_ms: [Option<u32>; 2],
    lenders: &'a [Option<Name>; 2],
    ratings: [Option<i32>; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    lapse: Option<Word<Lapse>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    cards: Option<Vec<&'static str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pool: Option<Vec<&'static str>>,
}

impl<'a> Setting<'a> {
    pub fn new(state: &'a MatchState, reader: &Name) -> Self {
        let MatchState { info, roster, .. } = state;
        let names = |cards: &[Card]| Some(cards.iter().map(|card| card.as_str()).collect());
        let (cards, pool) = match &state.cards {
            Some(Cards::InOrder(cards)) => (names(cards), None),
            Some(Cards::Pool(cards)) => (None, names(cards)),
            None => (None, None),
        };
        Self {
            r#match: state.id(),
            variant: info.variant.into(),
            seats: players(&roster.seats),
            yours: Seats(Seat::ALL.map(|seat| state.sits(reader, seat))),
            connected: &roster.connected,
            spectators: roster.spectators,
            watchers: &roster.watchers,
            claimable: roster.claimable && state.info.absence_loses(),
            next: roster.next,
            repetition: info.repetition,
            tournament: info.tournament,
            commentary: info.commentary,
            first: info.first.number(),
            private: info.private,
            owner: info.owner.as_ref(),
            invited: info.invited.as_ref(),
            clock: info.clock.map(Word),
            round_trips_ms: roster.round_trips_ms,
            lenders: &roster.lenders,
            ratings: roster.ratings,
            lapse: roster.lapse.map(Word),
            cards,
            pool,
        }
    }
}

/// What a move changes for everyone alike. It is written once for all who get the event.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Progress<'a> {
    rev: u32,
    ply: u32,
    position: String,
    #[cfg_attr(test, ts(as = "Vec<String>"))]
    board: Written,
    turn: Option<u8>,
    legal: Vec<Cow<'static, str>>,
    last: Option<Cow<'static, str>>,
    messages: Vec<Word<&'a Note>>,
    result: Option<GameResult>,
    outcome: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    score: Option<&'static str>,
    view: View,
    ticking: Option<u8>,
    rated: bool,
    rating_changes: Option<[i32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    run: Option<Run>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    unseated: Option<[Option<Word<Level>>; 2]>,
}

impl<'a> Progress<'a> {
    pub fn new(state: &'a MatchState) -> Self {
        let (now, unseated) = (&state.now, state.roster.unseated);
        Self {
            rev: now.rev,
            ply: now.ply,
            position: now.view.position(),
            board: view::board(&now.view),
            turn: state.turn().map(Seat::number),
            legal: view::legal_text(&now.view),
            last: now.view.last().map(view::notation),
            messages: words(&now.notes),
            result: now.result.map(GameResult::from),
            outcome: now.result.map(|result| result.explain(&state.names())),
            score: now.result.map(|result| result.score()),
            view: View::new(&now.view, &now.notes),
            ticking: state.ticking().map(Seat::number),
            rated: now.rated,
            rating_changes: now.rating_changes,
            run: Run::of(state),
            unseated: (unseated != [None; 2]).then(|| unseated.map(|it| it.map(Word))),
        }
    }
}

/// What depends on who reads it, and when. It is written for each line.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Personal<'a> {
    clocks_ms: Option<[u32; 2]>,
    free_ms: u32,
    claimable_in_ms: [Option<u32>; 2],
    status: Status,
    offer: Option<Offer<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    offer_text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    next_level: Option<Word<Level>>,
    /// All so far, for a snapshot.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    actions: Option<Vec<Cow<'static, str>>>,
    #[serde(flatten)]
    can: Can,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Offer<'a> {
    kind: Word<OfferKind>,
    from: &'a Name,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Status {
    title: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    detail: Option<String>,
    tone: &'static str,
}

impl From<parlor_words::Status> for Status {
    fn from(
        parlor_words::Status {
            title,
            detail,
            tone,
        }: parlor_words::Status,
    ) -> Self {
        let tone = tone.as_str();
        Self {
            title,
            detail,
            tone,
        }
    }
}

impl<'a> Personal<'a> {
    pub fn new(known: Known<'a>, viewer: &Viewer, actions: Option<&[Action]>) -> Self {
        let offer = known.state.offer.as_ref().map(|offer| Offer {
            kind: Word(offer.kind),
            from: &offer.from,
        });
        Self {
            clocks_ms: known.clocks_ms(),
            free_ms: known.free_ms(),
            claimable_in_ms: known.claimable_in_ms(),
            status: parlor_words::status(known.state, Some(&viewer.name)).into(),
            offer,
            offer_text: known.state.offer.as_ref().map(parlor_words::offer),
            next_level: known.state.next_level(&viewer.name).map(Word),
            actions: actions.map(|all| all.iter().copied().map(view::notation).collect()),
            can: Can::new(known, viewer),
        }
    }
}
