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
        let screen = Self(Terminal::new(CrosstermBackend::new(
            io::BufWriter::with_capacity(1 << 16, stdout()),
        ))?);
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

#[cfg(all(test, unix))]
mod tests {
    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    /// It starts itself again in a pseudo-terminal, and there another thread panics under the full screen.
    #[test]
    fn a_panic_gives_the_terminal_back_with_its_message_in_view() {
        const INNER: &str = "PARLOR_TEST_PANICS";
        if std::env::var_os(INNER).is_some() {
            let _screen = FullScreen::enter().unwrap();
            std::thread::spawn(|| panic!("on purpose")).join().unwrap();
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["--nocapture", "a_panic_gives_the_terminal_back"]);
        command.env(INNER, "1");
        command.env("RUST_BACKTRACE", "0");
        let (modes, mut child) = (
            pty.master.get_termios().unwrap(),
            pty.slave.spawn_command(command).unwrap(),
        );
        drop(pty.slave);
        let mut emulator = vt100::Parser::default();
        io::copy(&mut pty.master.try_clone_reader().unwrap(), &mut emulator).unwrap();

        let screen = emulator.screen();
        assert_eq!(child.wait().unwrap().exit_code(), 101);
        assert!(screen.contents().contains("on purpose") && !screen.alternate_screen());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(
            pty.master.get_termios().unwrap().local_flags,
            modes.local_flags
        );
    }
}
