use std::ops::{Index, IndexMut, Not};

word_enum! {
    /// One of a match's two sides. It indexes pairs, and `!seat` is the other one.
    Seat, "a seat" {
        /// Player 1: `#` in Morris, the top row in Onitama, and the soldier.
        One = "1",
        /// Player 2: `@` in Morris, and the bottom row in Onitama.
        Two = "2",
    }
}

impl Seat {
    /// 1 or 2, as the notation writes it.
    pub const fn number(self) -> u8 {
        self as u8 + 1
    }
}

impl Not for Seat {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }
}

impl<T> Index<Seat> for [T; 2] {
    type Output = T;

    #[inline]
    fn index(&self, seat: Seat) -> &T {
        &self[seat as usize]
    }
}

impl<T> IndexMut<Seat> for [T; 2] {
    #[inline]
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self[seat as usize]
    }
}
