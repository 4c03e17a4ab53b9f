//! Retrograde analysis. The moving phase is solved backwards from its ends, one distance at a time; each
//! sector of the placing phase then follows from those after it.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use parlor_games::{
    Rules,
    morris::{Morris, in_mill, neighbours, removable},
};
use parlor_protocol::{Seat, morris::Points};

use super::index::{Index, Men, Sector};
use crate::{cores, eval::Searchable, in_parallel, solver::Dtm};

/// Marks a position that may turn out to be lost at the present distance. It reads as no win.
const SUSPECT: Dtm = Dtm::in_turns(254);

/// Positions of the moving phase, in batches of work for one thread.
type Frontier = Vec<Vec<Men>>;
const BATCH: usize = 4096;

struct Builder<'a> {
    index: &'a Index,
    values: Vec<AtomicU8>,
}

/// The value of each place, as [`Dtm::to_byte`] writes it. `progress` is told the share that is done.
pub fn build(index: &Index, progress: &dyn Fn(f32)) -> Vec<u8> {
    let draws = std::iter::repeat_with(|| AtomicU8::new(Dtm::DRAW.to_byte()));
    let builder = Builder {
        index,
        values: draws.take(index.len()).collect(),
    };
    let sectors = index.sectors();
    let (moving, placing) = sectors.split_at(sectors.partition_point(|it| it.in_hand == 0));
    let moving_share = if placing.is_empty() { 1.0 } else { 0.4 };

    let mut frontier: Frontier = moving.iter().flat_map(|&it| builder.ends(it)).collect();
    let mut dtm = Dtm::LOST;
    while frontier.iter().any(|batch| !batch.is_empty()) {
        // The short distances have most of the positions.
        let turns = f32::from(dtm.turns().unwrap_or(0));
        progress(moving_share * turns / (turns + 3.0));
        dtm = dtm.before();
        // One lost reply makes a win, but a loss needs every reply to be won.
        frontier = if dtm.is_win() {
            advance(frontier, |men, found| builder.mark_earlier(men, dtm, found))
        } else {
            let suspects = advance(frontier, |men, found| {
                builder.mark_earlier(men, SUSPECT, found);
            });
            advance(suspects, |men, found| {
                found.extend(builder.try_suspect(men, dtm))
            })
        };
    }
    for (done, &sector) in placing.iter().enumerate() {
        let share = (done as f32 / placing.len() as f32).sqrt();
        progress(moving_share + (1.0 - moving_share) * share);
        builder.follow(sector);
    }
    let values = builder.values.into_iter();
    values.map(AtomicU8::into_inner).collect()
}

/// The positions that `step` finds from those of the frontier.
fn advance(frontier: Frontier, step: impl Fn(Men, &mut Vec<Men>) + Sync) -> Frontier {
    let batches: Vec<&[Men]> = frontier.iter().flat_map(|it| it.chunks(BATCH)).collect();
    in_parallel(batches, cores(), |batch| {
        let mut found = Vec::new();
        batch.iter().for_each(|&men| step(men, &mut found));
        found
    })
}

impl Builder<'_> {
    #[inline]
    fn get(&self, place: usize) -> Dtm {
        Dtm::from_byte(self.values[place].load(Relaxed))
    }

    #[inline]
    fn set(&self, place: usize, dtm: Dtm) {
        self.values[place].store(dtm.to_byte(), Relaxed);
    }

    /// Gives an unsettled position this value, and says whether this call was the one that did.
    #[inline]
    fn claim(&self, place: usize, dtm: Dtm) -> bool {
        let (unsettled, value) = (Dtm::DRAW.to_byte(), &self.values[place]);
        self.get(place) == Dtm::DRAW
            && (value.compare_exchange(unsettled, dtm.to_byte(), Relaxed, Relaxed)).is_ok()
    }

    /// Settles the sector's finished games, and returns them.
    fn ends(&self, sector: Sector) -> Frontier {
        in_parallel(self.index.rows(sector), cores(), |&waiting| {
            let mut ends = Vec::new();
            self.index.for_each_in(sector, waiting, |place, men| {
                if self.index.game(sector, men).outcome().is_some() {
                    self.set(place, Dtm::LOST);
                    ends.push(men);
                }
            });
            ends
        })
    }

    /// Gives `dtm` to the unsettled positions from which one turn leads to `men`, and adds them to `found`.
    fn mark_earlier(&self, [waited, moved]: Men, dtm: Dtm, found: &mut Vec<Men>) {
        let shape = self.index.shape();
        let empty = shape.points() - waited - moved;
        let flies = Morris::new(shape, [moved, waited], [0; 2], Seat::One).flies(Seat::One);
        let closed_mill: Points = moved.filter(|&to| in_mill(shape, moved, to)).collect();
        // Takes back each move to one of `landings`, from a time when the other side's men were `waiting`.
        let mut undo = |landings: Points, waiting: Points| {
            let Some(row) = self.index.row(Sector::of(0, [moved, waiting]), waiting) else {
                return;
            };
            for to in landings {
                let origins = if flies {
                    empty
                } else {
                    empty & neighbours(shape, to)
                };
                for from in origins - waiting {
                    let mover = (moved - to) | from;
                    if self.claim(row.place(mover), dtm) {
                        found.push([mover, waiting]);
                    }
                }
            }
        };
        // Only a set-up position can have a mill with nothing to take.
        undo(
            if waited.is_empty() {
                moved
            } else {
                moved - closed_mill
            },
            waited,
        );
        if !closed_mill.is_empty() {
            for removed in empty.filter(|&man| removable(shape, waited | man).contains(man)) {
                undo(closed_mill, waited | removed);
            }
        }
    }

    /// Settles a suspect as lost in `dtm` and returns it, or else makes it unsettled again.
    fn try_suspect(&self, men: Men, dtm: Dtm) -> Option<Men> {
        let game = self.index.game(Sector::of(0, men), men);
        let mut is_lost = true;
        game.for_each_move(false, |turn, _| {
            is_lost = is_lost
                && self
                    .index
                    .place(&game.make(turn))
                    .is_some_and(|next| self.get(next).is_win());
        });
        self.set(
            self.index.place(&game)?,
            if is_lost { dtm } else { Dtm::DRAW },
        );
        is_lost.then_some(men)
    }

    /// Settles a sector whose every turn leads to one that is settled.
    fn follow(&self, sector: Sector) {
        in_parallel(self.index.rows(sector), cores(), |&waiting| {
            self.index.for_each_in(sector, waiting, |place, men| {
                let (game, mut best) = (self.index.game(sector, men), Dtm::LOST);
                game.for_each_move(false, |turn, _| {
                    if let Some(next) = self.index.place(&game.make(turn)) {
                        best = best.max(self.get(next).before());
                    }
                });
                self.set(place, best);
            });
        });
    }
}
