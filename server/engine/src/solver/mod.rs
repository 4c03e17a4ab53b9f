//! Six Men's Morris, solved: the value of every position, with its distance to the end.

mod build;
mod cache;
mod dtm;
mod index;
mod tabled;

use std::path::Path;

pub(crate) use dtm::{Dtm, Probe};
use index::Index;
use parlor_games::{Dice, Rules, morris::Morris};
use parlor_protocol::{Action, Value};
pub(crate) use tabled::Tabled;

use crate::eval::Searchable;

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
    values: Vec<u8>,
}

impl Solution {
    /// Reads the cached table or, failing that, builds it on all cores and reports its progress in percent.
    pub fn obtain(cache: Option<&Path>, progress: &dyn Fn(u8)) -> Self {
        let index = Index::new();
        let values = cache
            .and_then(|path| cache::read(path, index.len()))
            .unwrap_or_else(|| {
                let values = build::build(&index, progress);
                // Without a cache, the only cost is to build it again next time.
                let _ = cache.map(|path| cache::write(path, &values));
                values
            });
        Self { index, values }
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
        self.values.len()
    }

    /// The value of an unfinished game and a best action; the dice choose among equals. Of the drawing turns,
    /// the best leave the opponent the most replies that lose.
    pub fn best(&self, game: &Morris, dice: &mut Dice) -> Option<(Value, Action)> {
        let mut turns = game.moves();
        dice.shuffle(&mut turns);
        let rated = turns.into_iter().filter_map(|turn| {
            let next = game.make(turn);
            let dtm = self.probe(&next)?.before();
            let loses = |reply: &_| self.probe(&next.make(*reply)).is_some_and(Dtm::is_win);
            let traps = if dtm == Dtm::DRAW {
                next.moves().into_iter().filter(loses).count()
            } else {
                0
            };
            Some((dtm, traps, turn))
        });
        let (dtm, _, turn) = rated.max_by_key(|&(dtm, traps, _)| (dtm, traps))?;
        Some((dtm.value(), Morris::first_action(turn)))
    }

    pub fn census(&self) -> Census {
        let playable = |set: &u16| (3..=6).contains(&set.count_ones());
        let mut census = Census::default();
        for own in (0..=u16::MAX).filter(playable) {
            for other in index::subsets(!own).filter(playable) {
                let (count, turns) =
                    match Dtm(self.values[self.index.place(0, [own, other])]).value() {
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

impl Probe<Morris> for Solution {
    fn probe(&self, game: &Morris) -> Option<Dtm> {
        let (layer, men) = index::split(game)?;
        Some(Dtm(self.values[self.index.place(layer, men)]))
    }
}
