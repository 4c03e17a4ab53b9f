//! The endings of one Onitama deal, with up to three pieces a side.
//!
//! Only losses are stored. A win is a move to one of them, and any other position is a draw.

mod army;
mod bit_set;
mod build;
mod deal;
mod index;
mod losses;

use army::Army;
pub use deal::Deal;
use index::Index;
use losses::Losses;
use parlor_games::{
    Rules,
    onitama::{Onitama, Small},
};
use parlor_protocol::Seat;

use super::{Census, Dtm, Probe};

/// The most pieces of a side, its master among them.
pub const PIECES: u32 = 3;

pub struct OnitamaTable {
    index: Index,
    losses: Losses,
    /// Counted while it was built. One that was read has none.
    pub census: Option<Census>,
}

impl OnitamaTable {
    /// Solves the deal's endings, on all cores. `progress` is told the share that is done.
    pub fn build(deal: Deal, progress: &dyn Fn(f32)) -> Self {
        let index = Index::new(deal);
        let (losses, census) = build::build(deal, &index, progress);
        Self {
            index,
            losses,
            census: Some(census),
        }
    }

    /// The table that had these [`bytes`](Self::bytes).
    pub fn from_bytes(deal: Deal, bytes: Vec<u8>) -> Option<Self> {
        let index = Index::new(deal);
        let losses = Losses::from_bytes(index.len(), bytes)?;
        Some(Self {
            index,
            losses,
            census: None,
        })
    }

    pub fn bytes(&self) -> &[u8] {
        self.losses.bytes()
    }

    /// The place of an unfinished game of this deal; `None` if the mover wins at once.
    #[inline]
    fn place(&self, game: &Onitama<Small>) -> Option<u32> {
        let (mover, waiting) = (Army::of(game, game.turn())?, Army::of(game, !game.turn())?);
        let layout = self.index.layouts.number(game)?;
        Some(
            self.index
                .run(mover, layout, waiting.master)?
                .place(waiting.monks),
        )
    }

    #[inline]
    fn loss(&self, place: u32) -> Option<Dtm> {
        Some(Dtm::in_turns(2 * u16::from(self.losses.moves(place)?)))
    }
}

impl Probe<Onitama<Small>> for OnitamaTable {
    #[inline]
    fn probe(&self, game: &Onitama<Small>) -> Option<Dtm> {
        if game.outcome().is_some() {
            return Some(Dtm::LOST);
        }
        if Seat::ALL
            .iter()
            .any(|&seat| game.pieces(seat).count_ones() > PIECES)
        {
            return None;
        }
        self.index.layouts.number(game)?;
        let Some(place) = self.place(game) else {
            return Some(Dtm::in_turns(1));
        };
        self.loss(place).or_else(|| {
            let mut best = Dtm::DRAW;
            game.for_each_action(|action| {
                let reply = self.place(&game.after(action)).and_then(|it| self.loss(it));
                best = reply.map_or(best, |lost| best.max(lost.before()));
            });
            Some(best)
        })
    }
}
