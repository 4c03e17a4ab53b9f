use std::{
    fmt,
    ops::{BitAnd, BitOr, BitXor, Sub},
};

use serde::{Deserialize, Serialize};

use crate::ParseError;

/// A point of a Morris board, `a` to `x`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Point(u8);

impl Point {
    /// The number of points on the larger board.
    pub const COUNT: usize = 24;
    /// The top left point of either board.
    pub const A: Self = Self(0);

    /// The point with this lower-case letter, if it is one of `a` to `x`.
    pub fn from_letter(letter: char) -> Option<Self> {
        u8::try_from(letter)
            .ok()?
            .checked_sub(b'a')?
            .try_into()
            .ok()
    }

    /// The point's name in the notation.
    pub const fn letter(self) -> char {
        (b'a' + self.0) as char
    }

    /// 0 for `a`, up to 23 for `x`. It is also the point's bit in [`Points`].
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl TryFrom<u8> for Point {
    type Error = ParseError;

    fn try_from(index: u8) -> Result<Self, ParseError> {
        if usize::from(index) < Self::COUNT {
            Ok(Self(index))
        } else {
            Err(ParseError::new("no such point"))
        }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

/// A set of points, as a bitboard. It iterates in alphabetical order.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "u32")]
pub struct Points(u32);

impl Points {
    /// The set with no point.
    pub const EMPTY: Self = Self(0);

    /// Bit 0 is `a`. Bits past the last point are dropped.
    #[inline]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits & ((1 << Point::COUNT) - 1))
    }

    /// The bitboard, in which bit 0 is `a`.
    #[inline]
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// Whether the point is in the set.
    #[inline]
    pub const fn contains(self, point: Point) -> bool {
        self.0 >> point.0 & 1 == 1
    }

    /// The number of points in the set.
    #[inline]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether the set has no point.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl From<u32> for Points {
    fn from(bits: u32) -> Self {
        Self::from_bits(bits)
    }
}

impl From<Point> for Points {
    #[inline]
    fn from(point: Point) -> Self {
        Self(1 << point.0)
    }
}

impl FromIterator<Point> for Points {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        points
            .into_iter()
            .fold(Self::EMPTY, |set, point| set | point)
    }
}

impl Iterator for Points {
    type Item = Point;

    #[inline]
    fn next(&mut self) -> Option<Point> {
        (self.0 != 0).then(|| {
            let first = Point(self.0.trailing_zeros() as u8);
            self.0 &= self.0 - 1;
            first
        })
    }
}

macro_rules! set_operators {
    ($($name:ident $method:ident $apply:expr;)+) => {$(
        impl<T: Into<Points>> $name<T> for Points {
            type Output = Self;

            #[inline]
            fn $method(self, other: T) -> Self {
                Self($apply(self.0, other.into().0))
            }
        }
    )+};
}

set_operators! {
    BitAnd bitand u32::bitand;
    BitOr bitor u32::bitor;
    BitXor bitxor u32::bitxor;
    Sub sub without;
}

#[inline]
fn without(set: u32, other: u32) -> u32 {
    set & !other
}
