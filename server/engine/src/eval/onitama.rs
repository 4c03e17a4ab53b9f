use parlor_games::{
    Rules,
    onitama::{Bits, Grid, Onitama},
};
use parlor_protocol::{
    Action, Seat,
    onitama::{self, Card, Size, Square},
};

use super::{Searchable, hash, weights};

// Where each group of features starts. "By monks" is one for each count from 0 to 4 or more, and "by zone"
// one for each of 5 ranks times 3 distances from the edge.
const MATERIAL: usize = 0;
const TEMPO: usize = 1;
const MONKS: usize = 2;
const MONK_BY_ZONE: usize = MONKS + 5;
const MASTER_BY_OPPOSING_MONKS_AND_ZONE: usize = MONK_BY_ZONE + 15;
const CARD_HELD: usize = MASTER_BY_OPPOSING_MONKS_AND_ZONE + 5 * 15;
const SPARE: usize = CARD_HELD + Card::ALL.len();
/// Seven features for the side to move, then the same for the other.
const ACTIVITY: usize = SPARE + Card::ALL.len();
const FEATURES: usize = ACTIVITY + 2 * 7;
const _: () = assert!(weights::ONITAMA.len() == FEATURES);

/// The squares that a side could step on with the cards it holds.
#[derive(Clone, Copy)]
struct Reach<S> {
    monks: S,
    master: S,
    /// Reached by more than one piece.
    twice: S,
}

#[inline]
fn reach<G: Grid>(game: &Onitama<G>, seat: Seat) -> Reach<G::Set> {
    let ([first, second], grid) = (game.hand(seat), game.grid());
    let from = |index| grid.targets(seat, first, index) | grid.targets(seat, second, index);
    let master = game.master(seat).pop().map_or(G::Set::EMPTY, from);
    let mut reach = Reach {
        monks: G::Set::EMPTY,
        master,
        twice: G::Set::EMPTY,
    };
    for targets in (game.pieces(seat) ^ game.master(seat)).members().map(from) {
        reach.twice = reach.twice | (targets & (reach.monks | master));
        reach.monks = reach.monks | targets;
    }
    reach
}

/// Larger boards are scaled down to the standard one's zones.
#[inline]
fn zone<G: Grid>(grid: G, seat: Seat, index: u8) -> usize {
    let (square, last) = (grid.square(index), grid.size().get() - 1);
    let scale = |distance: u8| usize::from((distance * 4 + last / 2) / last);
    let advance = [last - square.rank(), square.rank()][seat];
    scale(advance) * 3 + scale(square.file().min(last - square.file()))
}

#[inline]
fn can_win<G: Grid>(game: &Onitama<G>, seat: Seat) -> bool {
    let ([first, second], grid) = (game.hand(seat), game.grid());
    // The other seat's steps are this seat's reversed, so they lead from a goal to all who reach it.
    let sources = |mut goal: G::Set| {
        goal.pop().map_or(G::Set::EMPTY, |to| {
            grid.targets(!seat, first, to) | grid.targets(!seat, second, to)
        })
    };
    sources(game.master(!seat)).meets(game.pieces(seat))
        || sources(grid.temple(!seat) & !game.pieces(seat)).meets(game.master(seat))
}

impl<G: Grid + 'static> Searchable for Onitama<G> {
    type Move = onitama::Action;

    const QUICKEST_UNSEEN_WIN: i32 = 3;

    #[inline]
    fn for_each_move(&self, captures_only: bool, mut visit: impl FnMut(Self::Move, bool)) {
        let theirs = self.pieces(!self.turn());
        if captures_only {
            self.for_each_step(theirs, |step| visit(step, true));
        } else {
            self.for_each_action(|action| {
                visit(
                    action,
                    action
                        .squares()
                        .is_some_and(|(_, to)| theirs.meets(self.grid().set(to))),
                );
            });
        }
    }

    #[inline]
    fn make(&self, turn: Self::Move) -> Self {
        self.after(turn)
    }

    fn first_action(turn: Self::Move) -> Action {
        turn.into()
    }

    fn second_action(_: Self::Move) -> Option<Action> {
        None
    }

    fn can_stall(&self) -> bool {
        false
    }

    #[inline]
    fn is_quiet(_: Self::Move) -> bool {
        false
    }

    #[inline]
    fn code(turn: Self::Move) -> u32 {
        let (from, to) = turn.squares().unwrap_or((Square::A1, Square::A1));
        let byte = |square: Square| square.rank() << 4 | square.file();
        u32::from_le_bytes([byte(from), byte(to), turn.card as u8, 1])
    }

    #[inline]
    fn wins_at_once(&self) -> bool {
        can_win(self, self.turn())
    }

    #[inline]
    fn may_win_at_once(&self) -> bool {
        self.wins_at_once()
    }

    #[inline]
    fn is_threatened(&self) -> bool {
        can_win(self, !self.turn())
    }

    #[inline]
    fn features(&self, mut add: impl FnMut(usize, i32)) {
        let reaches = Seat::ALL.map(|seat| reach(self, seat));
        let monks = Seat::ALL.map(|seat| self.pieces(seat) ^ self.master(seat));
        let counts = monks.map(|set| set.count() as usize);
        add(TEMPO, 1);
        add(SPARE + self.spare() as usize, 1);
        for (seat, sign, activity) in [(self.turn(), 1, ACTIVITY), (!self.turn(), -1, ACTIVITY + 7)]
        {
            add(MATERIAL, sign * counts[seat] as i32);
            add(MONKS + counts[seat].min(4), sign);
            monks[seat]
                .members()
                .for_each(|monk| add(MONK_BY_ZONE + zone(self.grid(), seat, monk), sign));
            if let Some(master) = self.master(seat).pop() {
                add(
                    MASTER_BY_OPPOSING_MONKS_AND_ZONE
                        + counts[!seat].min(4) * 15
                        + zone(self.grid(), seat, master),
                    sign,
                );
            }
            self.hand(seat)
                .into_iter()
                .for_each(|card| add(CARD_HELD + card as usize, sign));

            let (ours, theirs, open) = (reaches[seat], reaches[!seat], !self.pieces(seat));
            let (covered, guarded) = (ours.monks | ours.master, theirs.monks | theirs.master);
            let sets = [
                covered & open,
                ours.monks & open & !guarded,
                ours.master & open & !guarded,
                ours.twice & open & guarded & !theirs.twice,
                covered & monks[seat],
                covered & monks[!seat] & guarded,
                covered & monks[!seat] & !guarded,
            ];
            for (offset, set) in sets.into_iter().enumerate() {
                add(activity + offset, sign * set.count() as i32);
            }
        }
    }

    #[inline]
    fn weights(&self) -> &'static [i16] {
        &weights::ONITAMA
    }

    fn hard_depth(&self) -> i32 {
        if self.grid().size() == Size::STANDARD {
            5
        } else {
            3
        }
    }

    #[inline]
    fn key(&self) -> u64 {
        let ([a, b], [c, d]) = (self.hand(Seat::One), self.hand(Seat::Two));
        let [a, b, c, d, spare] = [a, b, c, d, self.spare()].map(|card| card as u8);
        let rest = u64::from_le_bytes([
            a,
            b,
            c,
            d,
            spare,
            self.turn() as u8,
            self.grid().size().get(),
            0,
        ]);
        let masters = self.master(Seat::One) | self.master(Seat::Two);
        hash((
            rest,
            self.pieces(Seat::One),
            self.pieces(Seat::Two),
            masters,
        ))
    }
}
