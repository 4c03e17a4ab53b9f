//! Writes a state once for all who get it. Only the few fields that depend on the reader are written for each.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, PoisonError},
};

use parlor_protocol::{Info, Offer, Roster, Update, family::details::Details};

use crate::{
    event::{Can, Viewer, state},
    known::{Known, Times},
    line::{self, Ticket},
};

/// A crowd may be handed several updates at a time, and there may be several crowds.
const KEPT: usize = 64;
/// Room for a reader's own fields.
const PERSONAL: usize = 320;

/// The latest states that were written. Its clones share them.
#[derive(Clone, Default)]
pub struct StateCache(Arc<Mutex<VecDeque<Box<Entry>>>>);

/// The fields that are the same for everyone, with all that went into them.
struct Entry {
    now: Update,
    times: Times,
    roster: Roster,
    offer: Option<Offer>,
    info: Info,
    details: Details,
    /// A line without its end, and without the reader's seats.
    text: Vec<u8>,
    /// Where those go.
    gap: usize,
}

impl Entry {
    fn new(known: Known<'_>, times: Times) -> Self {
        let mut text = Vec::with_capacity(line::USUAL_LENGTH);
        text.extend_from_slice(br#"{"event":"state""#);
        line::append_fields(&mut text, &state::Head::new(known));
        let gap = text.len();
        line::append_fields(&mut text, &state::Body::new(known));
        Self {
            now: known.state.now.clone(),
            times,
            roster: known.state.roster.clone(),
            offer: known.state.offer.clone(),
            info: known.state.info.clone(),
            details: known.details.clone(),
            text,
            gap,
        }
    }

    fn fits(&self, known: Known<'_>, times: Times) -> bool {
        let state = known.state;
        self.now == state.now
            && self.times == times
            && self.roster == state.roster
            && self.offer == state.offer
            && self.info == state.info
            && self.details == *known.details
    }
}

impl StateCache {
    /// A `state` without its `actions`. It is a reply if it has a ticket.
    pub(crate) fn line(
        &self,
        known: Known<'_>,
        viewer: &Viewer,
        ticket: Option<&Ticket>,
    ) -> String {
        let times = known.times();
        let mut entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let place = entries.iter().position(|entry| entry.fits(known, times));
        let place = place.unwrap_or_else(|| {
            entries.truncate(KEPT - 1);
            entries.push_front(Entry::new(known, times).into());
            0
        });
        let Entry { text, gap, .. } = &*entries[place];

        let mut bytes = Vec::with_capacity(text.len() + PERSONAL);
        bytes.extend_from_slice(&text[..*gap]);
        line::append_fields(&mut bytes, &state::Yours::new(known, viewer));
        bytes.extend_from_slice(&text[*gap..]);
        line::finish(bytes, &Can::new(known, viewer), ticket)
    }
}
