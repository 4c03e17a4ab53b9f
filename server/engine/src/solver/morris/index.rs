//! Gives each Morris position of a table, up to the board's symmetries, a place in one array.
//!
//! Positions are seen from the side to move, and sorted into sectors by their numbers of men. Within a sector,
//! the class of one side's men, the anchor, picks a row, and the other side's men a place in it.

use parlor_games::{Rules, morris::Morris};
use parlor_protocol::{
    Seat,
    morris::{Points, Position, Shape},
};

use super::{
    sets::{MOST, Ranker, choose, for_each_subset},
    symmetry::{Class, Classes},
};

/// The mover's men and the waiting side's.
pub type Men = [Points; 2];

/// The positions with the same numbers of men.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sector {
    /// The men in both hands together. Of an odd number, the mover has one more.
    pub in_hand: u8,
    /// The mover's men on the board, and the waiting side's.
    pub on_board: [u8; 2],
}

impl Sector {
    #[inline]
    pub fn of(in_hand: u8, men: Men) -> Self {
        let on_board = men.map(|set| set.len() as u8);
        Self { in_hand, on_board }
    }

    /// Which of the two sides is the anchor. It is the one that stands still in most of the solver's work, which
    /// then stays within a row: the side that did not just place a man, and else the one less likely to fly.
    #[inline]
    fn anchor(self) -> usize {
        usize::from(self.in_hand == 0 && self.on_board[0] <= self.on_board[1])
    }
}

/// The mover's hand and the waiting side's, from the men in both.
#[inline]
pub fn hands(in_hand: u8) -> [u8; 2] {
    [in_hand.div_ceil(2), in_hand / 2]
}

/// A position's men in hand and on the board; `None` halfway through a turn, or with hands that taking turns
/// cannot lead to.
#[inline]
pub fn split(game: &Morris) -> Option<(u8, Men)> {
    let Position {
        men,
        hand,
        turn,
        removing,
        ..
    } = game.position();
    let in_hand = hand[0] + hand[1];
    let regular = !removing && hands(in_hand) == [hand[turn], hand[!turn]];
    regular.then(|| (in_hand, [men[turn], men[!turn]]))
}

#[derive(Debug, Clone, Copy)]
struct Span {
    start: usize,
    row_length: usize,
}

pub struct Index {
    shape: Shape,
    classes: Classes,
    sectors: Vec<Sector>,
    /// By the men in hand, the mover's men and the waiting side's.
    spans: Vec<[[Option<Span>; MOST + 1]; MOST + 1]>,
    len: usize,
}

/// Finds places within one sector, most quickly while the anchor stays the same.
pub struct Placer<'a> {
    classes: &'a Classes,
    sector: Sector,
    span: Span,
    row: Option<Row>,
}

#[derive(Clone, Copy)]
struct Row {
    anchor: Points,
    class: Class,
    ranker: Ranker,
    start: usize,
}

impl Placer<'_> {
    #[inline]
    fn row(&self, anchor: Points) -> Row {
        let men = self.sector.on_board[self.sector.anchor()];
        let class = self.classes.of(anchor, men);
        let number = usize::from(class.number);
        Row {
            anchor,
            class,
            ranker: Ranker::beside(self.classes.members(men)[number]),
            start: self.span.start + number * self.span.row_length,
        }
    }

    #[inline(always)]
    pub fn place(&mut self, [mover, waiting]: Men) -> usize {
        let (anchor, others) = match self.sector.anchor() {
            0 => (mover, waiting),
            _ => (waiting, mover),
        };
        let row = match &self.row {
            Some(row) if row.anchor == anchor => row,
            _ => &*self.row.insert(self.row(anchor)),
        };
        row.start
            + row
                .ranker
                .rank(self.classes.least_beside(row.class, others))
    }
}

impl Index {
    /// An index of the sectors that are `wanted`, of those with at most [`MOST`] men a side on the board.
    pub fn new(shape: Shape, wanted: impl Fn(Sector) -> bool) -> Self {
        let mut index = Self {
            shape,
            classes: Classes::new(shape),
            sectors: Vec::new(),
            spans: vec![Default::default(); usize::from(2 * shape.men()) + 1],
            len: 0,
        };
        for (in_hand, spans) in (0..).zip(&mut index.spans) {
            for (mover, spans) in (0..).zip(spans) {
                for (waiting, span) in (0..).zip(spans) {
                    let on_board = [mover, waiting];
                    let sector = Sector { in_hand, on_board };
                    if wanted(sector) {
                        let (anchor, others) =
                            (on_board[sector.anchor()], on_board[1 - sector.anchor()]);
                        let free = shape.points().len() as usize - usize::from(anchor);
                        let (start, row_length) = (index.len, choose(free, others.into()));
                        *span = Some(Span { start, row_length });
                        index.len += row_length * index.classes.members(anchor).len();
                        index.sectors.push(sector);
                    }
                }
            }
        }
        index
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The length of the array. Places of positions that are not their own least image go unused.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Those with the fewest men in hand come first.
    pub fn sectors(&self) -> &[Sector] {
        &self.sectors
    }

    #[inline]
    pub fn game(&self, in_hand: u8, men: Men) -> Morris {
        Morris::new(self.shape, men, hands(in_hand), Seat::One)
    }

    /// `None` if the sector is not in the index.
    #[inline]
    pub fn placer(&self, sector: Sector) -> Option<Placer<'_>> {
        let [mover, waiting] = sector.on_board.map(usize::from);
        let spans = self.spans.get(usize::from(sector.in_hand))?;
        Some(Placer {
            classes: &self.classes,
            sector,
            span: (*spans.get(mover)?.get(waiting)?)?,
            row: None,
        })
    }

    /// The place of a game, if it has one.
    #[inline]
    pub fn place(&self, game: &Morris) -> Option<usize> {
        let (in_hand, men) = split(game)?;
        // With no man in hand, Lasker Morris is Nine Men's Morris.
        let shape = match game.position().shape {
            Shape::Lasker if in_hand == 0 => Shape::Nine,
            shape => shape,
        };
        if shape != self.shape {
            return None;
        }
        Some(self.placer(Sector::of(in_hand, men))?.place(men))
    }

    /// The anchor of each row of the sector.
    pub fn rows(&self, sector: Sector) -> &[Points] {
        self.classes.members(sector.on_board[sector.anchor()])
    }

    /// Visits each used place of one of those rows, with its position.
    pub fn for_each_in(&self, sector: Sector, anchor: Points, mut visit: impl FnMut(usize, Men)) {
        let Some(row) = self.placer(sector).map(|placer| placer.row(anchor)) else {
            return;
        };
        let (other_side, mut place) = (1 - sector.anchor(), row.start);
        let (free, size) = (self.shape.points() - anchor, sector.on_board[other_side]);
        for_each_subset(free, size.into(), &mut |others| {
            if self.classes.least_beside(row.class, others) == others {
                let mut men = [anchor; 2];
                men[other_side] = others;
                visit(place, men);
            }
            place += 1;
        });
    }
}
