//! The `state` event. Each move makes one for everyone in the match, so what they have in common is written once.

use parlor_protocol::{Action, MatchState, Name, Seat, family::details::Access, permission::Seen};
use serde::Serialize;

use crate::{
    event::{Can, Seats, Viewer},
    known::Known,
    line::{self, Ticket},
    view::{self, View},
    word::{GameResult, Word, player},
    writer::{List, append_fields},
};

/// Room for most states.
const USUAL_LENGTH: usize = 2048;
/// Room for a reader's own fields.
const PERSONAL: usize = 384;

/// A state without the fields that depend on who reads it, and when.
pub struct Template {
    text: Vec<u8>,
    /// Where `yours`, `clocks_ms` and the waits go.
    gaps: [usize; 3],
    /// What the latest reader with no part in the match can do. So can any other with the same access.
    onlooker: Option<(Access, Can)>,
}

#[derive(Serialize)]
struct Offer<'a> {
    kind: &'static str,
    from: &'a Name,
}

impl Template {
    /// `actions` are all so far, for a snapshot.
    pub fn new(known: Known<'_>, actions: Option<&[Action]>) -> Self {
        let Known { state, details, .. } = known;
        let MatchState {
            info, roster, now, ..
        } = state;
        let offer = state.offer.as_ref().map(|offer| Offer {
            kind: offer.kind.as_str(),
            from: &offer.from,
        });

        let mut text = Vec::with_capacity(USUAL_LENGTH);
        text.extend_from_slice(br#"{"event":"state""#);
        append_fields!(&mut text, {
            "match": now.id,
            "game": info.variant.game().as_str(),
            "variant": info.variant.as_str(),
            "rev": now.rev,
            "ply": now.ply,
            "position": now.view.position(),
            "board": view::board(&now.view),
            "turn": state.turn().map(Seat::number),
            "legal": view::legal_text(&now.view),
            "last": now.view.last().map(view::notation),
            "messages": List(now.notes.iter().map(Word)),
            "seats": List(roster.seats.iter().map(player)),
        });
        let yours = text.len();
        append_fields!(&mut text, {
            "connected": roster.connected,
            "spectators": roster.spectators,
            "watchers": roster.watchers,
            "claimable": roster.claimable,
        });
        let clocks = text.len();
        append_fields!(&mut text, {
            "result": now.result.map(GameResult::from),
            "next": roster.next,
            "offer": offer,
            "repetition": info.repetition,
            "tournament": info.tournament,
            "view": View::new(&now.view, &now.notes),
            "outcome": now.result.map(|result| result.explain(&state.names())),
            "first": info.first.number(),
            "private": info.private,
            "owner": info.owner,
            "invited": info.invited,
            "clock": info.clock.map(Word),
            "ticking": state.ticking().map(Seat::number),
        });
        let waits = text.len();
        append_fields!(&mut text, {
            "round_trips_ms": details.round_trips_ms,
            "lenders": details.lenders,
            "rated": details.rated,
            "ratings": details.ratings,
            "rating_changes": details.rating_changes,
        });
        if let Some(actions) = actions {
            append_fields!(&mut text, {
                "actions": List(actions.iter().copied().map(view::notation)),
            });
        }
        Self {
            text,
            gaps: [yours, clocks, waits],
            onlooker: None,
        }
    }

    /// `known` is the match that this was made of. The line is a reply if it has a ticket.
    pub fn line(&mut self, known: Known<'_>, viewer: &Viewer, ticket: Option<&Ticket>) -> String {
        let ([yours, clocks, waits], times) = (self.gaps, known.times());
        let mut text = Vec::with_capacity(self.text.len() + PERSONAL);
        text.extend_from_slice(&self.text[..yours]);
        append_fields!(&mut text, {
            "yours": Seats(Seat::ALL.map(|seat| known.state.sits(&viewer.name, seat))),
        });
        text.extend_from_slice(&self.text[yours..clocks]);
        append_fields!(&mut text, {
            "clocks_ms": times.clocks_ms,
        });
        text.extend_from_slice(&self.text[clocks..waits]);
        append_fields!(&mut text, {
            "free_ms": times.free_ms,
            "claimable_in_ms": times.claimable_in_ms,
        });
        text.extend_from_slice(&self.text[waits..]);
        line::finish(text, &self.can(known, viewer), ticket)
    }

    fn can(&mut self, known: Known<'_>, viewer: &Viewer) -> Can {
        if Seen::new(known.state, known.details).has_part(&viewer.name) {
            return Can::new(known, viewer);
        }
        self.onlooker
            .take_if(|(access, _)| *access != viewer.access);
        let work_out = || (viewer.access.clone(), Can::new(known, viewer));
        self.onlooker.get_or_insert_with(work_out).1
    }
}
