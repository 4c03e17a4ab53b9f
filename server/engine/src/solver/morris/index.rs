//! Gives each Morris position of a table, up to the board's symmetries, a place in one array.
//!
//! Positions are seen from the side to move, and sorted into sectors by their numbers of men. Within a sector,
//! the class of the waiting side's men picks a row, and the mover's men a place in it. So the positions from
//! which one move leads to the same place lie close together.

use parlor_games::{Rules, morris::Morris};
use parlor_protocol::{
    Seat,
    morris::{Points, Position, Shape},
};

use super::{
    sets::{MOST, choose, for_each_subset, rank_beside},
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

    /// The mover's hand, and the waiting side's.
    #[inline]
    pub fn hands(self) -> [u8; 2] {
        [self.in_hand.div_ceil(2), self.in_hand / 2]
    }
}

/// A position's sector and men; `None` halfway through a turn, or with hands that taking turns cannot lead to.
#[inline]
pub fn split(game: &Morris) -> Option<(Sector, Men)> {
    let Position {
        men,
        hand,
        turn,
        removing,
        ..
    } = game.position();
    let men = [men[turn], men[!turn]];
    let sector = Sector::of(hand[0] + hand[1], men);
    (!removing && sector.hands() == [hand[turn], hand[!turn]]).then_some((sector, men))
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

/// The positions of a sector in which the waiting side's men stand alike.
pub struct Row<'a> {
    classes: &'a Classes,
    class: Class,
    least_member: Points,
    start: usize,
}

impl Row<'_> {
    /// The place of the position with these mover's men.
    #[inline]
    pub fn place(&self, mover: Points) -> usize {
        let least = self.classes.least_beside(self.class, mover);
        self.start + rank_beside(least, self.least_member)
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
                        let free = shape.points().len() as usize - usize::from(waiting);
                        let (start, row_length) = (index.len, choose(free, mover.into()));
                        *span = Some(Span { start, row_length });
                        index.len += row_length * index.classes.members(waiting).len();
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

    pub fn game(&self, sector: Sector, men: Men) -> Morris {
        Morris::new(self.shape, men, sector.hands(), Seat::One)
    }

    /// The row for these waiting men; `None` if the sector is not in the index.
    #[inline]
    pub fn row(&self, sector: Sector, waiting: Points) -> Option<Row<'_>> {
        let [mover_men, waiting_men] = sector.on_board;
        let spans = self.spans.get(usize::from(sector.in_hand))?;
        let span = (*spans
            .get(usize::from(mover_men))?
            .get(usize::from(waiting_men))?)?;
        let class = self.classes.of(waiting, waiting_men);
        let number = usize::from(class.number);
        Some(Row {
            classes: &self.classes,
            class,
            least_member: self.classes.members(waiting_men)[number],
            start: span.start + number * span.row_length,
        })
    }

    /// The place of a game, if it has one.
    #[inline]
    pub fn place(&self, game: &Morris) -> Option<usize> {
        let (sector, [mover, waiting]) = split(game)?;
        (game.position().shape == self.shape).then_some(())?;
        Some(self.row(sector, waiting)?.place(mover))
    }

    /// One set of waiting men for each row of the sector.
    pub fn rows(&self, sector: Sector) -> &[Points] {
        self.classes.members(sector.on_board[1])
    }

    /// Visits each used place of one of those rows, with its position.
    pub fn for_each_in(&self, sector: Sector, waiting: Points, mut visit: impl FnMut(usize, Men)) {
        let Some(row) = self.row(sector, waiting) else {
            return;
        };
        let (free, mut place) = (self.shape.points() - waiting, row.start);
        for_each_subset(free, sector.on_board[0].into(), &mut |mover| {
            if self.classes.least_beside(row.class, mover) == mover {
                visit(place, [mover, waiting]);
            }
            place += 1;
        });
    }
}
