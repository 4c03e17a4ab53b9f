//! What the receiver of an event knows already. An update says only what changed, and a `state` is whole.

use std::time::Duration;

use parlor_protocol::{MatchState, millis};

/// One match, as the server last described it.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    pub state: &'a MatchState,
    /// The time since the last update or snapshot came.
    pub update_age: Duration,
    /// The time since the last roster or snapshot came.
    pub roster_age: Duration,
}

/// The times that run by themselves, as they stand now.
impl Known<'_> {
    pub fn clocks_ms(&self) -> Option<[u32; 2]> {
        let mut clocks = self.state.now.clocks_ms?;
        if let Some(seat) = self.state.ticking() {
            let spent = millis(self.update_age).saturating_sub(self.state.now.free_ms);
            clocks[seat] = clocks[seat].saturating_sub(spent);
        }
        Some(clocks)
    }

    pub fn free_ms(&self) -> u32 {
        let free_ms = self.state.now.free_ms;
        free_ms.saturating_sub(millis(self.update_age))
    }

    pub fn claimable_in_ms(&self) -> [Option<u32>; 2] {
        let left = |wait: Option<u32>| Some(wait?.saturating_sub(millis(self.roster_age)));
        self.state.roster.claimable_in_ms.map(left)
    }
}
