//! Prompts, answers and printed lines.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    time::Duration,
};

use crossterm::terminal;
use parlor_protocol::text;
use textwrap::{Options, WordSplitter};
use tokio::{sync::mpsc::Receiver, task::spawn_blocking, time::timeout};

use crate::lines::{self, Keyboard, Line, TooLong};

const WIDTH: usize = 78;
/// How long a line that is on its way gets to arrive.
const SETTLE_TIME: Duration = Duration::from_millis(50);

pub const YES_OR_NO: &str = "Please answer y or n.";

pub fn yes_or_no(line: &str) -> Option<bool> {
    match text::normalise(line).as_str() {
        "y" | "yes" => Some(true),
        "n" | "no" | "quit" => Some(false),
        _ => None,
    }
}

enum Input {
    /// A person is typing, so the terminal echoes, and no answer can be early on purpose.
    Person(Keyboard),
    Script(Receiver<Line>),
}

pub struct HelpRow {
    pub usage: &'static str,
    pub help: &'static str,
}

pub struct Console {
    input: Input,
    /// A line that has been read but whose turn has not come.
    ahead: Option<String>,
    ended: bool,
    bell: bool,
    /// The prompt that the cursor stands behind.
    prompt: Option<String>,
    broken: bool,
}

impl Console {
    pub fn new(bell: bool) -> Self {
        let input = if io::stdin().is_terminal() {
            Input::Person(Keyboard::default())
        } else {
            Input::Script(lines::stdin())
        };
        Self {
            input,
            ahead: None,
            ended: false,
            bell: bell && io::stdout().is_terminal(),
            prompt: None,
            broken: false,
        }
    }

    pub fn is_interactive(&self) -> bool {
        matches!(self.input, Input::Person(_))
    }

    /// Whether the output has been closed, or the terminal has gone away.
    pub fn is_broken(&self) -> bool {
        self.broken
    }

    /// Whether every line has been taken, and no more will come.
    pub fn is_exhausted(&self) -> bool {
        self.ended && self.ahead.is_none()
    }

    fn write(&mut self, text: &str) {
        let mut out = io::stdout().lock();
        let written = out.write_all(text.as_bytes()).and_then(|()| out.flush());
        self.broken |= written.is_err();
    }

    fn end_prompt(&mut self) {
        if self.prompt.take().is_some() {
            self.write("\n");
        }
    }

    pub fn say(&mut self, line: impl Display) {
        self.end_prompt();
        self.write(&format!("{line}\n"));
    }

    pub fn say_all(&mut self, lines: impl IntoIterator<Item = impl Display>) {
        for line in lines {
            self.say(line);
        }
    }

    pub fn apologise(&mut self, reason: impl Display) {
        self.say(format!("Sorry, {reason}."));
    }

    /// Writes a line to standard error.
    pub fn warn(&mut self, line: impl Display) {
        self.end_prompt();
        // There is nowhere left to report a failure.
        let _ = writeln!(io::stderr(), "{line}");
    }

    pub fn paragraph(&mut self, text: &str) {
        self.say_all(textwrap::wrap(text, wrapping()));
    }

    pub fn help(&mut self, rows: &[HelpRow]) {
        let widest = rows.iter().map(|row| row.usage.len()).max();
        let column = widest.unwrap_or_default() + 2;
        let indent = " ".repeat(column);
        for HelpRow { usage, help } in rows {
            let usage = format!("{usage:column$}");
            let options = wrapping().initial_indent(&usage).subsequent_indent(&indent);
            self.say_all(textwrap::wrap(help, options));
        }
    }

    pub fn ring(&mut self) {
        if self.bell {
            self.write("\u{7}");
        }
    }

    /// Shows a prompt, unless the cursor is behind it already.
    pub fn prompt(&mut self, prompt: &str) {
        if self.prompt.as_deref() != Some(prompt) {
            self.end_prompt();
            self.write(prompt);
            self.prompt = Some(prompt.to_owned());
        }
    }

    pub fn peek(&self) -> Option<&str> {
        self.ahead.as_deref()
    }

    /// Returns when a line or the end of input has arrived; never, if one is here already.
    pub async fn arrival(&mut self) {
        if self.ahead.is_some() || self.ended {
            return std::future::pending().await;
        }
        let line = match &mut self.input {
            Input::Script(lines) => lines.recv().await,
            Input::Person(keyboard) => {
                let typed = keyboard.next().await;
                self.broken |= typed.is_err();
                typed.unwrap_or_default()
            }
        };
        match line {
            Some(Ok(line)) => self.ahead = Some(line),
            Some(Err(TooLong)) => self.say(format!(
                "That line is longer than the limit of {} bytes.",
                lines::LONGEST
            )),
            None => self.ended = true,
        }
    }

    /// Gives input that is on its way a moment to arrive.
    pub async fn settle(&mut self) {
        if self.ahead.is_none() && !self.ended {
            let _ = timeout(SETTLE_TIME, self.arrival()).await;
        }
    }

    /// Takes the line that has arrived. A piped one is echoed, so that the output reads as if it had been typed.
    pub fn take(&mut self) -> Option<String> {
        let line = self.ahead.take()?;
        if self.prompt.take().is_some() && !self.is_interactive() {
            let echo: String = text::clean(&line).chars().take(text::MAX_CHAT).collect();
            self.say(echo);
        }
        Some(line)
    }

    /// Asks until `read` takes the answer. `None` at the end of input or on `quit`.
    pub async fn ask<T>(
        &mut self,
        prompt: &str,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Option<T> {
        loop {
            self.prompt(prompt);
            while self.ahead.is_none() && !self.ended {
                self.arrival().await;
                self.prompt(prompt);
            }
            let line = self.take().filter(|line| text::normalise(line) != "quit")?;
            match read(&line) {
                _ if line.is_empty() => {}
                Ok(answer) => return Some(answer),
                Err(why) => self.say(why),
            }
        }
    }

    /// Reads a line from the terminal without showing it.
    pub async fn ask_secret(&mut self, prompt: &str) -> Option<String> {
        self.end_prompt();
        let raw_mode = RawMode::enter().ok()?;
        self.prompt(prompt);
        let read = || {
            let config = rpassword::ConfigBuilder::new().input_reader(io::stdin());
            rpassword::read_password_with_config(config.output_discard().build())
        };
        let typed = spawn_blocking(read).await;
        drop(raw_mode);
        self.end_prompt();
        Some(typed.ok()?.ok()?.trim().to_owned())
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.end_prompt();
    }
}

fn wrapping() -> Options<'static> {
    Options::new(WIDTH).word_splitter(WordSplitter::NoHyphenation)
}

/// Hides input from before the prompt until the answer or a signal. `rpassword` is given a reader, and so leaves the terminal's
/// modes alone: from its own thread, it could set them after a signal had restored them.
struct RawMode;

impl RawMode {
    fn enter() -> io::Result<Self> {
        terminal::enable_raw_mode().map(|()| Self)
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        let _ = terminal::disable_raw_mode();
    }
}
