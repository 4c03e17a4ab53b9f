use std::{
    fmt,
    ops::{Index, IndexMut},
    str::FromStr,
};

use serde::{Deserialize, Serialize};

use super::Action;
use crate::{ParseError, notation::number};

/// A cell of the 7 by 7 desert, written `row,column` from 1 at the top left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Cell(u8);

impl Cell {
    /// The number of rows, and of columns.
    pub const SIDE: u8 = 7;
    /// The number of cells.
    pub const COUNT: usize = 49;
    /// Where the soldier sets out: `1,1`.
    pub const START: Self = Self(0);

    /// Coordinates off the map are moved to its edge.
    pub fn new(row: u8, column: u8) -> Self {
        Self((row.clamp(1, Self::SIDE) - 1) * Self::SIDE + column.clamp(1, Self::SIDE) - 1)
    }

    /// Every cell, row by row.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::SIDE * Self::SIDE).map(Self)
    }

    /// From 1 at the top.
    pub const fn row(self) -> u8 {
        self.0 / Self::SIDE + 1
    }

    /// From 1 at the left.
    pub const fn column(self) -> u8 {
        self.0 % Self::SIDE + 1
    }

    /// The cell's place in [`all`](Self::all), below [`COUNT`](Self::COUNT).
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The neighbour that a step leads to; `None` off the map, or for an action that is no step.
    pub fn step(self, action: Action) -> Option<Self> {
        let (row, column) = (self.row(), self.column());
        let next = match action {
            Action::Up => Self::new(row - 1, column),
            Action::Down => Self::new(row + 1, column),
            Action::Left => Self::new(row, column - 1),
            Action::Right => Self::new(row, column + 1),
            _ => self,
        };
        (next != self).then_some(next)
    }
}

impl TryFrom<u8> for Cell {
    type Error = ParseError;

    fn try_from(index: u8) -> Result<Self, ParseError> {
        if usize::from(index) < Self::COUNT {
            Ok(Self(index))
        } else {
            Err(ParseError::new("no such cell"))
        }
    }
}

impl FromStr for Cell {
    type Err = ParseError;

    fn from_str(s: &str) -> Result<Self, ParseError> {
        let (row, column) = s
            .split_once(',')
            .ok_or_else(|| ParseError::expected("a cell (row,column)", s))?;
        Ok(Self::new(
            number(row, 1..=Self::SIDE, "a row")?,
            number(column, 1..=Self::SIDE, "a column")?,
        ))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row(), self.column())
    }
}

word_enum! {
    /// A monster, and also the key to its cave. It indexes arrays of seven.
    Monster, "a monster" {
        /// Monster 1, whose key the soldier starts with.
        M1 = "1",
        /// Monster 2.
        M2 = "2",
        /// Monster 3.
        M3 = "3",
        /// Monster 4.
        M4 = "4",
        /// Monster 5, whose key the soldier starts with.
        M5 = "5",
        /// Monster 6.
        M6 = "6",
        /// Monster 7, which holds the artifact.
        M7 = "7",
    }
}

impl Monster {
    /// The one that holds the artifact.
    pub const LAST: Self = Self::M7;

    /// What it is called, in every variant.
    pub const fn name(self) -> &'static str {
        match self {
            Self::M1 => "Scorpion",
            Self::M2 => "Cobra",
            Self::M3 => "Jackal",
            Self::M4 => "Vulture",
            Self::M5 => "Sandworm",
            Self::M6 => "Golem",
            Self::M7 => "Djinn",
        }
    }
}

impl<T> Index<Monster> for [T; 7] {
    type Output = T;

    fn index(&self, monster: Monster) -> &T {
        &self[monster as usize]
    }
}

impl<T> IndexMut<Monster> for [T; 7] {
    fn index_mut(&mut self, monster: Monster) -> &mut T {
        &mut self[monster as usize]
    }
}

/// A set of monsters or keys, written `1,5`, or `-` when empty. A set sorts after all its subsets.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Monsters(u8);

impl Monsters {
    /// Whether the monster, or its key, is in the set.
    pub const fn contains(self, monster: Monster) -> bool {
        self.0 >> monster as u8 & 1 == 1
    }

    /// Whether the set has no member.
    pub fn is_empty(self) -> bool {
        self.iter().next().is_none()
    }

    /// The members, lowest first.
    pub fn iter(self) -> impl Iterator<Item = Monster> {
        Monster::ALL
            .into_iter()
            .filter(move |&monster| self.contains(monster))
    }
}

impl Extend<Monster> for Monsters {
    fn extend<I: IntoIterator<Item = Monster>>(&mut self, monsters: I) {
        monsters
            .into_iter()
            .for_each(|monster| self.0 |= 1 << monster as u8);
    }
}

impl FromIterator<Monster> for Monsters {
    fn from_iter<I: IntoIterator<Item = Monster>>(monsters: I) -> Self {
        let mut set = Self::default();
        set.extend(monsters);
        set
    }
}

impl FromStr for Monsters {
    type Err = ParseError;

    fn from_str(s: &str) -> Result<Self, ParseError> {
        if s == "-" {
            Ok(Self::default())
        } else {
            s.split(',').map(str::parse::<Monster>).collect()
        }
    }
}

impl fmt::Display for Monsters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&if self.is_empty() {
            "-".into()
        } else {
            self.iter()
                .map(Monster::as_str)
                .collect::<Vec<_>>()
                .join(",")
        })
    }
}

/// What can stand on a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Site {
    /// A monster's cave, which blocks the way even once it is cleared.
    Cave(Monster),
    /// Heals the soldier fully, once.
    Spring,
    /// Sells elixirs and shields, and in an expedition swords.
    Merchant,
}

/// Where everything is. The whole map is in plain sight from the start.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Map {
    /// Each monster's cave; a [`Monster`] indexes it.
    pub caves: [Cell; 7],
    /// Where the spring is.
    pub spring: Cell,
    /// Where the merchant is; `None` in the `classic` variant.
    pub merchant: Option<Cell>,
}

impl Map {
    /// Where a site is, if the map has it.
    pub fn cell(&self, site: Site) -> Option<Cell> {
        match site {
            Site::Cave(monster) => Some(self.caves[monster]),
            Site::Spring => Some(self.spring),
            Site::Merchant => self.merchant,
        }
    }

    /// What stands on a cell; `None` for open desert.
    pub fn site(&self, cell: Cell) -> Option<Site> {
        let cave = Monster::ALL
            .into_iter()
            .find(|&monster| self.caves[monster] == cell);
        cave.map(Site::Cave)
            .or((self.spring == cell).then_some(Site::Spring))
            .or((self.merchant == Some(cell)).then_some(Site::Merchant))
    }
}
