//! Where a board's points fall on the screen.

use parlor_protocol::morris::{Point, Shape};

use super::input::cell_of;
use crate::tui::widgets::{Area, Pixel};

#[derive(Clone, Copy)]
pub struct Layout {
    pub shape: Shape,
    /// From the top left point to the bottom right one.
    lines: Area,
    /// Rows from one line of points to the next. Columns are twice that.
    pub step: i32,
}

impl Layout {
    pub fn fit(shape: Shape, room: Area) -> Self {
        let gaps = shape.side() as i32 - 1;
        let with_step = |step| Self {
            shape,
            lines: room.centre(2 * step * gaps + 1, step * gaps + 1),
            step,
        };
        let mut largest_first = (2..=room.h / gaps).rev().map(with_step);
        let fits = |layout: &Self| layout.plate().w <= room.w && layout.plate().h <= room.h;
        largest_first.find(fits).unwrap_or(with_step(1))
    }

    /// The whole board, with its margin.
    pub fn plate(self) -> Area {
        let margin = self.step / 2;
        self.lines.inset(-2 * margin - 1, -margin)
    }

    /// The one character at a point.
    pub fn centre(self, point: Point) -> Area {
        let cell = cell_of(self.shape, point);
        let x = self.lines.x + 2 * self.step * cell.column;
        Area::new(x, self.lines.y + self.step * cell.row, 1, 1)
    }

    pub fn pixel(self, point: Point) -> Pixel {
        Pixel::centre(self.centre(point))
    }

    /// The character in which a point's lines meet.
    pub fn junction(self, point: Point) -> &'static str {
        let here = cell_of(self.shape, point);
        let cells = || {
            let all = self
                .shape
                .neighbours(point)
                .map(|it| cell_of(self.shape, it));
            all.filter(|cell| cell.row == here.row || cell.column == here.column)
        };
        let rows = (
            cells().any(|cell| cell.row < here.row),
            cells().any(|cell| cell.row > here.row),
        );
        let columns = (
            cells().any(|cell| cell.column < here.column),
            cells().any(|cell| cell.column > here.column),
        );
        let index = |sides| match sides {
            (false, _) => 0,
            (true, true) => 1,
            (true, false) => 2,
        };
        [["╭", "┬", "╮"], ["├", "┼", "┤"], ["╰", "┴", "╯"]][index(rows)][index(columns)]
    }

    /// Where a click means this point.
    pub fn surroundings(self, point: Point) -> Area {
        self.centre(point)
            .inset(1 - self.step, -((self.step - 1) / 2))
    }

    /// A man's, in pixels. Where it can, a man ends with a row, so that the lines run right up to it.
    pub fn radius(self) -> f32 {
        match self.step {
            ..=2 => 1.7,
            3 => 2.5,
            4 | 5 => 2.95,
            7 | 8 => 4.9,
            step => 0.55 * step as f32 + 0.7,
        }
    }
}
