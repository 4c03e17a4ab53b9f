use std::{
    ffi::OsString,
    io::{Read, Write},
    process::Command,
    sync::mpsc::{self, Receiver},
    time::{Duration, Instant},
};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};

use crate::{PATIENCE, User, process::signal};

/// `parlor` in a real pseudo-terminal, with an emulator that keeps its screen. It is killed when dropped.
pub struct Terminal {
    emulator: vt100::Parser,
    output: Receiver<Vec<u8>>,
    keyboard: Box<dyn Write + Send>,
    child: KillOnDrop,
    pty: Box<dyn MasterPty + Send>,
    pub bells: usize,
    /// All that the program has sent.
    sent: Vec<u8>,
}

impl Terminal {
    pub fn open(user: &User, arguments: &[&str], size: (u16, u16)) -> Self {
        Self::open_with(user, arguments, size, &[])
    }

    /// With these variables. Without any, it has 16 colours and is known to be dark.
    pub fn open_with(
        user: &User,
        arguments: &[&str],
        size: (u16, u16),
        variables: &[(&str, &str)],
    ) -> Self {
        Self::start(user, &[], arguments, size, variables)
    }

    /// Runs a script in `sh`, in which `"$0"` is `parlor`.
    pub fn shell(user: &User, script: &str, size: (u16, u16)) -> Self {
        Self::start(user, &["/bin/sh", "-c", script], &[], size, &[])
    }

    fn start(
        user: &User,
        wrapper: &[&str],
        arguments: &[&str],
        (cols, rows): (u16, u16),
        variables: &[(&str, &str)],
    ) -> Self {
        let pair = portable_pty::native_pty_system()
            .openpty(PtySize {
                rows,
                cols,
                ..PtySize::default()
            })
            .unwrap();
        // Someone who has chosen a name is not asked for one.
        let settings = user.home.path().join("settings.json");
        let saved = std::fs::read_to_string(&settings).unwrap_or(r#"{"version": 1}"#.into());
        if let Ok(mut saved @ serde_json::Value::Object(_)) = serde_json::from_str(&saved)
            && saved["name"].is_null()
            && !user.name.is_empty()
        {
            saved["name"] = user.name.as_str().into();
            std::fs::write(settings, saved.to_string()).unwrap();
        }
        let like = user.command("parlor", arguments);
        let words = wrapper.iter().map(OsString::from);
        let program = like.get_program().into();
        let mut command = CommandBuilder::from_argv(words.chain([program]).collect());
        command.args(arguments);
        command.cwd(user.home.path());
        command.env_clear();
        command.env("TERM", "xterm");
        command.env("PARLOR_THEME", "dark");
        like.get_envs()
            .for_each(|(name, value)| command.env(name, value.unwrap_or_default()));
        for (name, value) in variables {
            command.env(name, value);
        }
        let child = KillOnDrop(pair.slave.spawn_command(command).unwrap());
        let (mut reader, (sender, output)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 8192];
            while let Ok(count @ 1..) = reader.read(&mut bytes)
                && sender.send(bytes[..count].to_vec()).is_ok()
            {}
        });
        let keyboard = pair.master.take_writer().unwrap();
        Self {
            emulator: vt100::Parser::new(rows, cols, 0),
            output,
            keyboard,
            child,
            pty: pair.master,
            bells: 0,
            sent: Vec::new(),
        }
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    pub fn text(&self) -> String {
        self.screen()
            .rows(0, u16::MAX)
            .collect::<Vec<_>>()
            .join("\n")
    }

    fn take_output(&mut self, within: Duration) -> bool {
        let Ok(bytes) = self.output.recv_timeout(within) else {
            return false;
        };
        self.bells += bytes.iter().filter(|&&byte| byte == 7).count();
        self.emulator.process(&bytes);
        self.sent.extend(bytes);
        true
    }

