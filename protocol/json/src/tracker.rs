//! The least that must be remembered to write whole states.

use std::{
    collections::{BTreeMap, VecDeque},
    time::Instant,
};

use parlor_protocol::{Id, MatchEvent, MatchState, Name};

use crate::{known::Known, state::Setting, writer::Members};

/// The server drops a connection from its older finished matches without a word, and keeps fewer than this.
const FINISHED_KEPT: usize = 64;

/// The state of each match that a connection is in.
#[derive(Default)]
pub struct Tracker {
    matches: BTreeMap<Id, Box<Tracked>>,
    /// Oldest first.
    finished: VecDeque<Id>,
}

pub struct Tracked {
    state: MatchState,
    /// The state's [`Setting`], which a move leaves as it is.
    pub setting: Members,
    update_came: Instant,
    roster_came: Instant,
}

impl Tracked {
    pub fn at(&self, now: Instant) -> Known<'_> {
        Known {
            state: &self.state,
            update_age: now.saturating_duration_since(self.update_came),
            roster_age: now.saturating_duration_since(self.roster_came),
        }
    }
}

impl Tracker {
    pub fn get(&self, id: Id) -> Option<&Tracked> {
        self.matches.get(&id).map(Box::as_ref)
    }

    pub fn all(&self) -> impl Iterator<Item = &Tracked> {
        self.matches.values().map(Box::as_ref)
    }

    /// Takes in an event that came for `reader` at `now`.
    pub fn receive(&mut self, event: &MatchEvent, reader: &Name, now: Instant) {
        let id = event.id();
        if let MatchEvent::Snapshot(state) = event {
            let tracked = Tracked {
                state: MatchState::clone(state),
                setting: Members::of(&Setting::new(state, reader)),
                update_came: now,
                roster_came: now,
            };
            self.matches.insert(id, Box::new(tracked));
            return self.note_finished(id, state.now.result.is_some());
        }
        let Some(tracked) = self.matches.get_mut(&id) else {
            return;
        };
        let was_finished = tracked.state.now.result.is_some();
        tracked.state.apply(event);
        if let MatchEvent::Update(update) = event {
            tracked.update_came = now;
            if was_finished != update.result.is_some() {
                self.note_finished(id, !was_finished);
            }
        } else if let MatchEvent::Roster(..) = event {
            tracked.roster_came = now;
            tracked.setting = Members::of(&Setting::new(&tracked.state, reader));
        } else if let MatchEvent::Left(_) = event {
            self.matches.remove(&id);
            self.note_finished(id, false);
        }
    }

    fn note_finished(&mut self, id: Id, is_finished: bool) {
        self.finished.retain(|&other| other != id);
        if is_finished {
            self.finished.push_back(id);
        }
        if self.finished.len() > FINISHED_KEPT
            && let Some(oldest) = self.finished.pop_front()
        {
            self.matches.remove(&oldest);
        }
    }
}
