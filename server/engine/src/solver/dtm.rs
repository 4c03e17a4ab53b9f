//! What a table says of a position.

use std::cmp::Ordering;

use parlor_games::Dice;
use parlor_protocol::Value;

use crate::eval::Searchable;

/// Distance to mate: a position's value for the side to move, with the turns that are left.
///
/// It is 0 for a draw, and else one more than those turns. The loser is always the one to move at
/// the end, so an odd number of turns is a win. Greater is better for the mover.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Dtm(u16);

impl Dtm {
    pub const DRAW: Self = Self(0);
    pub const LOST: Self = Self(1);

    /// The game ends in so many turns: a win if they are odd, and else a loss.
    #[inline]
    pub const fn in_turns(turns: u16) -> Self {
        Self(turns + 1)
    }

    #[inline]
    pub fn from_byte(byte: u8) -> Self {
        Self(byte.into())
    }

    /// For a distance of up to 254 turns, which every Morris table keeps to.
    #[inline]
    pub fn to_byte(self) -> u8 {
        self.0 as u8
    }

    /// The turns until the game ends; `None` for a draw.
    #[inline]
    pub fn turns(self) -> Option<u16> {
        self.0.checked_sub(1)
    }

    #[inline]
    pub fn is_win(self) -> bool {
        self != Self::DRAW && self.0.is_multiple_of(2)
    }

    /// What a turn that leads here is worth to the one who plays it.
    #[inline]
    pub fn before(self) -> Self {
        if self == Self::DRAW {
            self
        } else {
            Self(self.0.saturating_add(1))
        }
    }

    #[inline]
    fn merit(self) -> i32 {
        match i32::from(self.0) {
            0 => 0,
            n if self.is_win() => i32::MAX - n,
            n => n - i32::MAX,
        }
    }

    pub fn value(self) -> Value {
        match self.turns() {
            None => Value::Draw,
            Some(turns) if self.is_win() => Value::Win(turns),
            Some(turns) => Value::Loss(turns),
        }
    }
}

impl Ord for Dtm {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.merit().cmp(&other.merit())
    }
}

impl PartialOrd for Dtm {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A table of exact values. It ignores the `repetition` option.
pub trait Probe<S: Searchable>: Send + Sync {
    /// The value of a position at the start of a turn, if the table has it.
    fn probe(&self, game: &S) -> Option<Dtm>;

    /// Each turn with what it is worth to the mover, if the table has them all.
    fn rate_turns(&self, game: &S) -> Option<Vec<(S::Move, Dtm)>> {
        let rate = |turn| Some((turn, self.probe(&game.make(turn))?.before()));
        game.moves().into_iter().map(rate).collect()
    }

    /// The quickest win or the slowest loss, or else any turn that draws.
    fn best_turn(&self, game: &S) -> Option<(S::Move, Dtm)> {
        self.rate_turns(game)?
            .into_iter()
            .max_by_key(|&(_, dtm)| dtm)
    }

    /// The best of these rated turns; the dice choose among equals. Of the drawing turns, the best leave the
    /// opponent the most replies that lose.
    fn choose(
        &self,
        game: &S,
        mut rated: Vec<(S::Move, Dtm)>,
        dice: &mut Dice,
    ) -> Option<(S::Move, Dtm)> {
        let traps = |turn| {
            let replies = self.rate_turns(&game.make(turn)).unwrap_or_default();
            replies.iter().filter(|(_, dtm)| *dtm < Dtm::DRAW).count()
        };
        dice.shuffle(&mut rated);
        let rated = rated.into_iter();
        rated.max_by_key(|&(turn, dtm)| (dtm, (dtm == Dtm::DRAW).then(|| traps(turn))))
    }
}
