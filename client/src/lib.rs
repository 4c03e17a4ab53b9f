//! Parlor's terminal client: the full screen, plain mode and the JSON pipe.
//!
//! It knows no rules. It draws the view that a server pushes, and offers the legal actions that came with
//! it; a game on this machine is played on a server inside the process.

pub mod cli;
mod embedded;
pub mod home;
mod launch;
mod lines;
#[allow(dead_code, unused_imports, reason = "the faces are moving onto it")]
mod model;
pub mod net;
mod pipe;
mod plain;
pub mod record;
mod run;
mod signals;
mod text_file;
mod tui;
mod words;
mod wrap;

pub use run::run;
