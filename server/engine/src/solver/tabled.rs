//! Which tables each game has.

use std::sync::Arc;

use parlor_games::{
    Rules,
    morris::Morris,
    onitama::{Large, Onitama, Small},
};
use parlor_protocol::{Seat, morris::Shape};

use super::{Deal, Ending, EndingTable, Probe, Solution, ending::NINE_MEN, onitama::PIECES};
use crate::eval::Searchable;

/// A game that may have a table.
pub trait Tabled: Searchable {
    /// This game, if the Six Men's Morris table has its value.
    fn solved(&self) -> Option<&Morris> {
        None
    }

    /// The Six Men's Morris table, if it is this game's. `solution` gives it, and may build it.
    fn solution(&self, _: impl FnOnce() -> Arc<Solution>) -> Option<Arc<dyn Probe<Self>>> {
        None
    }

    /// The ending that this game leads to, and how many pieces must go before it is there.
    fn ending(&self) -> Option<(Ending, u32)> {
        None
    }

    /// That ending's table, to be probed.
    fn probing(_: EndingTable) -> Option<Arc<dyn Probe<Self>>> {
        None
    }
}

impl Tabled for Morris {
    fn solved(&self) -> Option<&Morris> {
        Solution::covers(self).then_some(self)
    }

    fn solution(&self, solution: impl FnOnce() -> Arc<Solution>) -> Option<Arc<dyn Probe<Self>>> {
        self.solved()?;
        Some(solution())
    }

    fn ending(&self) -> Option<(Ending, u32)> {
        let position = self.position();
        let men = Seat::ALL.map(|seat| position.men_left(seat));
        let too_many = (men[0] + men[1]).saturating_sub(NINE_MEN.into());
        matches!(position.shape, Shape::Nine | Shape::Lasker).then_some((Ending::Nine, too_many))
    }

    fn probing(table: EndingTable) -> Option<Arc<dyn Probe<Self>>> {
        match table {
            EndingTable::Nine(table) => Some(table),
            EndingTable::Onitama(_) => None,
        }
    }
}

impl Tabled for Onitama<Small> {
    fn ending(&self) -> Option<(Ending, u32)> {
        let too_many = Seat::ALL.map(|seat| self.pieces(seat).count_ones().saturating_sub(PIECES));
        Some((Ending::Onitama(Deal::of(self)?), too_many[0] + too_many[1]))
    }

    fn probing(table: EndingTable) -> Option<Arc<dyn Probe<Self>>> {
        match table {
            EndingTable::Onitama(table) => Some(table),
            EndingTable::Nine(_) => None,
        }
    }
}

impl Tabled for Onitama<Large> {}
