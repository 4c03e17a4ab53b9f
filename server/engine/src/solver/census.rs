//! Tables counted up.

use std::fmt;

use super::Dtm;

/// How many positions the side to move wins, draws and loses, and the most turns that any of them takes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Census {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub longest: u16,
}

impl Census {
    #[inline]
    pub(super) fn add(&mut self, dtm: Dtm) {
        match dtm.turns() {
            None => self.draws += 1,
            Some(_) if dtm.is_win() => self.wins += 1,
            Some(_) => self.losses += 1,
        }
        self.longest = self.longest.max(dtm.turns().unwrap_or(0));
    }
}

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            wins,
            draws,
            losses,
            longest,
        } = self;
        write!(
            f,
            "{wins} wins, {draws} draws, {losses} losses, longest {longest} turns"
        )
    }
}
