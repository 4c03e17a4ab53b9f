//! What the receiver of an event knows already. An update says only what changed, and a `state` is whole.

use std::time::Duration;

use parlor_protocol::{Id, MatchState, family::details::Details, millis};

/// The matches that a connection is in, with every event so far taken in.
pub trait Matches {
    /// One of them.
    fn get(&self, id: Id) -> Option<Known<'_>>;
    /// All of them.
    fn ids(&self) -> Vec<Id>;
}

/// One match, as the server last described it.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    pub(crate) state: &'a MatchState,
    pub(crate) details: &'a Details,
    clocks_age: Duration,
    details_age: Duration,
}

/// The times that run by themselves, as they stand now.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Times {
    pub clocks_ms: Option<[u32; 2]>,
    pub free_ms: u32,
    pub claimable_in_ms: [Option<u32>; 2],
}

impl<'a> Known<'a> {
    /// `clocks_age` is the time since the last update or snapshot came, and `details_age` since the details did.
    pub fn new(
        state: &'a MatchState,
        clocks_age: Duration,
        details: &'a Details,
        details_age: Duration,
    ) -> Self {
        Self {
            state,
            details,
            clocks_age,
            details_age,
        }
    }

    pub(crate) fn times(&self) -> Times {
        let details_age = millis(self.details_age);
        let mut clocks_ms = self.state.now.clocks_ms;
        if let (Some(clocks), Some(seat)) = (&mut clocks_ms, self.state.ticking()) {
            let mut spent = millis(self.clocks_age);
            if self.details.free_ms > 0 {
                spent = spent.min(details_age.saturating_sub(self.details.free_ms));
            }
            clocks[seat] = clocks[seat].saturating_sub(spent);
        }
        let left = |wait: Option<u32>| Some(wait?.saturating_sub(details_age));
        Times {
            clocks_ms,
            free_ms: self.details.free_ms.saturating_sub(details_age),
            claimable_in_ms: self.details.claimable_in_ms.map(left),
        }
    }
}
