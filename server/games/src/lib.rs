//! The rules of Parlor's games. No I/O, no async and no clock; dice are passed in.
//!
//! Each game is a small `Copy` value that implements [`Rules`]:
//!
//! ```
//! use parlor_games::{Rules, morris::Morris};
//! use parlor_protocol::morris::Shape;
//!
//! let game = Morris::start(Shape::Six).play_text("a")?;
//! assert_eq!(game.position().to_string(), "#............... 2 5 6");
//! assert_eq!(game.count_actions(), 15);
//! assert_eq!(game.play_text("a").unwrap_err().to_string(), "a is taken");
//! # Ok::<(), parlor_games::Illegal>(())
//! ```
//!
//! A [`Table`] adds what needs a history: undo, repetition and the move limit.

#![warn(missing_docs, clippy::missing_errors_doc)]

mod any;
mod dice;
pub mod morris;
pub mod onitama;
mod rules;
mod table;
pub mod tribe;

pub use any::{AnyGame, Start};
pub use dice::{Dice, Stream};
pub use rules::{Illegal, Rules};
pub use table::{NO_PROGRESS, Table};
