//! Morris tables: one byte for each position.

mod build;
mod index;
mod sets;
mod symmetry;

use std::fmt;

pub use index::{Index, Sector, split};
use parlor_games::morris::Morris;
use parlor_protocol::morris::Shape;
pub use sets::for_each_subset;
pub use symmetry::least_image;

use super::{Census, Dtm, Probe};
use crate::{cores, in_parallel};

pub struct MorrisTable {
    index: Index,
    values: Vec<u8>,
}

/// One sector counted up.
pub struct Tally {
    men: [u8; 2],
    census: Census,
    longest_win: u16,
}

/// The mover's men, the other side's, the wins, draws and losses, and the turns of the longest win, between tabs.
impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([mover, other], longest) = (self.men, self.longest_win);
        let Census {
            wins,
            draws,
            losses,
            ..
        } = self.census;
        write!(f, "{mover}\t{other}\t{wins}\t{draws}\t{losses}\t{longest}")
    }
}

impl Index {
    /// All of Six Men's Morris.
    pub fn six() -> Self {
        Self::new(Shape::Six, |sector| {
            let [hands, on_board] = [index::hands(sector.in_hand), sector.on_board];
            (0..2).all(|side| hands[side] + on_board[side] <= Shape::Six.men())
        })
    }

    /// The endings of Nine Men's Morris with up to this many men, and the games that they finish in.
    pub fn nine(men: u8) -> Self {
        Self::new(Shape::Nine, |sector| {
            let [mover, waiting] = sector.on_board;
            sector.in_hand == 0 && mover >= 2 && waiting >= 3 && mover.max(3) + waiting <= men
        })
    }
}

impl MorrisTable {
    /// Solves every position of the index, on all cores. `progress` is told the share that is done.
    pub fn build(index: Index, progress: &dyn Fn(f32)) -> Self {
        let values = build::build(&index, progress);
        Self { index, values }
    }

    /// The table that had these [`bytes`](Self::bytes).
    pub fn from_bytes(index: Index, values: Vec<u8>) -> Option<Self> {
        (values.len() == index.len()).then_some(Self { index, values })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.values
    }

    /// Counts the positions of each sector in which the mover has enough men, up to symmetry.
    pub fn tallies(&self) -> Vec<Tally> {
        let tally = |&sector: &Sector| {
            let (mut census, mut longest_win) = (Census::default(), 0);
            for &anchor in self.index.rows(sector) {
                self.index.for_each_in(sector, anchor, |place, _| {
                    let dtm = Dtm::from_byte(self.values[place]);
                    census.add(dtm);
                    if let Some(turns) = dtm.turns().filter(|_| dtm.is_win()) {
                        longest_win = longest_win.max(turns);
                    }
                });
            }
            Tally {
                men: sector.on_board,
                census,
                longest_win,
            }
        };
        let sectors = self.index.sectors().iter();
        let playable: Vec<&Sector> = sectors.filter(|it| it.on_board[0] >= 3).collect();
        in_parallel(playable, cores(), tally)
    }
}

impl Probe<Morris> for MorrisTable {
    #[inline]
    fn probe(&self, game: &Morris) -> Option<Dtm> {
        Some(Dtm::from_byte(self.values[self.index.place(game)?]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_small_sectors_of_nine_match_an_independent_solver() {
        let table = MorrisTable::build(Index::nine(8), &|_| {});
        let tallies = table.tallies();
        assert_eq!(tallies.len(), 6);
        for tally in tallies.iter().map(Tally::to_string) {
            let mut expected = include_str!("../../../tests/data/nine-sectors.tsv").lines();
            assert!(expected.any(|line| line == tally), "{tally}");
        }
    }
}
