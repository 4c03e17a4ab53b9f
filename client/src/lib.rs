//! Parlor's terminal client: the full screen, plain mode and the JSON pipe.
//!
//! It knows no rules. It draws the view that a server pushes, and offers the legal actions that came with
//! it; a game on this machine is played on a server inside the process.

mod cli;
mod embedded;
mod export;
pub mod home;
mod launch;
mod lines;
mod mode;
mod model;
pub mod net;
mod pipe;
mod plain;
mod qr;
mod record;
mod run;
mod signals;
mod text_file;
mod tui;
mod turns;

use parlor_words as words;
pub use run::run;
