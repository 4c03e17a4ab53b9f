//! One side's pieces, as their owner sees the board, and sets of such armies as bits.

use parlor_games::onitama::{Bits, Grid, Onitama, Small};
use parlor_protocol::{Seat, onitama::Card};

use super::bit_set::BitSet;

pub const SQUARES: u8 = 25;
/// The opposing temple.
pub const GOAL: u8 = 22;
/// The seat whose view of the board is the grid's.
const BOTTOM: Seat = Seat::Two;

/// A square as the other side sees it.
#[inline]
pub fn opposite(square: u8) -> u8 {
    SQUARES - 1 - square
}

/// Squares as the other side sees them.
#[inline]
pub fn turned(squares: u32) -> u32 {
    squares.reverse_bits() >> (32 - SQUARES)
}

/// The squares from which this card leads to `to`.
#[inline]
pub fn origins(card: Card, to: u8) -> u32 {
    Small.targets(!BOTTOM, card, to)
}

/// The number of ways to put up to two monks on so many squares.
#[inline]
pub const fn monk_sets(squares: u32) -> u32 {
    1 + squares * (squares + 1) / 2
}

/// Numbers the sets of up to two monks that keep off the `taken` squares.
#[inline]
pub fn rank_monks(mut monks: u32, taken: u32) -> u32 {
    let free_below = |monk: u8| (!taken & ((1 << monk) - 1)).count_ones();
    let mut next = || monks.pop().map(free_below);
    match (next(), next()) {
        (None, _) => 0,
        (Some(only), None) => monk_sets(only),
        (Some(low), Some(high)) => monk_sets(high) + low + 1,
    }
}

/// A master and up to two monks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Army {
    pub master: u8,
    pub monks: u32,
}

impl Army {
    /// Every [`number`](Self::number) is below this.
    pub const NUMBERS: usize = SQUARES as usize * Block::BITS;

    /// A side's pieces; `None` without a master.
    #[inline]
    pub fn of(game: &Onitama<Small>, seat: Seat) -> Option<Self> {
        let seen = |squares| {
            if seat == BOTTOM {
                squares
            } else {
                turned(squares)
            }
        };
        let (mut master, pieces) = (seen(game.master(seat)), seen(game.pieces(seat)));
        let monks = pieces ^ master;
        master.pop().map(|master| Self { master, monks })
    }

    /// By number: every army. A few numbers belong to none.
    pub fn all() -> Vec<Option<Self>> {
        let mut all = vec![None; Self::NUMBERS];
        for master in 0..SQUARES {
            let places = (0..SQUARES).filter(|&it| it != master).map(u32::single);
            let places = places.chain([0]);
            for monks in places
                .clone()
                .flat_map(|a| places.clone().map(move |b| a | b))
            {
                let army = Self { master, monks };
                all[army.number()] = Some(army);
            }
        }
        all
    }

    #[inline]
    pub fn number(self) -> usize {
        let rank = rank_monks(self.monks, u32::single(self.master));
        usize::from(self.master) * Block::BITS + rank as usize
    }

    #[inline]
    pub fn pieces(self) -> u32 {
        self.monks | u32::single(self.master)
    }

    /// The army with the piece on `from` on `to` instead.
    #[inline]
    pub fn moved(self, from: u8, to: u8) -> Self {
        if from == self.master {
            Self { master: to, ..self }
        } else {
            self.toggled(from).toggled(to)
        }
    }

    /// The army without its monk on this square, or else with one.
    #[inline]
    pub fn toggled(self, square: u8) -> Self {
        let monks = self.monks ^ u32::single(square);
        Self { monks, ..self }
    }

    /// What each step with this card makes of it.
    pub fn steps(self, card: Card) -> impl Iterator<Item = Self> {
        self.pieces().members().flat_map(move |from| {
            let targets = Small.targets(BOTTOM, card, from) & !self.pieces();
            targets.members().map(move |to| self.moved(from, to))
        })
    }

    /// What it was before each step with this card that can have ended on one of these squares.
    pub fn earlier(self, card: Card, landings: u32) -> impl Iterator<Item = Self> {
        (self.pieces() & landings).members().flat_map(move |to| {
            let origins = origins(card, to) & !self.pieces();
            origins.members().map(move |from| self.moved(to, from))
        })
    }

    /// Whether a step with this card reaches the goal, or takes a master that stands on `target`.
    pub fn wins_with(self, card: Card, target: u8) -> bool {
        let goal_is_free = !self.monks.meets(u32::single(GOAL));
        origins(card, target).meets(self.pieces())
            || (goal_is_free && origins(card, GOAL).meets(u32::single(self.master)))
    }
}

/// Armies whose masters are on the same square.
pub type Block = BitSet<5>;
/// Armies, by number.
pub type Armies = BitSet<{ 5 * SQUARES as usize }>;

impl Armies {
    /// Those of [`Army::all`] that pass the test.
    pub fn among(all: &[Option<Army>], test: impl Fn(Army) -> bool) -> Self {
        let mut set = Self::EMPTY;
        for (number, army) in all.iter().enumerate() {
            if army.is_some_and(&test) {
                set.insert(number);
            }
        }
        set
    }
}

#[cfg(test)]
mod tests {
    use parlor_protocol::Variant;

    use super::*;

    fn all() -> impl Iterator<Item = Army> {
        Army::all().into_iter().flatten()
    }

    #[test]
    fn each_army_has_a_number_of_its_own() {
        assert_eq!(all().count(), 25 * (1 + 24 + 24 * 23 / 2));
    }

    #[test]
    fn no_hand_leaves_an_army_without_a_step() {
        for army in all() {
            let useless = Variant::Deck
                .cards()
                .filter(|&it| army.steps(it).count() == 0);
            assert!(useless.count() < 2, "{army:?}");
        }
    }

    #[test]
    fn a_step_can_be_taken_back_and_no_other_can() {
        for card in Variant::Deck.cards() {
            let (mut steps, mut taken_back) = (0, 0);
            for army in all() {
                taken_back += army.earlier(card, u32::MAX).count();
                for next in army.steps(card) {
                    assert!(next.earlier(card, u32::MAX).any(|it| it == army));
                    steps += 1;
                }
            }
            assert_eq!(steps, taken_back);
        }
    }
}
