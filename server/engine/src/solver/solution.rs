//! Six Men's Morris, solved: the value of every position, with its distance to the end.

use std::path::Path;

use parlor_games::{Dice, Rules, morris::Morris};
use parlor_protocol::{
    Action, Seat, Value,
    morris::{Points, Shape},
};

use super::{
    Census, Dtm, Probe, cache,
    morris::{Index, MorrisTable, for_each_subset, split},
};
use crate::eval::Searchable;

const TITLE: &str = "Six Men's Morris";

pub struct Solution(MorrisTable);

impl Solution {
    /// Reads the cached table or, failing that, builds it on all cores and reports its progress in percent.
    pub fn obtain(cache: Option<&Path>, progress: &dyn Fn(u8)) -> Self {
        let cached = cache.and_then(|path| cache::read(path, TITLE));
        let table = cached.and_then(|bytes| MorrisTable::from_bytes(Index::six(), bytes));
        Self(table.unwrap_or_else(|| {
            let table = MorrisTable::build(Index::six(), &|share| progress((100.0 * share) as u8));
            // Without a cache, the only cost is to build it again next time.
            let _ = cache.map(|path| cache::write(path, TITLE, table.bytes()));
            table
        }))
    }

    /// Whether the table knows this position. It knows all that a game from the standard start can reach.
    pub fn covers(game: &Morris) -> bool {
        let next = if game.position().removing {
            game.actions().first().map(|&action| game.after(action))
        } else {
            None
        };
        game.position().shape == Shape::Six && split(next.as_ref().unwrap_or(game)).is_some()
    }

    /// The table's size in bytes.
    pub fn size(&self) -> usize {
        self.0.bytes().len()
    }

    /// The value of an unfinished game and a best action; the dice choose among equals. Of the drawing turns,
    /// the best leave the opponent the most replies that lose.
    pub fn best(&self, game: &Morris, dice: &mut Dice) -> Option<(Value, Action)> {
        let (turn, dtm) = self.choose(game, self.rate_turns(game)?, dice)?;
        Some((dtm.value(), Morris::first_action(turn)))
    }

    /// The moving phase counted up: every position with 3 to 6 men a side and one side to move.
    pub fn census(&self) -> Census {
        let for_each_side = |points: Points, mut visit: &mut dyn FnMut(Points)| {
            (3..=6).for_each(|men| for_each_subset(points, men, &mut visit));
        };
        let mut census = Census::default();
        for_each_side(Shape::Six.points(), &mut |own| {
            for_each_side(Shape::Six.points() - own, &mut |other| {
                let game = Morris::new(Shape::Six, [own, other], [0; 2], Seat::One);
                self.probe(&game).into_iter().for_each(|it| census.add(it));
            });
        });
        census
    }
}

impl Probe<Morris> for Solution {
    #[inline]
    fn probe(&self, game: &Morris) -> Option<Dtm> {
        self.0.probe(game)
    }
}
