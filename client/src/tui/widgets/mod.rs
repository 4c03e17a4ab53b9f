//! The ground floor: things to draw with, which know nothing of games or servers.
//!
//! Whatever can be clicked is generic over `T`, the value that a click on it stands for.

mod area;
mod button;
mod canvas;
mod dialog;
mod footer;
mod grid;
mod line_editor;
mod menu;
mod text;
mod theme;

pub use area::Area;
pub use button::{Button, draw_buttons};
pub use canvas::{Canvas, Hits};
pub use dialog::{Answer, Dialog, Field};
pub use footer::{KeyHint, Toast, draw_footer};
pub use grid::Grid;
pub use menu::{Focus, Menu, Row, section};
pub use text::width;
pub use theme::{Theme, solid};