    pub fn wait_until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> &mut Self {
        // A running clock keeps the output coming.
        let deadline = Instant::now() + 4 * PATIENCE;
        while !holds(self) {
            assert!(
                self.take_output(PATIENCE) && Instant::now() < deadline,
                "no {what:?} on this screen:\n{}",
                self.text()
            );
        }
        self
    }

    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |terminal| terminal.text().contains(text))
    }

    /// Waits for bytes that leave no trace on the screen, such as a question to the terminal.
    pub fn wait_for_bytes(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |terminal| {
            String::from_utf8_lossy(&terminal.sent).contains(text)
        })
    }

    /// Each picture until the screen stands still. It is for screenshots; a test waits for what it expects.
    pub fn record(&mut self) -> Vec<vt100::Screen> {
        const END_OF_PICTURE: &[u8] = b"\x1b[?25l";
        let mut pictures = Vec::new();
        while self.take_output(Duration::from_millis(600)) {
            if self.sent.ends_with(END_OF_PICTURE) {
                pictures.push(self.screen().clone());
            }
        }
        pictures
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// The column and row where `text` first stands, once it does.
    pub fn find(&mut self, text: &str) -> (u16, u16) {
        let screen = self.wait_for(text).text();
        let place = |(row, line): (usize, &str)| {
            Some((line[..line.find(text)?].chars().count() as u16, row as u16))
        };
        screen.lines().enumerate().find_map(place).unwrap()
    }

    pub fn click_at(&mut self, (column, row): (u16, u16)) -> &mut Self {
        self.press(&format!(
            "\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m",
            column + 1,
            row + 1
        ))
    }

    pub fn click(&mut self, text: &str) -> &mut Self {
        let place = self.find(text);
        self.click_at(place)
    }

    pub fn resize(&mut self, (cols, rows): (u16, u16)) -> &mut Self {
        self.pty
            .resize(PtySize {
                rows,
                cols,
                ..PtySize::default()
            })
            .unwrap();
        self
    }

    pub fn signal(&self, name: &str) {
        signal(self.child.0.process_id().unwrap(), name);
    }

    /// Waits for the program's end, and says whether it succeeded and left the terminal as a shell needs it.
    pub fn ends_cleanly(&mut self) -> bool {
        while self.take_output(PATIENCE) {}
        #[cfg(unix)]
        let echoes = self
            .pty
            .get_termios()
            .is_some_and(|modes| format!("{:?}", modes.local_flags).contains("ICANON"));
        #[cfg(not(unix))]
        let echoes = true;
        let screen = self.emulator.screen();
        let modes = [
            screen.alternate_screen(),
            screen.hide_cursor(),
            screen.bracketed_paste(),
        ];
        let quiet = screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None;
        modes == [false; 3] && quiet && echoes && self.child.0.wait().unwrap().success()
    }

    /// Closes the terminal under the full screen, as closing its window does, and says whether the
    /// program then ends with success.
    pub fn close(self) -> bool {
        let Self {
            mut child,
            output,
            keyboard,
            pty,
            ..
        } = self;
        // The reading thread lets go of the terminal at the next output, which a new size brings.
        drop(output);
        let mut size = pty.get_size().unwrap();
        size.cols += 1;
        pty.resize(size).unwrap();
        drop((keyboard, pty));

        let id = child.0.process_id().unwrap();
        let (sender, ended) = mpsc::channel();
        std::thread::spawn(move || sender.send(child.0.wait().unwrap().success()));
        ended.recv_timeout(PATIENCE).unwrap_or_else(|_| {
            // It leads a process group of its own, which holds whatever it has started.
            let group = format!("kill -s KILL -- -{id}");
            Command::new("/bin/sh")
                .args(["-c", &group])
                .status()
                .unwrap();
            false
        })
    }
}

struct KillOnDrop(Box<dyn Child + Send + Sync>);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            let _ = self.0.kill();
            let _ = self.0.wait();
        }
    }
}
