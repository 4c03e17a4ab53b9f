//! Two ways to hold a board in bits: one word for 5 by 5, and four for any size.

use std::{
    fmt::Debug,
    hash::Hash,
    ops::{BitAnd, BitOr, BitXor, Not},
};

use parlor_protocol::{
    Seat,
    onitama::{Card, Size, Square},
};

/// A set of small numbers.
pub trait Bits:
    Copy
    + Eq
    + Hash
    + Debug
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    /// The set with no member.
    const EMPTY: Self;

    /// The set of this one number.
    fn single(index: u8) -> Self;

    /// Takes out the lowest member.
    fn pop(&mut self) -> Option<u8>;

    /// The number of members.
    fn count(self) -> u32;

    /// `a.count() + b.count()`, which a narrow set can do in one step.
    #[inline]
    fn count_both(a: Self, b: Self) -> u32 {
        a.count() + b.count()
    }

    /// Whether the two sets share a member.
    #[inline]
    fn meets(self, other: Self) -> bool {
        self & other != Self::EMPTY
    }

    /// The members, lowest first.
    #[inline]
    fn members(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || self.pop())
    }
}

impl Bits for u32 {
    const EMPTY: Self = 0;

    #[inline]
    fn single(index: u8) -> Self {
        1 << (index & 31)
    }

    #[inline]
    fn pop(&mut self) -> Option<u8> {
        (*self != 0).then(|| {
            let lowest = self.trailing_zeros() as u8;
            *self &= *self - 1;
            lowest
        })
    }

    #[inline]
    fn count(self) -> u32 {
        self.count_ones()
    }

    #[inline]
    fn count_both(a: Self, b: Self) -> u32 {
        (u64::from(a) << 32 | u64::from(b)).count_ones()
    }
}

/// 256 bits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Wide([u64; 4]);

macro_rules! wide_operators {
    ($($name:ident $method:ident),+) => {$(
        impl $name for Wide {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|i| self.0[i].$method(other.0[i])))
            }
        }
    )+};
}

wide_operators!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Wide {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(u64::not))
    }
}

impl Bits for Wide {
    const EMPTY: Self = Self([0; 4]);

    #[inline]
    fn single(index: u8) -> Self {
        Self(std::array::from_fn(|i| {
            u64::from(i == usize::from(index / 64)) << (index % 64)
        }))
    }

    #[inline]
    fn pop(&mut self) -> Option<u8> {
        let (i, word) = self
            .0
            .iter_mut()
            .enumerate()
            .find(|(_, word)| **word != 0)?;
        let lowest = word.trailing_zeros() as u8;
        *word &= *word - 1;
        Some(i as u8 * 64 + lowest)
    }

    #[inline]
    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
}

/// Numbers a board's squares, and knows where each card leads from each of them.
pub trait Grid: Copy + Eq + Hash + Debug + Send + Sync {
    /// A set of squares, by their indices.
    type Set: Bits;

    /// The side of the board.
    fn size(self) -> Size;

    /// A square's number in a [`Set`](Self::Set).
    fn index(self, square: Square) -> u8;

    /// The square with this number.
    fn square(self, index: u8) -> Square;

    /// The squares on the board that `seat` reaches from `from` with `card`.
    fn targets(self, seat: Seat, card: Card, from: u8) -> Self::Set;

    /// The set of this one square.
    #[inline]
    fn set(self, square: Square) -> Self::Set {
        Bits::single(self.index(square))
    }

    /// The square that this seat's master starts on, as a set.
    #[inline]
    fn temple(self, seat: Seat) -> Self::Set {
        self.set(self.size().temple(seat))
    }
}

/// The standard board, with every step looked up in a table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Small;

const CARDS: usize = Card::ALL.len();

/// By seat, card and square. Rows are 32 long so that a masked index needs no bounds check.
static TARGETS: [[[u32; 32]; CARDS]; 2] = [small_targets(-1), small_targets(1)];

const fn small_targets(sign: i8) -> [[u32; 32]; CARDS] {
    let mut table = [[0; 32]; CARDS];
    let mut slot = 0;
    while slot < CARDS * 25 {
        let (card, from) = (slot / 25, slot % 25);
        let mut steps = Card::ALL[card].pattern();
        while let [(down, right), rest @ ..] = steps {
            let (rank, file) = (
                from as i8 / 5 - *down * sign,
                from as i8 % 5 + *right * sign,
            );
            if matches!((rank, file), (0..5, 0..5)) {
                table[card][from] |= 1 << (rank * 5 + file);
            }
            steps = rest;
        }
        slot += 1;
    }
    table
}

static SQUARES: [Square; 32] = {
    let mut squares = [Square::A1; 32];
    let mut index = 0;
    while index < 25 {
        squares[index as usize] = Square::new(index % 5, index / 5);
        index += 1;
    }
    squares
};

impl Grid for Small {
    type Set = u32;

    #[inline]
    fn size(self) -> Size {
        Size::STANDARD
    }

    #[inline]
    fn index(self, square: Square) -> u8 {
        square.rank() * 5 + square.file()
    }

    #[inline]
    fn square(self, index: u8) -> Square {
        SQUARES[usize::from(index & 31)]
    }

    #[inline]
    fn targets(self, seat: Seat, card: Card, from: u8) -> u32 {
        TARGETS[seat][card as usize][usize::from(from & 31)]
    }
}

/// A board of any size, in rows of 16 bits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Large(pub Size);

impl Grid for Large {
    type Set = Wide;

    #[inline]
    fn size(self) -> Size {
        self.0
    }

    #[inline]
    fn index(self, square: Square) -> u8 {
        square.rank() * 16 + square.file()
    }

    #[inline]
    fn square(self, index: u8) -> Square {
        Square::new(index % 16, index / 16)
    }

    #[inline]
    fn targets(self, seat: Seat, card: Card, from: u8) -> Wide {
        let squares = card
            .steps(seat)
            .filter_map(|step| self.0.step(self.square(from), step));
        squares.fold(Wide::EMPTY, |set, square| set | self.set(square))
    }
}
