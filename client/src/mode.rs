//! The choice of who plays, which plain mode and the full screen both offer.

use parlor_protocol::{Level, MatchState, Occupant, Seat, Who};

/// Who plays: human or computer on each side.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    HvH,
    HvR,
    RvR,
}

impl Mode {
    pub const ALL: [Self; 3] = [Self::HvH, Self::HvR, Self::RvR];

    pub fn of(state: &MatchState) -> Self {
        Self::ALL[state
            .roster
            .seats
            .iter()
            .filter_map(Occupant::level)
            .count()
            .min(2)]
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::HvH => "human v human",
            Self::HvR => "human v robot",
            Self::RvR => "robot v robot",
        }
    }

    /// Against a computer, the human keeps the side that is on turn.
    pub fn seats(self, turn: Seat, level: Level) -> [Who; 2] {
        Seat::ALL.map(|seat| {
            if self == Self::HvH || (self == Self::HvR && seat == turn) {
                Who::Me
            } else {
                Who::Computer(level)
            }
        })
    }
}
