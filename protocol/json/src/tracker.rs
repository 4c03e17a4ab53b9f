//! The least that must be remembered to write whole states.

use std::{
    collections::{BTreeMap, VecDeque},
    time::Instant,
};

use parlor_protocol::{
    Event, Id, MatchState,
    family::{
        AnyEvent,
        details::{self, Details},
    },
};

use crate::known::{Known, Matches};

/// The server drops a connection from its older finished matches without a word, and keeps fewer than this.
const FINISHED_KEPT: usize = 64;

/// Keeps the state of each match that a connection is in, for a writer that has no fuller model of them.
pub struct Tracker {
    matches: BTreeMap<Id, Box<Tracked>>,
    /// The details that came ahead of a new match's snapshot.
    early: Option<(Id, Details)>,
    /// Oldest first.
    finished: VecDeque<Id>,
    now: Instant,
}

struct Tracked {
    state: MatchState,
    clocks_read: Instant,
    details: Details,
    details_read: Instant,
}

impl Tracker {
    /// With no matches yet.
    pub fn new(now: Instant) -> Self {
        Self {
            matches: BTreeMap::new(),
            early: None,
            finished: VecDeque::new(),
            now,
        }
    }

    /// Takes in an event that arrived at `now`.
    pub fn receive(&mut self, event: &AnyEvent, now: Instant) {
        self.now = now;
        if let AnyEvent::Details(details::Event::Match(id, details)) = event {
            self.set_details(*id, details.clone());
        } else if let (AnyEvent::Core(event), Some(id)) = (event, event.match_id()) {
            self.change(id, event);
        }
    }

    fn set_details(&mut self, id: Id, details: Details) {
        match self.matches.get_mut(&id) {
            Some(tracked) => (tracked.details, tracked.details_read) = (details, self.now),
            None => self.early = Some((id, details)),
        }
    }

    fn change(&mut self, id: Id, event: &Event) {
        if let Event::Left(_) = event {
            self.matches.remove(&id);
            self.finished.retain(|&other| other != id);
            return;
        }
        if let Some(tracked) = self.matches.get_mut(&id) {
            let was_finished = tracked.state.now.result.is_some();
            tracked.state.apply(event);
            if matches!(event, Event::Snapshot(_) | Event::Update(_)) {
                tracked.clocks_read = self.now;
                let is_finished = tracked.state.now.result.is_some();
                if was_finished || is_finished {
                    self.note(id, is_finished);
                }
            }
        } else if let Event::Snapshot(state) = event {
            let early = self.early.take().filter(|early| early.0 == id);
            let tracked = Tracked {
                state: MatchState::clone(state),
                clocks_read: self.now,
                details: early.map(|early| early.1).unwrap_or_default(),
                details_read: self.now,
            };
            self.matches.insert(id, tracked.into());
            self.note(id, state.now.result.is_some());
        }
    }

    fn note(&mut self, id: Id, is_finished: bool) {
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

impl Matches for Tracker {
    fn get(&self, id: Id) -> Option<Known<'_>> {
        let tracked = self.matches.get(&id)?;
        let age = |read| self.now.saturating_duration_since(read);
        Some(Known::new(
            &tracked.state,
            age(tracked.clocks_read),
            &tracked.details,
            age(tracked.details_read),
        ))
    }

    fn ids(&self) -> Vec<Id> {
        self.matches.keys().copied().collect()
    }
}
