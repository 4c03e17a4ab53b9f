//! Small boards, each with two lines under it.

use parlor_protocol::{Seat, Value, View};

use super::intent::Intent;
use crate::tui::{
    boards::{self, Diagram, Marks},
    widgets::{Area, Canvas, width},
};

const CAPTION_ROWS: i32 = 2;
/// The rows that a board can be given, most first. At each of them, the games' boards are of about one size.
const BOARD_ROWS: [i32; 4] = [21, 15, 11, 7];
const NARROWEST: i32 = 22;

pub struct Thumbnail<'a> {
    pub view: &'a View,
    pub title: String,
    pub remark: String,
    /// What its position is worth to seat 1, for a bar beside the remark.
    pub value: Option<Value>,
    /// What a click on it stands for.
    pub target: Intent,
}

impl Thumbnail<'_> {
    pub fn draw(&self, canvas: &mut Canvas<'_, Intent>, area: Area) {
        let theme = canvas.theme;
        let board = area.with_height(area.h - CAPTION_ROWS);
        let marks = Marks {
            last: self.view.last(),
            bare: true,
            ..Marks::default()
        };
        let view = self.view;
        canvas.inert(|canvas| Diagram { view, marks }.draw(canvas, board));
        let style = if canvas.is_hovered(area) {
            theme.accent
        } else {
            theme.strong
        };
        canvas.centred(area.row(board.h), &self.title, style);
        let mut line = area.row(board.h + 1);
        if let Some(value) = self.value {
            let bar =
                line.with_width(line.w - width(&self.remark) - i32::from(!self.remark.is_empty()));
            let first = boards::board(view).badge(Seat::One, theme);
            canvas.bar(bar, 0.5 + value.advantage() / 2.0, first.style);
            line = line.right_of(bar.right() + 1);
        }
        canvas.centred(line, &self.remark, theme.faint);
        canvas.hit(area, self.target.clone());
    }
}

/// Draws thumbnails in centred rows, as large as lets all of them fit. If they never do, the first few are drawn.
pub fn draw_gallery(canvas: &mut Canvas<'_, Intent>, area: Area, thumbnails: &[Thumbnail<'_>]) {
    let count = thumbnails.len() as i32;
    let size = |rows: i32| Area::new(0, 0, (2 * rows + 1).max(NARROWEST), rows + CAPTION_ROWS);
    let columns = |size: Area| (area.w + 2) / (size.w + 2);
    let places = |size: Area| (columns(size) * ((area.h + 1) / (size.h + 1))).min(count);
    // Of the sizes that show the most, the largest.
    let sizes = BOARD_ROWS.map(size).into_iter().rev();
    let Some(size) = sizes.max_by_key(|&size| places(size)) else {
        return;
    };
    let columns = columns(size).min(count).max(1);
    let area = area.centre(columns * (size.w + 2) - 2, area.h);
    for (index, thumbnail) in (0..places(size)).zip(thumbnails) {
        let x = area.x + index % columns * (size.w + 2);
        let y = area.y + index / columns * (size.h + 1);
        thumbnail.draw(canvas, Area { x, y, ..size });
    }
}
