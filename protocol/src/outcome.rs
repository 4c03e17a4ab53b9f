use serde::{Deserialize, Serialize};

use crate::Seat;

word_enum! {
    /// Why a match ended.
    Reason, "a reason" {
        /// Morris: the seat to move has fewer than three men.
        TwoMen = "two_men",
        /// Morris: the seat to move has no move.
        Blocked = "blocked",
        /// Twelve Men's Morris: the placing has ended with no empty point.
        BoardFull = "board_full",
        /// Onitama: the loser's master was captured.
        MasterCaptured = "master_captured",
        /// Onitama: the winner's master reached the opposing temple.
        TempleReached = "temple_reached",
        /// Tribe: the last monster was defeated.
        Artifact = "artifact",
        /// Tribe: the soldier's health reached 0.
        Died = "died",
        /// Under the `repetition` option, a position occurred for the third time.
        Repetition = "repetition",
        /// Under the `repetition` option, 100 turns of Morris passed with no put and no removal.
        NoProgress = "no_progress",
        /// The match reached [`MAX_PLIES`](crate::MAX_PLIES).
        MoveLimit = "move_limit",
        /// A player gave up.
        Resigned = "resigned",
        /// The players agreed to a draw.
        Agreed = "agreed",
        /// The match was called off, and counts for nobody.
        Aborted = "aborted",
        /// A clock ran out.
        Timeout = "timeout",
        /// A player, or both, stayed away too long.
        Abandoned = "abandoned",
    }
}

impl Reason {
    /// Whether the actions alone lead to this ending, with no decision by a player or a clock.
    pub fn is_by_rule(self) -> bool {
        !matches!(
            self,
            Self::Resigned | Self::Agreed | Self::Aborted | Self::Timeout | Self::Abandoned
        )
    }
}

/// How a match ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Outcome {
    /// `None` for a draw, a lost run, or a match that nobody won.
    pub winner: Option<Seat>,
    /// Why it ended.
    pub reason: Reason,
}

impl Outcome {
    /// A win for this seat.
    pub const fn win(winner: Seat, reason: Reason) -> Self {
        Self {
            winner: Some(winner),
            reason,
        }
    }

    /// An ending that nobody won; [`is_draw`](Self::is_draw) says whether it scores.
    pub const fn no_winner(reason: Reason) -> Self {
        Self {
            winner: None,
            reason,
        }
    }

    /// Whether both sides earned half a point, as opposed to a match that was called off or lost by all.
    pub fn is_draw(self) -> bool {
        matches!(
            self.reason,
            Reason::BoardFull
                | Reason::Repetition
                | Reason::NoProgress
                | Reason::MoveLimit
                | Reason::Agreed
        )
    }

    /// The score as PGN writes it, with `0-0` when nobody scored.
    pub fn score(self) -> &'static str {
        match self.winner {
            Some(Seat::One) => "1-0",
            Some(Seat::Two) => "0-1",
            None if self.is_draw() => "1/2-1/2",
            None => "0-0",
        }
    }

    /// One sentence that says why the match ended, given what to call each seat.
    pub fn explain(self, names: &[String; 2]) -> String {
        let seat = self.winner.unwrap_or(Seat::One);
        let (winner, loser) = (&names[seat], &names[!seat]);
        match (self.reason, self.winner) {
            (Reason::TwoMen, _) => format!("{loser} has fewer than three men."),
            (Reason::Blocked, _) => format!("{loser} has no move left."),
            (Reason::BoardFull, _) => "The board is full.".into(),
            (Reason::MasterCaptured, _) => format!("{winner} captured the master."),
            (Reason::TempleReached, _) => format!("{winner} reached the temple."),
            (Reason::Artifact, _) => "The artifact is found, and the tribe is saved.".into(),
            (Reason::Died, _) => "The soldier has fallen in the desert.".into(),
            (Reason::Repetition, _) => "The same position came up three times.".into(),
            (Reason::NoProgress, _) => "100 turns passed without a removal.".into(),
            (Reason::MoveLimit, _) => "The match reached its limit of 5,000 moves.".into(),
            (Reason::Resigned, Some(_)) => format!("{loser} resigned."),
            (Reason::Resigned, None) => "The soldier gave up the search.".into(),
            (Reason::Agreed, _) => "The players agreed to a draw.".into(),
            (Reason::Aborted, _) => "The match was called off.".into(),
            (Reason::Timeout, Some(_)) => format!("{loser} ran out of time."),
            (Reason::Timeout, None) => "Time ran out.".into(),
            (Reason::Abandoned, Some(_)) => format!("{loser} was away too long."),
            (Reason::Abandoned, None) => "Both players were away too long.".into(),
        }
    }
}
