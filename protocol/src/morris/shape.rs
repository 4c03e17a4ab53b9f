use serde::{Deserialize, Serialize};

use super::{Point, Points};
use crate::{ParseError, Variant};

/// Which Morris is played: where its points lie, which lines join them, and how many men there are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Shape {
    /// Six Men's Morris: two squares, with the 16 points `a` to `p`.
    Six,
    /// Nine Men's Morris: three squares, with the 24 points `a` to `x`.
    Nine,
    /// Twelve Men's Morris: the same, with lines that join the corners.
    Twelve,
    /// Lasker Morris: the board of nine, and ten men that may move before all are put.
    Lasker,
}

/// The lines of the larger board, of which the last four are only in Twelve Men's Morris.
const LARGE_LINES: &[&str] = &[
    "abc", "def", "ghi", "jkl", "mno", "pqr", "stu", "vwx", "ajv", "dks", "glp", "beh", "qtw",
    "imr", "fnu", "cox", "adg", "cfi", "psv", "rux",
];

const SIX_GRID: &[&str] = &["a.b.c", ".def.", "gh.ij", ".klm.", "n.o.p"];
const LARGE_GRID: &[&str] = &[
    "a..b..c", ".d.e.f.", "..ghi..", "jkl.mno", "..pqr..", ".s.t.u.", "v..w..x",
];

const SIX_PICTURE: &str = "\
a --------- b --------- c
|           |           |
|    d ---- e ---- f    |
|   |               |   |
g - h               i - j
|   |               |   |
|    k ---- l ---- m    |
|           |           |
n --------- o --------- p";

const NINE_PICTURE: &str = "\
a --------- b --------- c
|           |           |
|   d ----- e ----- f   |
|   |       |       |   |
|   |   g - h - i   |   |
|   |   |       |   |   |
j - k - l       m - n - o
|   |   |       |   |   |
|   |   p - q - r   |   |
|   |       |       |   |
|   s ----- t ----- u   |
|           |           |
v --------- w --------- x";

const TWELVE_PICTURE: &str = "\
a --------- b --------- c
| \\         |         / |
|   d ----- e ----- f   |
|   | \\     |     / |   |
|   |   g - h - i   |   |
|   |   |       |   |   |
j - k - l       m - n - o
|   |   |       |   |   |
|   |   p - q - r   |   |
|   | /     |     \\ |   |
|   s ----- t ----- u   |
| /         |         \\ |
v --------- w --------- x";

impl Shape {
    /// Every one, in the order of declaration.
    pub const ALL: [Self; 4] = [Self::Six, Self::Nine, Self::Twelve, Self::Lasker];

    /// The variant that this is.
    pub const fn variant(self) -> Variant {
        match self {
            Self::Six => Variant::Six,
            Self::Nine => Variant::Nine,
            Self::Twelve => Variant::Twelve,
            Self::Lasker => Variant::Lasker,
        }
    }

    /// Whether it has 24 points. There, points have coordinates, three men fly, and a mill shelters its men.
    #[inline]
    pub const fn is_large(self) -> bool {
        !matches!(self, Self::Six)
    }

    /// How many men each side starts with.
    #[inline]
    pub const fn men(self) -> u8 {
        match self {
            Self::Six => 6,
            Self::Nine => 9,
            Self::Twelve => 12,
            Self::Lasker => 10,
        }
    }

    /// Every point of this board.
    #[inline]
    pub const fn points(self) -> Points {
        Points::from_bits(if self.is_large() { 0xff_ffff } else { 0xffff })
    }

    /// The drawn lines, each as the letters of its points in order. Those of three points are the mills.
    pub const fn lines(self) -> &'static [&'static str] {
        match self {
            Self::Six => &[
                "abc", "def", "klm", "nop", "agn", "dhk", "fim", "cjp", "be", "gh", "ij", "lo",
            ],
            Self::Nine | Self::Lasker => LARGE_LINES.split_at(16).0,
            Self::Twelve => LARGE_LINES,
        }
    }

    /// The points that a line joins directly to this one.
    pub fn neighbours(self, point: Point) -> Points {
        let lines = self.lines().iter();
        let edges = lines.flat_map(|line| line.as_bytes().windows(2));
        let touching = edges.filter(|edge| edge.contains(&(point.letter() as u8)));
        let ends = touching.flatten().map(|&letter| char::from(letter));
        ends.filter_map(Point::from_letter).collect::<Points>() - point
    }

    const fn grid(self) -> &'static [&'static str] {
        if self.is_large() {
            LARGE_GRID
        } else {
            SIX_GRID
        }
    }

    /// The side of the square grid that the points lie on.
    pub const fn side(self) -> usize {
        self.grid().len()
    }

    /// The point at this row and column of the grid, counted from 0 at the top left.
    pub fn at(self, row: usize, column: usize) -> Option<Point> {
        Point::from_letter(self.grid().get(row)?.chars().nth(column)?)
    }

    /// The row and column of a point, if it is on this board.
    pub fn place(self, point: Point) -> Option<(usize, usize)> {
        self.grid()
            .iter()
            .enumerate()
            .find_map(|(row, letters)| Some((row, letters.find(point.letter())?)))
    }

    /// The board in text, with each point's letter in its place.
    pub(super) const fn picture(self) -> &'static str {
        match self {
            Self::Six => SIX_PICTURE,
            Self::Nine | Self::Lasker => NINE_PICTURE,
            Self::Twelve => TWELVE_PICTURE,
        }
    }

    /// Reads a lower-case letter or, on the larger board, a coordinate such as `a7` or a number from 1.
    pub(super) fn read_point(self, word: &str) -> Result<Point, ParseError> {
        let point = match (self.is_large(), word.as_bytes()) {
            (true, [b'1'..=b'9', ..]) => {
                let number = word.parse::<u8>().ok();
                number.and_then(|number| Point::try_from(number - 1).ok())
            }
            (_, &[letter]) => Point::from_letter(letter.into()),
            (true, &[file @ b'a'..=b'g', rank @ b'1'..=b'7']) => {
                self.at((b'7' - rank).into(), (file - b'a').into())
            }
            _ => None,
        };
        point
            .filter(|&point| self.points().contains(point))
            .ok_or_else(|| {
                let points = if self.is_large() {
                    "a7 to g1, or a to x"
                } else {
                    "a to p"
                };
                ParseError::expected(format_args!("a point ({points})"), word)
            })
    }
}
