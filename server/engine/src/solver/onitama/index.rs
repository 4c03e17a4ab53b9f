//! Gives each position of a deal a place, unless the mover wins at once, as in nearly half of them.
//!
//! The mover's army picks a row. Within it come the waiting master's square, the layout of the cards, and
//! last the waiting monks.

use std::ops::Range;

use parlor_games::onitama::Bits;

use super::{
    army::{Army, GOAL, SQUARES, monk_sets, opposite, rank_monks, turned},
    deal::{Deal, Layouts},
};

/// The positions with the same mover's army and waiting master.
#[derive(Debug, Clone, Copy, Default)]
struct Group {
    start: u32,
    /// As bits, the layouts that have places.
    layouts: u32,
}

/// The positions that differ only in the waiting monks.
#[derive(Debug, Clone, Copy)]
pub struct Run {
    start: u32,
    /// The other pieces, as the waiting side sees them.
    taken: u32,
}

impl Run {
    #[inline]
    pub fn place(self, monks: u32) -> u32 {
        self.start + rank_monks(monks, self.taken)
    }
}

pub struct Index {
    pub layouts: Layouts,
    /// By the mover's army and the waiting master's square.
    groups: Vec<[Group; SQUARES as usize]>,
    len: u32,
}

/// The squares that the waiting monks cannot be on.
#[inline]
fn taken(mover: Army, waiting_master: u8) -> u32 {
    turned(mover.pieces()) | u32::single(waiting_master)
}

#[inline]
fn run_length(taken: u32) -> u32 {
    monk_sets(u32::from(SQUARES) - taken.count_ones())
}

/// Whether the two can be on the board together, in a game that goes on.
pub fn can_meet(mover: Army, waiting: Army) -> bool {
    mover.master != GOAL
        && waiting.master != GOAL
        && !turned(mover.pieces()).meets(waiting.pieces())
}

impl Index {
    pub fn new(deal: Deal) -> Self {
        let layouts = Layouts::new(deal);
        let mut len = 0u32;
        let mut group = |mover: Option<Army>, master: u8| {
            let start = len;
            let Some(mover) = mover.filter(|&it| can_meet(it, Army { master, monks: 0 })) else {
                return Group { start, layouts: 0 };
            };
            let winning = deal
                .cards()
                .map(|it| mover.wins_with(it, opposite(master)).then_some(it));
            let numbered = layouts.all().iter().enumerate();
            let open =
                numbered.filter(|(_, it)| it.hand.iter().all(|&it| !winning.contains(&Some(it))));
            let layouts: u32 = open.map(|(number, _)| 1 << number).sum();
            // A group fills whole bytes, so that threads can share the rows out.
            len += (layouts.count_ones() * run_length(taken(mover, master))).next_multiple_of(2);
            Group { start, layouts }
        };
        let rows = Army::all().into_iter();
        let groups = rows.map(|mover| std::array::from_fn(|master| group(mover, master as u8)));
        let groups = groups.collect();
        Self {
            layouts,
            groups,
            len,
        }
    }

    /// The number of places, which is even.
    pub fn len(&self) -> u32 {
        self.len
    }

    /// The places of the row of the army with this number.
    pub fn row(&self, mover: usize) -> Range<u32> {
        let next = self.groups.get(mover + 1);
        self.groups[mover][0].start..next.map_or(self.len, |row| row[0].start)
    }

    /// `None` where the mover wins at once, or the pieces cannot meet.
    #[inline]
    pub fn run(&self, mover: Army, layout: usize, waiting_master: u8) -> Option<Run> {
        let Group { start, layouts } = self.groups[mover.number()][usize::from(waiting_master)];
        (layouts >> layout & 1 == 1).then(|| {
            let taken = taken(mover, waiting_master);
            let before = (layouts & ((1 << layout) - 1)).count_ones();
            let start = start + before * run_length(taken);
            Run { start, taken }
        })
    }
}
