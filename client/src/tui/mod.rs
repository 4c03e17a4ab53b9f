//! The full screen, in layers. Each imports only those before it:
//!
//! 1. `widgets` draw, and know nothing of games or servers.
//! 2. `boards` show a position, and choose a move in it.
//! 3. `pages` are what fills the screen, each with its own state, keys and drawing.
//! 4. `app` holds the model, the pages and any dialog, and routes input to them. It does no I/O.
//! 5. `shell` waits for the terminal, the network and the clock, and carries out the app's effects.

mod app;
mod boards;
mod pages;
mod shell;
#[cfg(test)]
mod tests;
mod widgets;

pub use shell::run;
