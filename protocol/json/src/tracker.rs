//! The least that must be remembered to write whole states.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
    time::Instant,
};

use parlor_protocol::{
    Event, Id, MatchState,
    family::{
        AnyEvent,
        details::{self, Details},
    },
};

use crate::{
    cache::StateCache,
    known::{Known, Matches},
    version::Version,
};

/// The server drops a connection from its older finished matches without a word, and keeps fewer than this.
const FINISHED_KEPT: usize = 64;

/// Keeps the state of each match that a connection is in, for a writer that has no fuller model of them.
pub struct Tracker {
    matches: BTreeMap<Id, Tracked>,
    /// The details that came ahead of a new match's snapshot.
    early: Option<(Id, Details)>,
    /// Oldest first.
    finished: VecDeque<Id>,
    now: Instant,
    cache: Option<StateCache>,
}

struct Tracked {
    version: Arc<Version>,
    clocks_read: Instant,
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
            cache: None,
        }
    }

    /// The same, but an event is taken in once for all trackers that share this cache.
    #[must_use]
    pub fn sharing(mut self, cache: StateCache) -> Self {
        self.cache = Some(cache);
        self
    }

    /// Takes in an event that arrived at `now`.
    pub fn receive(&mut self, event: &AnyEvent, now: Instant) {
        self.now = now;
        let Some(id) = event.match_id() else {
            return;
        };
        match event {
            AnyEvent::Core(Event::Snapshot(state)) => self.enter(state),
            AnyEvent::Core(Event::Update(_) | Event::Roster(..) | Event::Offer(..)) => {
                self.change(id, event);
            }
            AnyEvent::Core(Event::Left(_)) => {
                self.matches.remove(&id);
                self.finished.retain(|&other| other != id);
            }
            AnyEvent::Details(details::Event::Match(_, details)) => {
                if self.matches.contains_key(&id) {
                    self.change(id, event);
                } else {
                    self.early = Some((id, details.clone()));
                }
            }
            _ => {}
        }
    }

    fn enter(&mut self, state: &MatchState) {
        let id = state.id();
        let (details, details_read) = match self.matches.get(&id) {
            Some(tracked) => (tracked.version.details.clone(), tracked.details_read),
            None => {
                let early = self.early.take().filter(|early| early.0 == id);
                (early.map(|early| early.1).unwrap_or_default(), self.now)
            }
        };
        let tracked = Tracked {
            version: Version::new(state, details).into(),
            clocks_read: self.now,
            details_read,
        };
        self.matches.insert(id, tracked);
        self.note(id, state.now.result.is_some());
    }

    fn change(&mut self, id: Id, event: &AnyEvent) {
        let Some(tracked) = self.matches.get_mut(&id) else {
            return;
        };
        let was_finished = tracked.version.state.now.result.is_some();
        tracked.version = match &self.cache {
            Some(cache) => cache.after(&tracked.version, event),
            None => tracked.version.after(event).into(),
        };
        match event {
            AnyEvent::Core(Event::Update(update)) => {
                tracked.clocks_read = self.now;
                if was_finished || update.result.is_some() {
                    self.note(id, update.result.is_some());
                }
            }
            AnyEvent::Details(_) => tracked.details_read = self.now,
            _ => {}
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
            &tracked.version.state,
            age(tracked.clocks_read),
            &tracked.version.details,
            age(tracked.details_read),
        ))
    }

    fn ids(&self) -> Vec<Id> {
        self.matches.keys().copied().collect()
    }
}
