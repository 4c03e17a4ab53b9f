//! Writes a state once for all who watch it.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, PoisonError},
};

use parlor_protocol::{Info, Offer, Roster, Update, family::details::Details};

use crate::{
    event::Can,
    known::{Known, Times},
};

/// A crowd may be handed several updates at a time, and there may be several crowds.
const KEPT: usize = 64;

/// The latest lines that were written for spectators. Its clones share them.
#[derive(Clone, Default)]
pub struct StateCache(Arc<Mutex<VecDeque<Entry>>>);

/// A line, with all that went into it.
struct Entry {
    now: Update,
    times: Times,
    can: Can,
    roster: Roster,
    offer: Option<Offer>,
    info: Info,
    details: Details,
    line: String,
}

impl StateCache {
    /// The line for someone with no seat. `write` is called only if nobody had the same one just now.
    pub(crate) fn line(
        &self,
        known: Known<'_>,
        can: Can,
        write: impl FnOnce() -> String,
    ) -> String {
        let (state, times) = (known.state, known.times());
        let fits = |entry: &&Entry| {
            entry.now == state.now
                && entry.times == times
                && entry.can == can
                && entry.roster == state.roster
                && entry.offer == state.offer
                && entry.info == state.info
                && entry.details == *known.details
        };
        let mut entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(entry) = entries.iter().find(fits) {
            return entry.line.clone();
        }
        let line = write();
        entries.truncate(KEPT - 1);
        entries.push_front(Entry {
            now: state.now.clone(),
            times,
            can,
            roster: state.roster.clone(),
            offer: state.offer.clone(),
            info: state.info.clone(),
            details: known.details.clone(),
            line: line.clone(),
        });
        line
    }
}
