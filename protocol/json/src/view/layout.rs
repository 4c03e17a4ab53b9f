//! What all positions on one Morris board have in common, worked out once.

use std::{collections::BTreeMap, sync::LazyLock};

use parlor_protocol::morris::{Point, Points, Position, Shape};

use crate::writer::Written;

pub struct Layout {
    /// Each letter's row and column.
    pub points: Written,
    pub lines: Written,
    /// For each point.
    neighbours: Vec<Points>,
    empty_board: Written,
    /// Where each point is in that text.
    spots: Vec<usize>,
}

impl Layout {
    pub fn of(shape: Shape) -> &'static Self {
        static ALL: LazyLock<[Layout; 4]> = LazyLock::new(|| Shape::ALL.map(Layout::new));
        &ALL[shape as usize]
    }

    fn new(shape: Shape) -> Self {
        let place = |point: Point| (point.letter(), shape.place(point));
        let empty_board = Written::new(&Position::start(shape).board());
        let bytes = empty_board.0.iter().enumerate();
        let dots = bytes.filter_map(|(spot, &byte)| (byte == b'.').then_some(spot));
        Self {
            points: Written::new(&shape.points().map(place).collect::<BTreeMap<_, _>>()),
            lines: Written::new(&shape.lines()),
            neighbours: shape.points().map(|it| shape.neighbours(it)).collect(),
            spots: dots.collect(),
            empty_board,
        }
    }

    pub fn neighbours(&self, point: Point) -> Points {
        let neighbours = self.neighbours.get(point.index());
        neighbours.copied().unwrap_or_default()
    }

    /// The same as [`Position::board`].
    pub fn board(&self, position: &Position) -> Written {
        let mut text = self.empty_board.0.clone();
        for (men, symbol) in position.men.into_iter().zip(*b"#@") {
            for &spot in men.filter_map(|man| self.spots.get(man.index())) {
                text[spot] = symbol;
            }
        }
        Written(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_board_is_the_protocols_with_either_man_on_any_point() {
        for shape in Shape::ALL {
            for point in shape.points() {
                let (one, rest) = (point.into(), shape.points() - point);
                for men in [[one, rest], [Points::EMPTY, one]] {
                    let position = Position {
                        men,
                        ..Position::start(shape)
                    };
                    let board = Layout::of(shape).board(&position);
                    assert_eq!(board.0, serde_json::to_vec(&position.board()).unwrap());
                }
            }
        }
    }
}
