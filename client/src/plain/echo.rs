//! Unix only: keeps a terminal from showing what is typed.

use std::io::stdin;

use rustix::termios::{LocalModes, OptionalActions::Now, Termios, tcgetattr, tcsetattr};

/// Holds the terminal's earlier modes, and puts them back when dropped.
pub struct Hidden(Termios);

impl Hidden {
    /// `None` if the input is no terminal.
    pub fn start() -> Option<Self> {
        let before = tcgetattr(stdin()).ok()?;
        let mut quiet = before.clone();
        quiet.local_modes.remove(LocalModes::ECHO);
        tcsetattr(stdin(), Now, &quiet).ok().map(|()| Self(before))
    }
}

impl Drop for Hidden {
    fn drop(&mut self) {
        let _ = tcsetattr(stdin(), Now, &self.0);
    }
}
