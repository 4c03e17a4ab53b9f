//! A board of square cells, as large as its room allows. A character is twice as tall as it is wide.

use super::{area::Area, canvas::Canvas, theme::Theme};

#[derive(Debug, Clone, Copy)]
pub struct Grid {
    side: i32,
    /// Rows from one cell to the next.
    pub pitch: i32,
    /// Lines run between the cells, since there is no colour to tell them apart.
    is_lined: bool,
    /// The cells and their lines, without any labels.
    pub area: Area,
}

impl Grid {
    pub fn fit(side: i32, room: Area, theme: &Theme) -> Self {
        let line = i32::from(!theme.is_painted());
        let pitch = ((room.h - line) / side)
            .min((room.w - line) / (2 * side))
            .max(1);
        let is_lined = line == 1 && pitch > 1;
        let extra = i32::from(is_lined);
        Self {
            side,
            pitch,
            is_lined,
            area: room.centre(2 * pitch * side + extra, pitch * side + extra),
        }
    }

    /// The inside of a cell.
    pub fn cell(self, row: i32, column: i32) -> Area {
        let line = i32::from(self.is_lined);
        let x = self.area.x + 2 * self.pitch * column;
        let y = self.area.y + self.pitch * row;
        Area::new(x + line, y + line, 2 * self.pitch - line, self.pitch - line)
    }

    pub fn draw_lines<T>(self, canvas: &mut Canvas<'_, T>) {
        if !self.is_lined {
            return;
        }
        let rule = |left: &str, between: &str, right: &str, fill: &str| {
            let cells = vec![fill.repeat(2 * self.pitch as usize - 1); self.side as usize];
            format!("{left}{}{right}", cells.join(between))
        };
        for y in 0..self.area.h {
            let line = match y {
                0 => rule("╭", "┬", "╮", "─"),
                _ if y == self.area.h - 1 => rule("╰", "┴", "╯", "─"),
                _ if y % self.pitch == 0 => rule("├", "┼", "┤", "─"),
                _ => rule("│", "│", "│", " "),
            };
            canvas.put(self.area.x, self.area.y + y, &line, canvas.theme.faint);
        }
    }

    /// Labels to the right of each row, and under each column.
    pub fn draw_labels<T>(
        self,
        canvas: &mut Canvas<'_, T>,
        row_label: impl Fn(i32) -> String,
        column_label: impl Fn(i32) -> String,
    ) {
        let faint = canvas.theme.faint;
        for index in 0..self.side {
            let middle = self.cell(index, index).middle();
            canvas.put(self.area.right() + 1, middle.y, &row_label(index), faint);
            canvas.put(middle.x, self.area.bottom(), &column_label(index), faint);
        }
    }
}
