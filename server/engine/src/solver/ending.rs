//! The kinds of ending that have a table.

use std::{fmt, sync::Arc};

use super::{
    morris::{Index, MorrisTable},
    onitama::{Deal, OnitamaTable},
};

/// The most men on the board in a Nine Men's Morris ending.
pub const NINE_MEN: u8 = 10;

/// The endings that one table holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// Nine Men's Morris, with up to ten men on the board and none in hand.
    Nine,
    /// Onitama on the standard board, with these cards and up to three pieces a side.
    Onitama(Deal),
}

impl Ending {
    /// The most bytes that its table has.
    pub(super) fn size(self) -> u64 {
        match self {
            Self::Nine => 170_000_000,
            Self::Onitama(_) => 340_000_000,
        }
    }

    /// The most bytes of memory that building it takes.
    pub(super) fn peak(self) -> u64 {
        match self {
            Self::Nine => 400_000_000,
            Self::Onitama(_) => 800_000_000,
        }
    }

    pub(super) fn file_name(self) -> String {
        match self {
            Self::Nine => "nine-mens-morris.table".into(),
            Self::Onitama(deal) => format!("onitama-{}.table", deal.joined("-")),
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nine => write!(f, "the endings of Nine Men's Morris"),
            Self::Onitama(deal) => write!(f, "the endings of Onitama with {}", deal.joined(", ")),
        }
    }
}

#[derive(Clone)]
pub enum EndingTable {
    Nine(Arc<MorrisTable>),
    Onitama(Arc<OnitamaTable>),
}

impl EndingTable {
    /// Solves the endings, on all cores. `progress` is told the share that is done.
    pub fn build(ending: Ending, progress: &dyn Fn(f32)) -> Self {
        match ending {
            Ending::Nine => Self::Nine(MorrisTable::build(Index::nine(NINE_MEN), progress).into()),
            Ending::Onitama(deal) => Self::Onitama(OnitamaTable::build(deal, progress).into()),
        }
    }

    /// The table that had these [`bytes`](Self::bytes).
    pub fn from_bytes(ending: Ending, bytes: Vec<u8>) -> Option<Self> {
        Some(match ending {
            Ending::Nine => {
                Self::Nine(MorrisTable::from_bytes(Index::nine(NINE_MEN), bytes)?.into())
            }
            Ending::Onitama(deal) => Self::Onitama(OnitamaTable::from_bytes(deal, bytes)?.into()),
        })
    }

    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Nine(table) => table.bytes(),
            Self::Onitama(table) => table.bytes(),
        }
    }
}
