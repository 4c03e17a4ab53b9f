//! What can be picked on a board, and what has been on the way to a move.

use parlor_protocol::{
    Action,
    morris::Point,
    onitama::{Card, Square},
    tribe::Cell,
};

/// A part of a board that can be picked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spot {
    Point(Point),
    Square(Square),
    Card(Card),
    /// A place in the desert to walk to.
    Cell(Cell),
    /// A button that stands for a whole action.
    Action(Action),
}

/// The parts of a move that are chosen so far.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Selection {
    pub piece: Option<Spot>,
    pub card: Option<Card>,
    /// A destination that both cards reach.
    pub ambiguous: Option<Square>,
    /// An opposing piece or card whose reach is shown.
    pub inspected: Option<Spot>,
    /// The latest pick, if it would not do.
    pub refused: Option<Spot>,
}

impl Selection {
    pub(super) fn point(self) -> Option<Point> {
        let Some(Spot::Point(point)) = self.piece else {
            return None;
        };
        Some(point)
    }

    pub(super) fn square(self) -> Option<Square> {
        let Some(Spot::Square(square)) = self.piece else {
            return None;
        };
        Some(square)
    }
}
