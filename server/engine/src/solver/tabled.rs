//! Which table each game has.

use std::sync::Arc;

use parlor_games::{
    morris::Morris,
    onitama::{Grid, Onitama},
};

use super::{Probe, Solution};
use crate::eval::Searchable;

/// A game that may have a table.
pub trait Tabled: Searchable {
    /// This game, if the Six Men's Morris table has its value.
    fn solved(&self) -> Option<&Morris>;

    /// The table to probe in this game. `solution` gives Six Men's Morris's, and may build it.
    fn table(&self, solution: impl FnOnce() -> Arc<Solution>) -> Option<Arc<dyn Probe<Self>>>;
}

impl Tabled for Morris {
    fn solved(&self) -> Option<&Morris> {
        Solution::covers(self).then_some(self)
    }

    fn table(&self, solution: impl FnOnce() -> Arc<Solution>) -> Option<Arc<dyn Probe<Self>>> {
        self.solved()?;
        Some(solution())
    }
}

impl<G: Grid + 'static> Tabled for Onitama<G> {
    fn solved(&self) -> Option<&Morris> {
        None
    }

    fn table(&self, _: impl FnOnce() -> Arc<Solution>) -> Option<Arc<dyn Probe<Self>>> {
        None
    }
}
