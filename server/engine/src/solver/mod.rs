//! Six Men's Morris, solved: the value of every position, with its distance to the end.

mod build;
mod cache;
mod index;

use std::{cmp::Ordering, path::Path};

use index::Index;
use parlor_games::{Dice, Rules, morris::Morris};
use parlor_protocol::{Action, Value};

use crate::eval::Searchable;

/// A position's value for the side to move: 0 for a draw, else one more than the turns left. The loser is
/// always the one to move at the end, so an odd distance is a win. Greater is better for the mover.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Fate(u8);

impl Fate {
    const DRAW: Self = Self(0);
    const LOST: Self = Self(1);

    fn is_win(self) -> bool {
        self != Self::DRAW && self.0.is_multiple_of(2)
    }

    /// What a turn that leads here is worth to the one who plays it.
    #[inline]
    fn before(self) -> Self {
        if self == Self::DRAW {
            self
        } else {
            Self(self.0.saturating_add(1))
        }
    }

    #[inline]
    fn merit(self) -> i16 {
        match self.0 {
            0 => 0,
            n if self.is_win() => 256 - i16::from(n),
            n => i16::from(n) - 256,
        }
    }

    fn value(self) -> Value {
        match self.0 {
            0 => Value::Draw,
            n if self.is_win() => Value::Win(u16::from(n) - 1),
            n => Value::Loss(u16::from(n) - 1),
        }
    }
}

impl Ord for Fate {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.merit().cmp(&other.merit())
    }
}

impl PartialOrd for Fate {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The moving phase counted up: every position with 3 to 6 men a side and one side to move.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Census {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub longest: u16,
}

pub struct Solution {
    index: Index,
    fates: Vec<u8>,
}

impl Solution {
    /// Reads the cached table or, failing that, builds it on all cores and reports its progress in percent.
    pub fn obtain(cache: Option<&Path>, progress: &dyn Fn(u8)) -> Self {
        let index = Index::new();
        let fates = cache
            .and_then(|path| cache::read(path, index.len()))
            .unwrap_or_else(|| {
                let fates = build::build(&index, progress);
                // Without a cache, the only cost is to build it again next time.
                let _ = cache.map(|path| cache::write(path, &fates));
                fates
            });
        Self { index, fates }
    }

    /// Whether the table knows this position. It knows all that a game from the standard start can reach.
    pub fn covers(game: &Morris) -> bool {
        let next = if game.position().removing {
            game.actions().first().map(|&action| game.after(action))
        } else {
            None
        };
        index::split(next.as_ref().unwrap_or(game)).is_some()
    }

    /// The table's size in bytes.
    pub fn size(&self) -> usize {
        self.fates.len()
    }

    fn fate(&self, game: &Morris) -> Option<Fate> {
        index::split(game).map(|(layer, men)| Fate(self.fates[self.index.place(layer, men)]))
    }

    /// The value of an unfinished game and a best action; the dice choose among equals. Of the drawing turns,
    /// the best leave the opponent the most replies that lose.
    pub fn best(&self, game: &Morris, dice: &mut Dice) -> Option<(Value, Action)> {
        let mut turns = game.moves();
        dice.shuffle(&mut turns);
        let rated = turns.into_iter().filter_map(|turn| {
            let next = game.make(turn);
            let fate = self.fate(&next)?.before();
            let loses = |reply: &_| self.fate(&next.make(*reply)).is_some_and(Fate::is_win);
            let traps = if fate == Fate::DRAW {
                next.moves().into_iter().filter(loses).count()
            } else {
                0
            };
            Some((fate, traps, turn))
        });
        let (fate, _, turn) = rated.max_by_key(|&(fate, traps, _)| (fate, traps))?;
        Some((fate.value(), Morris::first_action(turn)))
    }

    pub fn census(&self) -> Census {
        let playable = |set: &u16| (3..=6).contains(&set.count_ones());
        let mut census = Census::default();
        for own in (0..=u16::MAX).filter(playable) {
            for other in index::subsets(!own).filter(playable) {
                let (count, turns) =
                    match Fate(self.fates[self.index.place(0, [own, other])]).value() {
                        Value::Win(turns) => (&mut census.wins, turns),
                        Value::Loss(turns) => (&mut census.losses, turns),
                        _ => (&mut census.draws, 0),
                    };
                *count += 1;
                census.longest = census.longest.max(turns);
            }
        }
        census
    }
}
