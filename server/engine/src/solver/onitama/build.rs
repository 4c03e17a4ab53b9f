//! Retrograde analysis of Onitama, hundreds of positions at a time.
//!
//! A move changes the mover's army and the cards, and the waiting army only by a capture. So a set of waiting
//! armies can be taken through a move as a whole: those against which a position is lost are the ones that are
//! in the winning set after every move. Each round finds the next losses in that way, and then the wins that
//! lead to them. Both steps share the armies out among the threads.
//!
//! An army this small always has a step, so nobody passes.

use parlor_games::onitama::Bits;

use super::{
    army::{Armies, Army, Block, SQUARES, opposite, turned},
    deal::{CARDS, Deal, LAYOUTS},
    index::{Index, can_meet},
    losses::{Losses, Recorder},
};
use crate::{cores, in_parallel, solver::Census};

/// Some positions with the same mover, layout and waiting master.
#[derive(Clone, Copy)]
struct Positions {
    layout: u8,
    master: u8,
    waiting: Block,
}

/// The positions in which one army is to move.
struct Moving<'a> {
    /// Those not yet found to be lost, sorted by layout.
    standing: Vec<Positions>,
    recorder: Recorder<'a>,
}

/// The positions in which one army waits.
#[derive(Clone)]
struct Waiting {
    /// By layout: the movers that win. One with a monk under a waiting piece stands for the army that has just
    /// lost that monk, so that a capture is a move like any other.
    winners: [Armies; LAYOUTS],
    /// The movers that can meet this army.
    opponents: Armies,
    /// As bits, the layouts that gained a winner in the last round.
    changed: u32,
}

struct Builder<'a> {
    index: &'a Index,
    /// By number.
    armies: Vec<Option<Army>>,
    /// By card and army: the numbers of the armies that it can have come from.
    earlier: Vec<Vec<Vec<u16>>>,
    /// By square: the armies with a piece there.
    occupying: Vec<Armies>,
    /// The armies that may have lost a monk.
    short: Armies,
}

/// Solves a deal, and counts its positions. `progress` is told the share that is done.
pub fn build(deal: Deal, index: &Index, progress: &dyn Fn(f32)) -> (Losses, Census) {
    let builder = Builder::new(deal, index);
    let mut nibbles = vec![0; index.len() as usize / 2];
    let mut rest = nibbles.as_mut_slice();
    let recorders = (0..Army::NUMBERS).map(|number| {
        let places = index.row(number);
        let row = rest.split_off_mut(..places.len() / 2).unwrap_or_default();
        Recorder::new(places.start, row)
    });
    let mut moving = in_parallel(recorders.enumerate(), cores(), |(number, recorder)| {
        let standing = builder.unsolved(number);
        Moving { standing, recorder }
    });
    let mut waiting = builder.wins_at_once(deal);

    let mut census = Census::default();
    for moves in 1..=u8::MAX {
        // The short distances have most of the positions.
        progress(f32::from(moves) / (f32::from(moves) + 6.0));
        let lost = in_parallel(moving.iter_mut().enumerate(), cores(), |(number, row)| {
            builder.find_losses(number, row, &waiting, moves)
        });
        if lost.iter().all(Vec::is_empty) {
            break;
        }
        in_parallel(waiting.iter_mut().enumerate(), cores(), |(number, row)| {
            builder.find_wins(number, row, &lost);
        });
        let has_wins = waiting.iter().any(|row| row.changed != 0);
        census.longest = 2 * u16::from(moves) + u16::from(has_wins);
        census.losses += lost
            .iter()
            .flatten()
            .map(|it| it.waiting.len())
            .sum::<u64>();
    }
    for row in waiting {
        let wins = row.winners.iter().map(|&it| (it & row.opponents).len());
        census.wins += wins.sum::<u64>();
        census.draws += LAYOUTS as u64 * row.opponents.len();
    }
    census.draws -= census.wins + census.losses;
    let lists = moving.into_iter().map(|row| row.recorder.listed).collect();
    (Losses::new(nibbles, lists), census)
}

impl<'a> Builder<'a> {
    fn new(deal: Deal, index: &'a Index) -> Self {
        let armies = Army::all();
        let mut earlier = vec![Vec::new(); CARDS];
        for card in deal.cards() {
            let numbers = |army: &Option<Army>| {
                let earlier = army.iter().flat_map(|army| army.earlier(card, u32::MAX));
                earlier.map(|army| army.number() as u16).collect()
            };
            earlier[card as usize] = armies.iter().map(numbers).collect();
        }
        let occupying =
            |square| Armies::among(&armies, |it| it.pieces().meets(u32::single(square)));
        Self {
            index,
            earlier,
            occupying: (0..SQUARES).map(occupying).collect(),
            short: Armies::among(&armies, |it| it.monks.count() < 2),
            armies,
        }
    }

    fn opponents(&self, army: Army) -> Armies {
        Armies::among(&self.armies, |other| can_meet(army, other))
    }

    /// The positions with this mover that have a place.
    fn unsolved(&self, number: usize) -> Vec<Positions> {
        let Some(mover) = self.armies[number] else {
            return Vec::new();
        };
        let opponents = self.opponents(mover);
        let mut unsolved = Vec::new();
        for layout in 0..LAYOUTS {
            let masters = (0..SQUARES).filter(|&it| self.index.run(mover, layout, it).is_some());
            unsolved.extend(masters.map(|master| Positions {
                layout: layout as u8,
                master,
                waiting: opponents.part(master),
            }));
        }
        unsolved.shrink_to_fit();
        unsolved
    }

