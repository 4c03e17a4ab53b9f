//! Sets of numbers, of a fixed size so that the compiler handles several words at once.

use std::ops::{BitAnd, BitOrAssign, Not};

/// A set of numbers below `64 * N`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BitSet<const N: usize>([u64; N]);

impl<const N: usize> BitSet<N> {
    pub const EMPTY: Self = Self([0; N]);
    pub const BITS: usize = 64 * N;

    #[inline]
    pub fn insert(&mut self, number: usize) {
        self.0[number / 64] |= 1 << (number % 64);
    }

    pub fn len(&self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(usize)) {
        for (index, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                visit(64 * index + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }

    /// The `index`th run of `M` words.
    #[inline]
    pub fn part<const M: usize>(&self, index: u8) -> BitSet<M> {
        BitSet(self.0.as_chunks().0[usize::from(index)])
    }
}

impl<const N: usize> BitAnd for BitSet<N> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl<const N: usize> BitOrAssign for BitSet<N> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        (0..N).for_each(|index| self.0[index] |= other.0[index]);
    }
}

impl<const N: usize> Not for BitSet<N> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(u64::not))
    }
}
