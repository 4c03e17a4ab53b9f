//! Prompts, answers and printed lines.

use std::{
    io::{self, IsTerminal, Write},
    time::Duration,
};

use parlor_protocol::text;
use tokio::sync::mpsc::Receiver;

use crate::lines::{self, TooLong};

const WIDTH: usize = 78;

pub struct Console {
    input: Receiver<Result<String, TooLong>>,
    /// A line that has been read but whose turn has not come.
    ahead: Option<String>,
    ended: bool,
    /// A person is typing, so the terminal echoes, and no answer can be early on purpose.
    pub interactive: bool,
    pub colour: bool,
    bell: bool,
    /// The prompt that the cursor stands behind.
    prompt: Option<String>,
    /// Whether standard output has been closed.
    pub broken: bool,
}

impl Console {
    pub fn new(colour: bool, bell: bool) -> Self {
        let visible = io::stdout().is_terminal();
        Self {
            input: lines::stdin(),
            ahead: None,
            ended: false,
            interactive: io::stdin().is_terminal(),
            colour: colour && visible,
            bell: bell && visible,
            prompt: None,
            broken: false,
        }
    }

    fn write(&mut self, text: &str) {
        let mut out = io::stdout().lock();
        self.broken |= out
            .write_all(text.as_bytes())
            .and_then(|()| out.flush())
            .is_err();
    }

    pub fn end_prompt(&mut self) {
        if self.prompt.take().is_some() {
            self.write("\n");
        }
    }

    pub fn say(&mut self, line: impl std::fmt::Display) {
        self.end_prompt();
        self.write(&format!("{line}\n"));
    }

    pub fn say_all(&mut self, lines: impl IntoIterator<Item = impl std::fmt::Display>) {
        lines.into_iter().for_each(|line| self.say(line));
    }

    pub fn paragraph(&mut self, text: &str) {
        self.say_all(crate::wrap::wrap(text, WIDTH));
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

    /// Whether every line has been taken, and no more will come.
    pub fn is_exhausted(&self) -> bool {
        self.ended && self.ahead.is_none()
    }

    /// Returns when a line or the end of input has arrived; never, if one is here already.
    pub async fn arrival(&mut self) {
        if self.ahead.is_some() || self.ended {
            return std::future::pending().await;
        }
        match self.input.recv().await {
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
            let _ = tokio::time::timeout(Duration::from_millis(50), self.arrival()).await;
        }
    }

    /// Takes the line that has arrived. A piped one is echoed, so that the output reads as if it had been typed.
    pub fn take(&mut self) -> Option<String> {
        let line = self.ahead.take()?;
        if self.prompt.take().is_some() && !self.interactive {
            self.write(&format!(
                "{}\n",
                text::clean(&line)
                    .chars()
                    .take(text::MAX_CHAT)
                    .collect::<String>()
            ));
        }
        Some(line)
    }

    /// Reads a line without showing it.
    pub async fn ask_secret(&mut self, prompt: &str) -> Option<String> {
        #[cfg(unix)]
        let _hidden = super::echo::Hidden::start();
        self.wait(prompt).await;
        self.end_prompt();
        self.ahead.take()
    }

    async fn wait(&mut self, prompt: &str) {
        self.prompt(prompt);
        while self.ahead.is_none() && !self.ended {
            self.arrival().await;
            self.prompt(prompt);
        }
    }

    /// Asks until `read` takes the answer. `None` at the end of input or on `quit`.
    pub async fn ask<T>(
        &mut self,
        prompt: &str,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Option<T> {
        loop {
            self.wait(prompt).await;
            let line = self.take().filter(|line| text::normalise(line) != "quit")?;
            match read(&line) {
                _ if line.is_empty() => {}
                Ok(answer) => return Some(answer),
                Err(why) => self.say(why),
            }
        }
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.end_prompt();
    }
}
