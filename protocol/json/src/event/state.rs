//! A match: its whole state, its earlier positions, and the coach's word on them.

use parlor_protocol::{self as protocol, Action, Clock, Id, MatchState, Name, Note, Seat, Value};
use serde::Serialize;

use super::can::{Can, Seats, Viewer};
use crate::{
    known::Known,
    view::{self, View},
    word::{GameAndVariant, GameResult, Player, Word, players, words},
};

/// In parts, so that those that are the same for every reader can be written once.
#[derive(Serialize)]
pub struct State<'a> {
    #[serde(flatten)]
    head: Head<'a>,
    #[serde(flatten)]
    yours: Yours,
    #[serde(flatten)]
    body: Body<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    actions: Option<Vec<Word<&'a Action>>>,
    #[serde(flatten)]
    can: Can,
}

#[derive(Serialize)]
pub struct Head<'a> {
    r#match: Id,
    #[serde(flatten)]
    variant: GameAndVariant,
    rev: u32,
    ply: u32,
    position: String,
    board: Vec<String>,
    turn: Option<u8>,
    legal: Vec<String>,
    last: Option<Word<Action>>,
    messages: Vec<Word<&'a Note>>,
    seats: Vec<Player<'a>>,
}

#[derive(Serialize)]
pub struct Yours {
    yours: Seats,
}

#[derive(Serialize)]
pub struct Body<'a> {
    connected: &'a [bool],
    spectators: u32,
    watchers: &'a [Name],
    claimable: bool,
    clocks_ms: Option<[u32; 2]>,
    result: Option<GameResult>,
    next: Option<Id>,
    offer: Option<Offer<'a>>,
    repetition: bool,
    tournament: Option<Id>,
    view: View,
    outcome: Option<String>,
    first: u8,
    private: bool,
    owner: Option<&'a Name>,
    invited: Option<&'a Name>,
    clock: Option<Word<Clock>>,
    ticking: Option<u8>,
    free_ms: u32,
    claimable_in_ms: [Option<u32>; 2],
    round_trips_ms: [Option<u32>; 2],
    lenders: &'a [Option<Name>; 2],
    rated: bool,
    ratings: [Option<i32>; 2],
    rating_changes: Option<[i32; 2]>,
}

#[derive(Serialize)]
struct Offer<'a> {
    kind: &'static str,
    from: &'a Name,
}

impl<'a> State<'a> {
    pub fn new(known: Known<'a>, viewer: &Viewer) -> Self {
        Self {
            head: Head::new(known),
            yours: Yours::new(known, viewer),
            body: Body::new(known),
            actions: None,
            can: Can::new(known, viewer),
        }
    }

    /// With all the actions so far, as for a snapshot.
    pub fn with_actions(known: Known<'a>, viewer: &Viewer) -> Self {
        Self {
            actions: Some(words(&known.state.actions)),
            ..Self::new(known, viewer)
        }
    }
}

impl<'a> Head<'a> {
    pub fn new(Known { state, .. }: Known<'a>) -> Self {
        let MatchState {
            info, roster, now, ..
        } = state;
        Self {
            r#match: now.id,
            variant: info.variant.into(),
            rev: now.rev,
            ply: now.ply,
            position: now.view.position(),
            board: now.view.board(),
            turn: state.turn().map(Seat::number),
            legal: now.view.legal_text(),
            last: now.view.last().map(Word),
            messages: words(&now.notes),
            seats: players(&roster.seats),
        }
    }
}

impl Yours {
    pub fn new(known: Known<'_>, viewer: &Viewer) -> Self {
        let yours = Seats(Seat::ALL.map(|seat| known.state.sits(&viewer.name, seat)));
        Self { yours }
    }
}

impl<'a> Body<'a> {
    pub fn new(known: Known<'a>) -> Self {
        let (state, details, times) = (known.state, known.details, known.times());
        let MatchState {
            info,
            roster,
            now,
            offer,
            ..
        } = state;
        Self {
            connected: &roster.connected,
            spectators: roster.spectators,
            watchers: &roster.watchers,
            claimable: roster.claimable,
            clocks_ms: times.clocks_ms,
            result: now.result.map(GameResult::from),
            next: roster.next,
            offer: offer.as_ref().map(|offer| Offer {
                kind: offer.kind.as_str(),
                from: &offer.from,
            }),
            repetition: info.repetition,
            tournament: info.tournament,
            view: View::new(&now.view, &now.notes),
            outcome: now.result.map(|result| result.explain(&state.names())),
            first: info.first.number(),
            private: info.private,
            owner: info.owner.as_ref(),
            invited: info.invited.as_ref(),
            clock: info.clock.map(Word),
            ticking: state.ticking().map(Seat::number),
            free_ms: times.free_ms,
            claimable_in_ms: times.claimable_in_ms,
            round_trips_ms: details.round_trips_ms,
            lenders: &details.lenders,
            rated: details.rated,
            ratings: details.ratings,
            rating_changes: details.rating_changes,
        }
    }
}

#[derive(Serialize)]
pub struct Ply<'a> {
    ply: u32,
    action: Option<Word<Action>>,
    position: String,
    board: Vec<String>,
    messages: Vec<Word<&'a Note>>,
    view: View,
}

impl<'a> From<&'a protocol::Ply> for Ply<'a> {
    fn from(protocol::Ply { ply, view, notes }: &'a protocol::Ply) -> Self {
        Self {
            ply: *ply,
            action: view.last().map(Word),
            position: view.position(),
            board: view.board(),
            messages: words(notes),
            view: View::new(view, notes),
        }
    }
}

#[derive(Serialize)]
pub struct Analysis {
    r#match: Id,
    rev: u32,
    ply: u32,
    turn: u8,
    value: Word<Value>,
    best: Option<Word<Action>>,
    action: Option<view::Action>,
    advantage: f32,
}

impl From<&protocol::Analysis> for Analysis {
    fn from(analysis: &protocol::Analysis) -> Self {
        Self {
            r#match: analysis.id,
            rev: analysis.rev,
            ply: analysis.ply,
            turn: analysis.seat.number(),
            value: Word(analysis.value),
            best: analysis.best.map(Word),
            action: analysis.best.map(view::Action::from),
            advantage: analysis.value.advantage(),
        }
    }
}
