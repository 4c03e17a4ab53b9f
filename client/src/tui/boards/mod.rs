//! The games' boards: drawing a position, and choosing a move in it. Nothing here knows of a match
//! or a server, so any page can show a board.
//!
//! A [`Diagram`] is a [`View`](parlor_protocol::View) with [`Marks`] on it. A click on it is a
//! [`Spot`], and a [`MoveChooser`] turns spots and keys into an action.

mod board;
mod chooser;
mod diagram;
mod glide;
mod highlight;
mod marks;
mod morris;
mod onitama;
mod selection;
mod tribe;

pub use board::{Badge, Board, KeyUse};
pub use chooser::{MoveChooser, Pick};
pub use diagram::{Diagram, board};
pub use glide::Glide;
pub use marks::{Label, Marks, Tone};
pub use selection::Spot;
