//! Retrograde analysis. The moving phase is solved backwards from its ends, one distance at a time; each
//! sector of the placing phase then follows from those after it.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use parlor_games::{
    Rules,
    morris::{in_mill, removable},
};
use parlor_protocol::morris::Points;

use super::index::{Index, Men, Sector};
use crate::{cores, in_parallel, solver::Dtm};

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
        in_parallel(self.index.rows(sector), cores(), |&anchor| {
            let mut ends = Vec::new();
            self.index.for_each_in(sector, anchor, |place, men| {
                if self.index.game(sector.in_hand, men).outcome().is_some() {
                    self.set(place, Dtm::LOST);
                    ends.push(men);
                }
            });
            ends
        })
    }

    /// Gives `dtm` to the unsettled positions from which one turn leads to `men`, and adds them to `found`.
    fn mark_earlier(&self, [waited, moved]: Men, dtm: Dtm, found: &mut Vec<Men>) {
        let game = self.index.game(0, [moved, waited]);
        let (shape, empty) = (self.index.shape(), game.empty());
        let closed_mill: Points = moved.filter(|&to| in_mill(shape, moved, to)).collect();
        // Takes back each move to one of `landings`, from a time when the other side's men were `waiting`.
        let mut undo = |landings: Points, waiting: Points| {
            let Some(mut placer) = self.index.placer(Sector::of(0, [moved, waiting])) else {
                return;
            };
            for to in landings {
                for from in game.destinations(to) - waiting {
                    let mover = (moved - to) | from;
                    if self.claim(placer.place([mover, waiting]), dtm) {
                        found.push([mover, waiting]);
                    }
                }
            }
        };
        // Only a set-up position can have a mill with nothing to take.
        let took = if waited.is_empty() {
            Points::EMPTY
        } else {
            closed_mill
        };
        undo(moved - took, waited);
        if !closed_mill.is_empty() {
            for removed in empty.filter(|&man| removable(shape, waited | man).contains(man)) {
                undo(closed_mill, waited | removed);
            }
        }
    }

    /// Whether the value of the position after each turn passes the test.
    #[inline]
    fn all_next(&self, in_hand: u8, men: Men, mut test: impl FnMut(Dtm) -> bool) -> bool {
        let (game, shape) = (self.index.game(in_hand, men), self.index.shape());
        let ([mover, waiting], [own, other]) = (men, Sector::of(in_hand, men).on_board);
        let placer = |other: u8| {
            self.index.placer(Sector {
                in_hand: in_hand.saturating_sub(1),
                on_board: [other, own + in_hand.min(1)],
            })
        };
        let (Some(mut quiet), mut taking) = (placer(other), other.checked_sub(1).and_then(placer))
        else {
            return false;
        };
        let mut land = |others: Points, to| match &mut taking {
            Some(taking) if in_mill(shape, others | to, to) => removable(shape, waiting)
                .all(|taken| test(self.get(taking.place([waiting - taken, others | to])))),
            _ => test(self.get(quiet.place([waiting, others | to]))),
        };
        if in_hand > 0 {
            return game.empty().all(|to| land(mover, to));
        }
        (mover.into_iter()).all(|from| game.destinations(from).all(|to| land(mover - from, to)))
    }

    /// Settles a suspect as lost in `dtm` and returns it, or else makes it unsettled again.
    fn try_suspect(&self, men: Men, dtm: Dtm) -> Option<Men> {
        let is_lost = self.all_next(0, men, Dtm::is_win);
        let place = self.index.placer(Sector::of(0, men))?.place(men);
        self.set(place, if is_lost { dtm } else { Dtm::DRAW });
        is_lost.then_some(men)
    }

    /// Settles a sector whose every turn leads to one that is settled.
    fn follow(&self, sector: Sector) {
        in_parallel(self.index.rows(sector), cores(), |&anchor| {
            self.index.for_each_in(sector, anchor, |place, men| {
                let mut best = Dtm::LOST;
                self.all_next(sector.in_hand, men, |next| {
                    best = best.max(next.before());
                    true
                });
                self.set(place, best);
            });
        });
    }
}
