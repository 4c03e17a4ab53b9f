//! When the TV moves on from its match.

use std::time::{Duration, Instant};

use super::KnownMatch;

/// How long it shows a result, or a board whose player on turn has gone.
const LINGER: Duration = Duration::from_secs(4);
/// How long it shows a board on which nobody moves, if another is livelier.
const STALLED: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct TvTimer {
    /// What the wait began with: the match's revision, and whether it was deserted.
    seen: Option<(u32, bool)>,
    pub due: Option<Instant>,
}

impl TvTimer {
    /// Whether it is time to look for another match.
    pub fn moves_on(&mut self, known: &KnownMatch, now: Instant) -> bool {
        let state = known.state();
        let is_dead = state.turn().is_none_or(|seat| !state.is_connected(seat));
        let seen = Some((state.now.rev, is_dead));
        if self.seen != seen {
            self.seen = seen;
            self.due = Some(now + if is_dead { LINGER } else { STALLED });
        } else if self.due.is_some_and(|due| due <= now) {
            self.due = Some(now + LINGER);
            return true;
        }
        false
    }
}
