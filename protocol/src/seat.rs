use std::ops::{Index, IndexMut, Not};

word_enum! {
    /// One of a match's two sides. It indexes pairs, and `!seat` is the other one.
    Seat, "a seat" {
        One = "1",
        Two = "2",
    }
}

impl Seat {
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
