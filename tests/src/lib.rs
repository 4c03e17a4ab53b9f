//! What the whole-system tests, the benchmark and the screenshots share: Parlor's real programs, started
//! on loopback with folders of their own.
//!
//! A helper that cannot do its job panics, since its callers are tests and tools.
#![allow(clippy::unwrap_used)]

pub mod api;
pub mod bot;
pub mod fuzzing;
mod json_client;
mod long_game;
mod pipe;
mod process;
mod terminal;

pub use json_client::JsonClient;
pub use long_game::long_game;
pub use pipe::Pipe;
pub use process::{PATIENCE, Running, Server, User, binary};
pub use terminal::Terminal;
