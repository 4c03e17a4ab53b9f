//! The matches that a connection is in.

use std::{
    collections::{BTreeMap, VecDeque},
    time::Instant,
};

use parlor_protocol::{Id, MatchEvent, MatchState, Name};

use super::{changes, known_match::KnownMatch, news::MatchNews};

/// A bot may never leave a match, so only the latest finished ones are kept.
pub const FINISHED_KEPT: usize = 1000;
/// Of those, this many keep their earlier positions.
const HISTORIES_KEPT: usize = 16;

#[derive(Default)]
pub struct Matches {
    known: BTreeMap<Id, KnownMatch>,
    /// The finished ones, oldest first.
    finished: VecDeque<Id>,
    /// Ours, as they were when we left them to stop their clocks.
    paused: BTreeMap<Id, MatchState>,
}

impl Matches {
    pub fn get(&self, id: Id) -> Option<&KnownMatch> {
        self.known.get(&id)
    }

    pub fn get_mut(&mut self, id: Id) -> Option<&mut KnownMatch> {
        self.known.get_mut(&id)
    }

    pub fn iter(&self) -> impl Iterator<Item = &KnownMatch> {
        self.known.values()
    }

    pub fn insert(&mut self, state: MatchState, now: Instant) {
        let id = state.id();
        let known = KnownMatch::new(state, now);
        let is_finished = known.is_finished();
        self.remove(id);
        self.paused.remove(&id);
        self.known.insert(id, known);
        if is_finished {
            self.note_finished(id);
        }
    }

    /// Each match's times stand still until the server tells of it again.
    pub fn stop_clocks(&mut self, now: Instant) {
        for known in self.known.values_mut() {
            known.stop_clocks(now);
        }
    }

    pub fn paused(&self) -> impl Iterator<Item = &MatchState> {
        self.paused.values()
    }

    /// We are no longer in this match.
    pub fn left(&mut self, id: Id, me: &Name) {
        if let Some(known) = self
            .get(id)
            .filter(|known| known.can_pause() && known.is_played_by(me))
        {
            self.paused.insert(id, known.state().clone());
        }
        self.remove(id);
    }

    fn remove(&mut self, id: Id) {
        if self.known.remove(&id).is_some() {
            self.finished.retain(|&other| other != id);
        }
    }

    /// Takes in an event that changes the state of a known match.
    pub fn apply(&mut self, id: Id, event: &MatchEvent, me: &Name, now: Instant) -> Vec<MatchNews> {
        let Some(known) = self.known.get_mut(&id) else {
            return Vec::new();
        };
        let before = known.state().clone();
        known.apply(event, now);
        let news = changes::between(&before, known.state(), me);
        match (before.now.result.is_some(), known.is_finished()) {
            (false, true) => self.note_finished(id),
            (true, false) => self.finished.retain(|&other| other != id),
            (true, true) | (false, false) => {}
        }
        news
    }

    fn note_finished(&mut self, id: Id) {
        self.finished.push_back(id);
        if let Some(older) = self.finished.iter().nth_back(HISTORIES_KEPT)
            && let Some(known) = self.known.get_mut(older)
        {
            known.forget_history();
        }
        if self.finished.len() > FINISHED_KEPT
            && let Some(oldest) = self.finished.pop_front()
        {
            self.known.remove(&oldest);
        }
    }
}
