//! The `state` event. Each move makes one for everyone in the match, so it is written field by field around a
//! [`Drawing`] that they share.

use parlor_protocol::{Action, MatchState, Name, Seat};
use serde::Serialize;

use crate::{
    drawing::Drawing,
    event::{Can, Seats, Viewer},
    known::Known,
    line::{self, Ticket},
    view,
    word::{GameResult, Word, player},
    writer::{List, append_fields},
};

/// Room for the fields beside the drawing, in most states.
const OTHER_FIELDS: usize = 1024;

/// A match as one reader is told it.
pub struct State<'a> {
    pub known: Known<'a>,
    pub viewer: &'a Viewer,
    /// All so far, for a snapshot.
    pub actions: Option<&'a [Action]>,
}

#[derive(Serialize)]
struct Offer<'a> {
    kind: &'static str,
    from: &'a Name,
}

impl State<'_> {
    /// A reply if it has a ticket. The drawing is that of the match's position.
    pub fn line(&self, drawing: &Drawing, ticket: Option<&Ticket>) -> String {
        let Self { known, viewer, .. } = *self;
        let (state, details, times) = (known.state, known.details, known.times());
        let MatchState {
            info, roster, now, ..
        } = state;
        let offer = state.offer.as_ref().map(|offer| Offer {
            kind: offer.kind.as_str(),
            from: &offer.from,
        });

        let drawn = drawing.position().len() + drawing.actions().len() + drawing.view().len();
        let mut text = Vec::with_capacity(drawn + OTHER_FIELDS);
        text.extend_from_slice(br#"{"event":"state""#);
        append_fields!(&mut text, {
            "match": now.id,
            "game": info.variant.game().as_str(),
            "variant": info.variant.as_str(),
            "rev": now.rev,
            "ply": now.ply,
        });
        text.extend_from_slice(drawing.position());
        append_fields!(&mut text, {
            "turn": state.turn().map(Seat::number),
        });
        text.extend_from_slice(drawing.actions());
        append_fields!(&mut text, {
            "seats": List(roster.seats.iter().map(player)),
            "yours": Seats(Seat::ALL.map(|seat| state.sits(&viewer.name, seat))),
            "connected": roster.connected,
            "spectators": roster.spectators,
            "watchers": roster.watchers,
            "claimable": roster.claimable,
            "clocks_ms": times.clocks_ms,
            "result": now.result.map(GameResult::from),
            "next": roster.next,
            "offer": offer,
            "repetition": info.repetition,
            "tournament": info.tournament,
        });
        text.extend_from_slice(drawing.view());
        append_fields!(&mut text, {
            "outcome": now.result.map(|result| result.explain(&state.names())),
            "first": info.first.number(),
            "private": info.private,
            "owner": info.owner,
            "invited": info.invited,
            "clock": info.clock.map(Word),
            "ticking": state.ticking().map(Seat::number),
            "free_ms": times.free_ms,
            "claimable_in_ms": times.claimable_in_ms,
            "round_trips_ms": details.round_trips_ms,
            "lenders": details.lenders,
            "rated": details.rated,
            "ratings": details.ratings,
            "rating_changes": details.rating_changes,
        });
        if let Some(actions) = self.actions {
            append_fields!(&mut text, {
                "actions": List(actions.iter().copied().map(view::notation)),
            });
        }
        line::finish(text, &Can::new(known, viewer), ticket)
    }
}
