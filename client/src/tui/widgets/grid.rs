//! A board of square cells, as large as its room allows. A character is twice as tall as it is wide.

use super::{area::Area, canvas::Canvas};

/// Room on the left for the rows' labels.
const MARGIN: i32 = 3;

#[derive(Debug, Clone, Copy)]
pub struct Grid {
    side: i32,
    /// Rows from one cell to the next. At 1 there is no room for lines between them.
    pub pitch: i32,
    pub area: Area,
}

impl Grid {
    pub fn fit(side: i32, room: Area) -> Self {
        let pitch = ((room.h - 1) / side)
            .min((room.w - MARGIN - 1) / (2 * side))
            .max(1);
        Self {
            side,
            pitch,
            area: room.centre(
                MARGIN + 2 * pitch * side + i32::from(pitch > 1),
                pitch * side + 1,
            ),
        }
    }

    /// The inside of a cell.
    pub fn cell(self, row: i32, column: i32) -> Area {
        let line = i32::from(self.pitch > 1);
        let (x, y) = (
            self.area.x + MARGIN + 2 * self.pitch * column,
            self.area.y + self.pitch * row,
        );
        Area::new(x + line, y + line, 2 * self.pitch - line, self.pitch - line)
    }

    /// The lines and the labels. The columns' labels sit in the bottom line.
    pub fn draw<T>(
        self,
        canvas: &mut Canvas<'_, T>,
        row_label: impl Fn(i32) -> String,
        column_label: impl Fn(i32) -> String,
    ) {
        let faint = canvas.theme.faint;
        let rule = |left: &str, between: &str, right: &str, fill: &str| {
            format!(
                "{left}{}{right}",
                vec![fill.repeat(2 * self.pitch as usize - 1); self.side as usize].join(between)
            )
        };
        for y in (0..self.area.h).filter(|_| self.pitch > 1) {
            let line = match y {
                0 => rule("╭", "┬", "╮", "─"),
                _ if y == self.area.h - 1 => rule("╰", "┴", "╯", "─"),
                _ if y % self.pitch == 0 => rule("├", "┼", "┤", "─"),
                _ => rule("│", "│", "│", " "),
            };
            canvas.put(self.area.x + MARGIN, self.area.y + y, &line, faint);
        }
        for index in 0..self.side {
            let middle = self.cell(index, index).centre(1, 1);
            canvas.put(
                self.area.x,
                middle.y + i32::from(self.pitch > 1 && self.pitch % 2 == 1),
                &format!("{:>2}", row_label(index)),
                faint,
            );
            canvas.put(
                middle.x,
                self.area.bottom() - 1,
                &column_label(index),
                faint,
            );
        }
    }
}
