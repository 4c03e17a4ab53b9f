//! Takes the terminal over, and gives it back however the program ends.

use std::io::{self, Stdout, stdout};

use crossterm::{
    cursor::Show,
    event::{DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture},
    execute,
    terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode},
};
use ratatui::{Terminal, backend::CrosstermBackend};

pub struct FullScreen(pub Terminal<CrosstermBackend<io::BufWriter<Stdout>>>);

/// Each step is tried even if the one before fails, since the terminal may be half gone.
fn restore() {
    let _ = execute!(stdout(), DisableBracketedPaste);
    let _ = execute!(stdout(), DisableMouseCapture, LeaveAlternateScreen, Show);
    let _ = disable_raw_mode();
}

impl FullScreen {
    pub fn enter() -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
            // A panic on the server's thread would otherwise leave this one drawing over the shell.
            std::process::exit(101);
        }));
        let screen =
            Self(Terminal::new(CrosstermBackend::new(io::BufWriter::with_capacity(1 << 16, stdout())))?);
        enable_raw_mode()?;
        execute!(stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        // Old Windows consoles have no such mode.
        let _ = execute!(stdout(), EnableBracketedPaste);
        Ok(screen)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore();
    }
}
