use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{ParseError, Seat, notation::number};

/// A square, named as in chess: `a1` is bottom left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Square(u8);

impl Square {
    /// The bottom left square.
    pub const A1: Self = Self(0);

    /// Both are counted from 0, and below 16.
    #[inline]
    pub const fn new(file: u8, rank: u8) -> Self {
        Self((rank & 15) << 4 | file & 15)
    }

    /// The column, from 0 at the left.
    #[inline]
    pub const fn file(self) -> u8 {
        self.0 & 15
    }

    /// The row, from 0 at the bottom.
    #[inline]
    pub const fn rank(self) -> u8 {
        self.0 >> 4
    }

    /// The column's letter, from `a`.
    pub const fn file_letter(self) -> char {
        (b'a' + self.file()) as char
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file_letter(), self.rank() + 1)
    }
}

/// The side of a board: odd, from 5 to 15.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Size(u8);

impl Size {
    /// The printed game's 5 by 5.
    pub const STANDARD: Self = Self(5);

    /// The number of squares along a side.
    #[inline]
    pub const fn get(self) -> u8 {
        self.0
    }

    /// The square at this row and column, counted from 0 at the top left.
    pub fn at(self, row: u8, column: u8) -> Option<Square> {
        (row < self.0 && column < self.0).then(|| Square::new(column, self.0 - 1 - row))
    }

    /// The squares of one row, from the left.
    pub fn row_squares(self, row: u8) -> impl Iterator<Item = Square> {
        (0..self.0).filter_map(move |column| self.at(row, column))
    }

    /// A square's row, counted from 0 at the top.
    pub const fn row(self, square: Square) -> u8 {
        (self.0 - 1).saturating_sub(square.rank())
    }

    /// Whether the square is on a board of this size.
    pub const fn contains(self, square: Square) -> bool {
        square.file() < self.0 && square.rank() < self.0
    }

    /// The square that a step of (rows down, columns right) leads to, unless it leaves the board.
    #[inline]
    pub fn step(self, from: Square, (down, right): (i8, i8)) -> Option<Square> {
        self.at(
            self.row(from).checked_add_signed(down)?,
            from.file().checked_add_signed(right)?,
        )
    }

    /// The square that this seat's master starts on.
    #[inline]
    pub fn temple(self, seat: Seat) -> Square {
        Square::new(self.0 / 2, [self.0 - 1, 0][seat])
    }

    pub(super) fn read_square(self, word: &str) -> Result<Square, ParseError> {
        let square = word.split_at_checked(1).and_then(|(file, rank)| {
            let file = file
                .bytes()
                .next()?
                .checked_sub(b'a')
                .filter(|&file| file < self.0)?;
            Some(Square::new(
                file,
                number(rank, 1..=self.0, "a rank").ok()? - 1,
            ))
        });
        let last = Square::new(self.0 - 1, self.0 - 1);
        square.ok_or_else(|| ParseError::expected(format_args!("a square (a1 to {last})"), word))
    }
}

impl TryFrom<u8> for Size {
    type Error = ParseError;

    fn try_from(side: u8) -> Result<Self, ParseError> {
        side.to_string().parse()
    }
}

impl FromStr for Size {
    type Err = ParseError;

    fn from_str(s: &str) -> Result<Self, ParseError> {
        let side = s
            .trim()
            .parse()
            .ok()
            .filter(|side| (5..=15).contains(side) && side % 2 == 1);
        side.map(Self)
            .ok_or_else(|| ParseError::expected("a board size (odd, from 5 to 15)", s))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
