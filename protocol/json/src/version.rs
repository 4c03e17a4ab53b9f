//! A match between two events. It never changes, so all connections that know the same can share one.

use parlor_protocol::{
    MatchState,
    family::{
        AnyEvent,
        details::{self, Details},
    },
};

#[derive(PartialEq, Eq)]
pub struct Version {
    /// Without its actions: only a snapshot's line has them, and the snapshot brings them.
    pub state: MatchState,
    pub details: Details,
}

impl Version {
    pub fn new(state: &MatchState, details: Details) -> Self {
        let state = MatchState {
            info: state.info.clone(),
            roster: state.roster.clone(),
            now: state.now.clone(),
            actions: Vec::new(),
            offer: state.offer.clone(),
        };
        Self { state, details }
    }

    pub fn after(&self, event: &AnyEvent) -> Self {
        let mut next = Self::new(&self.state, self.details.clone());
        match event {
            AnyEvent::Core(event) => next.state.apply(event),
            AnyEvent::Details(details::Event::Match(_, details)) => next.details = details.clone(),
            _ => {}
        }
        next.state.actions = Vec::new();
        next
    }
}
