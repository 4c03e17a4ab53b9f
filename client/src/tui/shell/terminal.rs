//! Takes the terminal over, and gives it back however the program ends.

use std::{
    env,
    io::{self, BufWriter, IsTerminal, Stdout, stdout},
    mem::ManuallyDrop,
};

use crossterm::{
    cursor::Show,
    event::{
        DisableBracketedPaste, DisableFocusChange, DisableMouseCapture, EnableBracketedPaste,
        EnableFocusChange, EnableMouseCapture,
    },
    execute,
    style::available_color_count,
    terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode},
};
use parlor_protocol::text;
use ratatui::{Terminal, backend::CrosstermBackend, buffer::Buffer};
use terminal_colorsaurus::{QueryOptions, ThemeMode, theme_mode};

use crate::{
    launch::Launch,
    tui::widgets::{Depth, Look},
};

pub struct FullScreen {
    /// Never dropped: ratatui would panic in reporting that a closed terminal shows no cursor.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
}

/// Whether the terminal has been closed. It then stops answering as one.
pub fn is_gone() -> bool {
    !stdout().is_terminal()
}

/// What the terminal can show, and whether it is light. Unless `PARLOR_THEME` says that, the terminal is asked.
pub fn look(launch: &Launch) -> Look {
    let depth = match available_color_count() {
        _ if !launch.colour => Depth::None,
        ..256 => Depth::Basic,
        256 => Depth::Indexed,
        _ => Depth::True,
    };
    let light = match env::var("PARLOR_THEME")
        .map(|word| text::normalise(&word))
        .as_deref()
    {
        Ok("light") => true,
        Ok("dark") => false,
        _ => {
            launch.colour
                && theme_mode(QueryOptions::default()).is_ok_and(|mode| mode == ThemeMode::Light)
        }
    };
    Look {
        ascii: launch.ascii,
        depth,
        light,
        colour_blind: false,
    }
}

fn take_over() -> io::Result<()> {
    enable_raw_mode()?;
    execute!(stdout(), EnterAlternateScreen, EnableMouseCapture)?;
    // Old Windows consoles have no such modes.
    let _ = execute!(stdout(), EnableFocusChange, EnableBracketedPaste);
    Ok(())
}

/// Each step is tried even if the one before fails, since the terminal may be half gone.
fn give_back() {
    let _ = execute!(stdout(), DisableFocusChange, DisableBracketedPaste);
    let _ = execute!(stdout(), DisableMouseCapture, LeaveAlternateScreen, Show);
    let _ = disable_raw_mode();
}

impl FullScreen {
    pub fn enter() -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
            // A panic on the server's thread would otherwise leave this one drawing over the shell.
            std::process::exit(101);
        }));
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, stdout()));
        let terminal = ManuallyDrop::new(Terminal::new(backend)?);
        let screen = Self { terminal };
        take_over()?;
        Ok(screen)
    }

    /// Sends what differs from the last picture, and returns what `paint` does.
    pub fn draw<T: Default>(&mut self, paint: impl FnOnce(&mut Buffer) -> T) -> io::Result<T> {
        let mut painted = T::default();
        self.terminal
            .draw(|frame| painted = paint(frame.buffer_mut()))?;
        Ok(painted)
    }

    /// Stops the whole job, as Ctrl-Z does outside raw mode, and returns after `fg`. The next picture
    /// is drawn in full.
    #[cfg(unix)]
    pub fn suspend(&mut self) -> io::Result<()> {
        use rustix::process::{Signal, kill_current_process_group};

        give_back();
        let stopped = kill_current_process_group(Signal::TSTP);
        take_over()?;
        let size = self.terminal.size()?;
        self.terminal.resize(size.into())?;
        Ok(stopped?)
    }

    /// Windows has no job control.
    #[cfg(not(unix))]
    pub fn suspend(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        give_back();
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
