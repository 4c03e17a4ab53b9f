//! The games' boards: drawing a position, and choosing a move in it. Nothing here knows of a match
//! or a server, so any page can show a board.
//!
//! A [`Diagram`] is a [`View`](parlor_protocol::View) with [`Marks`] on it. A click on it is a
//! [`Spot`], and a [`MoveChooser`] turns spots and keys into an action.

mod animation;
mod board;
mod chooser;
mod diagram;
mod highlight;
mod marks;
mod morris;
mod onitama;
mod selection;
mod tribe;

pub use animation::Animation;
pub use board::{Badge, Board, KeyUse};
pub use chooser::{MoveChooser, PickResult};
pub use diagram::{Diagram, board};
pub use marks::{Label, Marks, Tone};
pub use onitama::{SMALL_CARD, draw_card};
pub use selection::Spot;
