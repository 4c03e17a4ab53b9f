//! A position of whichever game, with marks on it.

use parlor_protocol::View;

use super::{board::Board, marks::Marks, selection::Spot};
use crate::tui::widgets::{Area, Canvas};

/// The board for a view. This is the one place where the full screen tells the games apart.
pub fn board(view: &View) -> &dyn Board {
    match view {
        View::Morris(scene) => scene,
        View::Onitama(scene) => scene,
        View::Tribe(scene) => &**scene,
    }
}

pub struct Diagram<'a> {
    pub view: &'a View,
    pub marks: Marks<'a>,
}

impl Diagram<'_> {
    /// As large as `area` allows. Draw it through [`Canvas::nested`] to get its clicks, or
    /// [`Canvas::inert`] for a picture.
    pub fn draw(&self, canvas: &mut Canvas<'_, Spot>, area: Area) {
        board(self.view).draw(canvas, area, &self.marks);
    }
}
