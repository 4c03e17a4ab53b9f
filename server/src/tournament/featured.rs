//! Which tournament a projector shows, when it has not been given one.

use std::time::Duration;

use parlor_protocol::{Clock, Id, tournament::Stage};

use super::state::Tournament;

/// A podium stays for this long whatever else is on,
const CEREMONY: Duration = Duration::from_secs(3 * 60);
/// and for this long if no other tournament is being played.
const EVENING: Duration = Duration::from_secs(6 * 3600);
/// A running tournament that has had no game on for this long is not the one that the room is playing.
const LULL: Duration = Duration::from_secs(3600);

/// Weakest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// It is played over days, or has been left standing.
    Dormant,
    /// The one with the most entrants.
    Open(usize),
    /// The one that ended last.
    Won(u64),
    Playing(usize),
    JustWon(u64),
}

impl Tournament {
    fn claim(&self, now: u64) -> Option<Claim> {
        let changed = self.changed.unwrap_or_default();
        let still = Duration::from_secs(now.saturating_sub(changed));
        let is_over_days = self.plan.terms.clock.is_some_and(Clock::is_days);
        let is_on = || !is_over_days && (still < LULL || !self.pending().is_empty());
        match self.stage {
            Stage::Open => Some(Claim::Open(self.entrants.len())),
            Stage::Running if is_on() => Some(Claim::Playing(self.entrants.len())),
            Stage::Running => Some(Claim::Dormant),
            Stage::Finished if still >= EVENING || self.info().winners.is_empty() => None,
            Stage::Finished if still < CEREMONY => Some(Claim::JustWon(changed)),
            Stage::Finished => Some(Claim::Won(changed)),
        }
    }
}

/// `now` is in seconds since 1970. Of two with the same claim, it is the later in the list.
pub fn featured<'a>(all: impl Iterator<Item = &'a Tournament>, now: u64) -> Option<Id> {
    let claims = all.filter_map(|it| Some((it.claim(now)?, it.id)));
    let strongest = claims.max_by(|one, other| one.0.cmp(&other.0));
    strongest.map(|(_, id)| id)
}