    /// For each waiting army, the movers that win against it in one move.
    fn wins_at_once(&self, deal: Deal) -> Vec<Waiting> {
        let none = Waiting {
            winners: [Armies::EMPTY; LAYOUTS],
            opponents: Armies::EMPTY,
            changed: 0,
        };
        let mut waiting = vec![none; Army::NUMBERS];
        let by_master = waiting.chunks_mut(Block::BITS).zip(0..SQUARES);
        in_parallel(by_master, cores(), |(rows, master)| {
            let mut winners = [Armies::EMPTY; LAYOUTS];
            for card in deal.cards() {
                let with_card =
                    Armies::among(&self.armies, |it| it.wins_with(card, opposite(master)));
                let layouts = self.index.layouts.all().iter().zip(&mut winners);
                for (_, winners) in layouts.filter(|(layout, _)| layout.hand.contains(&card)) {
                    *winners |= with_card;
                }
            }
            let armies = &self.armies[usize::from(master) * Block::BITS..];
            for (row, army) in rows.iter_mut().zip(armies) {
                if let Some(army) = *army {
                    row.opponents = self.opponents(army);
                    (0..LAYOUTS).for_each(|it| self.add_winners(army, row, it, winners[it]));
                }
            }
        });
        waiting
    }

    /// Records as lost in `moves`, and returns, this mover's positions in which every move now leads to a win.
    fn find_losses(
        &self,
        number: usize,
        row: &mut Moving<'_>,
        waiting: &[Waiting],
        moves: u8,
    ) -> Vec<Positions> {
        let mut found = Vec::new();
        let Some(mover) = self.armies[number] else {
            return found;
        };
        let mut outcomes: Vec<&Armies> = Vec::new();
        for standing in row.standing.chunk_by_mut(|a, b| a.layout == b.layout) {
            let number = usize::from(standing[0].layout);
            let layout = self.index.layouts.all()[number];
            let mut changed = false;
            outcomes.clear();
            for (card, after) in layout.hand.into_iter().zip(layout.after) {
                for moved in mover.steps(card) {
                    let next = &waiting[moved.number()];
                    changed |= next.changed >> after & 1 == 1;
                    outcomes.push(&next.winners[after]);
                }
            }
            for positions in standing.iter_mut().filter(|_| changed) {
                let master = positions.master;
                let lost = outcomes
                    .iter()
                    .fold(positions.waiting, |lost, it| lost & it.part(master));
                if !lost.is_empty()
                    && let Some(run) = self.index.run(mover, number, master)
                {
                    positions.waiting = positions.waiting & !lost;
                    let lost = Positions {
                        waiting: lost,
                        ..*positions
                    };
                    self.for_each_waiting(lost, |_, army| {
                        row.recorder.record(run.place(army.monks), moves);
                    });
                    found.push(lost);
                }
            }
        }
        found.shrink_to_fit();
        found
    }

    /// Adds the movers that can bring this waiting army into a position that was `lost` in this round.
    fn find_wins(&self, number: usize, row: &mut Waiting, lost: &[Vec<Positions>]) {
        row.changed = 0;
        let Some(army) = self.armies[number] else {
            return;
        };
        let layouts = self.index.layouts.all();
        for (after, card) in layouts.iter().map(|it| it.spare).enumerate() {
            let in_layout = |army: Army| {
                let lost = &lost[army.number()];
                let rest = &lost[lost.partition_point(|it| usize::from(it.layout) < after)..];
                rest.iter()
                    .take_while(move |it| usize::from(it.layout) == after)
            };
            let mut winners = Armies::EMPTY;
            let earlier = &self.earlier[card as usize];
            let mut any = false;
            for &lost in in_layout(army) {
                any = true;
                self.for_each_waiting(lost, |winner, _| {
                    earlier[winner]
                        .iter()
                        .for_each(|&it| winners.insert(it.into()));
                });
            }
            for monk in army.monks.members() {
                let taker = opposite(monk);
                for &(mut lost) in in_layout(army.toggled(monk)) {
                    any = true;
                    lost.waiting =
                        lost.waiting & self.occupying[usize::from(taker)].part(lost.master);
                    self.for_each_waiting(lost, |_, winner| {
                        let earlier = winner.earlier(card, u32::single(taker));
                        earlier.for_each(|it| winners.insert(it.number()));
                    });
                }
            }
            for before in (0..LAYOUTS).filter(|&it| any && layouts[it].after.contains(&after)) {
                self.add_winners(army, row, before, winners);
            }
        }
    }

    /// Adds those of the `movers` that can meet the waiting army.
    fn add_winners(&self, waiting: Army, row: &mut Waiting, layout: usize, movers: Armies) {
        let (winners, covered) = (&mut row.winners[layout], turned(waiting.pieces()));
        let new = movers & row.opponents & !*winners;
        if new.is_empty() {
            return;
        }
        row.changed |= 1 << layout;
        *winners |= new;
        (new & self.short).for_each(|number| {
            for square in covered.members() {
                self.armies[number]
                    .iter()
                    .for_each(|it| winners.insert(it.toggled(square).number()));
            }
        });
    }

    /// Visits the waiting armies, each with its number.
    #[inline]
    fn for_each_waiting(&self, positions: Positions, mut visit: impl FnMut(usize, Army)) {
        let first = usize::from(positions.master) * Block::BITS;
        positions.waiting.for_each(|rank| {
            if let Some(army) = self.armies[first + rank] {
                visit(first + rank, army);
            }
        });
    }
}
