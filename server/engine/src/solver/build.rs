//! Retrograde analysis. The moving phase is solved backwards from its ends, one distance at a time; each
//! layer of the placing phase then follows from the one after it.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use parlor_games::{
    Rules,
    morris::{Morris, in_mill, neighbours},
};
use parlor_protocol::morris::{Points, Shape};

use super::{
    Dtm,
    index::{self, Index, LAYERS, Men},
};
use crate::{cores, eval::Searchable, in_parallel};

/// The share of the time that the moving phase takes, and its number of distances, for the progress figure.
const MOVING_PERCENT: usize = 40;
const DISTANCES: usize = 120;

struct Builder<'a> {
    index: &'a Index,
    values: Vec<AtomicU8>,
}

pub fn build(index: &Index, progress: &dyn Fn(u8)) -> Vec<u8> {
    let builder = Builder {
        index,
        values: (0..index.len())
            .map(|_| AtomicU8::new(Dtm::DRAW.0))
            .collect(),
    };
    let mut frontier = in_parallel(index.movers(0), cores(), |&own| {
        let ended = index
            .positions(0, own)
            .filter(|&men| index::game(0, men).outcome().is_some());
        ended
            .filter(|&men| builder.settle(0, men, Dtm::LOST))
            .collect::<Vec<_>>()
    })
    .concat();
    let mut dtm = Dtm::LOST;
    while !frontier.is_empty() {
        progress((usize::from(dtm.0) * MOVING_PERCENT / DISTANCES) as u8);
        dtm = dtm.before();
        let chunks: Vec<&[Men]> = frontier.chunks(1024).collect();
        frontier = in_parallel(&chunks, cores(), |chunk| builder.step_back(chunk, dtm)).concat();
    }
    for layer in 1..LAYERS {
        // Each pair of layers is about half the size of the pair before.
        progress(
            100 - ((100 - MOVING_PERCENT) as f32 * 0.65f32.powi(i32::from(layer) - 1)).ceil() as u8,
        );
        in_parallel(index.movers(layer), cores(), |&own| {
            for men in index.positions(layer, own) {
                builder.settle(layer, men, builder.best(&index::game(layer, men)));
            }
        });
    }
    builder
        .values
        .into_iter()
        .map(AtomicU8::into_inner)
        .collect()
}

impl Builder<'_> {
    #[inline]
    fn dtm(&self, layer: u8, men: Men) -> Dtm {
        Dtm(self.values[self.index.place(layer, men)].load(Relaxed))
    }

    /// Says whether this call was the one that settled the position.
    fn settle(&self, layer: u8, men: Men, dtm: Dtm) -> bool {
        self.values[self.index.place(layer, men)]
            .compare_exchange(Dtm::DRAW.0, dtm.0, Relaxed, Relaxed)
            .is_ok()
    }

    /// The best that the mover can reach, with all that is still unsettled taken as drawn.
    fn best(&self, game: &Morris) -> Dtm {
        let mut best = Dtm::LOST;
        game.for_each_move(false, |turn, _| {
            if let Some((layer, men)) = index::split(&game.make(turn)) {
                best = best.max(self.dtm(layer, men).before());
            }
        });
        best
    }

    /// Settles as `dtm` the positions one turn before `solved` that now deserve it, and returns them.
    fn step_back(&self, solved: &[Men], dtm: Dtm) -> Vec<Men> {
        let mut settled = Vec::new();
        for &men in solved {
            for_each_earlier(men, |earlier| {
                // One lost reply makes a win, but a loss needs every reply to be won.
                if self.dtm(0, earlier) == Dtm::DRAW
                    && (dtm.is_win() || self.best(&index::game(0, earlier)) == dtm)
                    && self.settle(0, earlier, dtm)
                {
                    settled.push(earlier);
                }
            });
        }
        settled
    }
}

/// Visits the moving-phase positions from which one turn leads to `men`.
fn for_each_earlier(men: Men, mut visit: impl FnMut(Men)) {
    let [waiting, moved] = men.map(|set| Points::from_bits(set.into()));
    let empty = Shape::Six.points() - waiting - moved;
    for to in moved {
        let closed_mill = in_mill(Shape::Six, moved, to);
        for from in neighbours(Shape::Six, to) & empty {
            let mut undo =
                |other: Points| visit([((moved - to) | from).bits() as u16, other.bits() as u16]);
            if !closed_mill || waiting.is_empty() {
                undo(waiting);
            }
            if closed_mill && waiting.len() < 6 {
                (empty - from).for_each(|removed| undo(waiting | removed));
            }
        }
    }
}
