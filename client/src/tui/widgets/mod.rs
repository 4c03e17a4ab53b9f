//! The lowest layer: things to draw with, which know nothing of games or servers.
//!
//! Whatever can be clicked is generic over `T`, the value that a click on it stands for.

mod area;
mod big_text;
mod button;
mod canvas;
mod dialog;
mod footer;
mod grid;
mod hits;
mod keys;
mod line_editor;
mod menu;
mod painting;
mod text;
mod theme;

pub use area::Area;
pub use big_text::{BIG_HEIGHT, big_text, big_width};
pub use button::{Button, draw_buttons, draw_wrapped};
pub use canvas::{Canvas, Pointer};
pub use dialog::{Answer, Dialog, Field};
pub use footer::{KeyHint, Toast, draw_footer};
pub use grid::Grid;
pub use hits::{DragRole, Hit, Hits};
pub use keys::{lower, tabbed};
pub use menu::{Focus, Menu, Row, section};
pub use painting::{Painting, Pixel};
pub use text::{fit, width, wrap};
pub use theme::{Depth, Desert, Look, Theme, ink, mix, solid};
