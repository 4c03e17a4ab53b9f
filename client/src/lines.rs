//! Standard input, line by line, read on a thread of its own so that waiting for it can be given up.

use std::io::{self, BufRead, BufReader, IsTerminal, Read};

use encoding_rs_io::DecodeReaderBytes;
use tokio::{
    sync::mpsc,
    task::{JoinHandle, spawn_blocking},
};

pub const LONGEST: usize = 64 * 1024;

/// A line past [`LONGEST`]. Its bytes are skipped, not kept.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TooLong;

/// A line without the space around it.
pub type Line = Result<String, TooLong>;

/// The lines of a pipe or a file, read ahead. The channel closes at the end of input.
pub fn stdin() -> mpsc::Receiver<Line> {
    let (sender, receiver) = mpsc::channel(64);
    std::thread::spawn(move || {
        for line in lines(io::stdin().lock()).into_iter().flatten() {
            if sender.blocking_send(line).is_err() {
                return;
            }
        }
    });
    receiver
}

/// The lines of a terminal. None is read before it is asked for, so that a password can be read in between.
#[derive(Default)]
pub struct Keyboard {
    reading: Option<JoinHandle<io::Result<Option<Line>>>>,
}

impl Keyboard {
    /// `None` at the end of input, and an error if the terminal has gone away. It can be cancelled without
    /// losing anything.
    pub async fn next(&mut self) -> io::Result<Option<Line>> {
        let start = || spawn_blocking(|| next_line(&mut io::stdin().lock()));
        let outcome = self.reading.get_or_insert_with(start).await;
        self.reading = None;
        let line = outcome??;
        if line.is_none() && !io::stdin().is_terminal() {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        Ok(line)
    }
}

/// `None` if there is no input at all.
fn lines<'a>(mut source: impl BufRead + 'a) -> Option<impl Iterator<Item = Line> + 'a> {
    let mut text: Box<dyn BufRead> = match source.fill_buf().ok()? {
        [] => return None,
        // The decoder waits for three bytes, and whoever sends so short a line waits for its answer.
        [b'\n'] | [_, b'\n'] => Box::new(source),
        _ => Box::new(BufReader::new(DecodeReaderBytes::new(source))),
    };
    Some(std::iter::from_fn(move || next_line(&mut text).ok()?))
}

fn next_line(text: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut bytes = Vec::new();
    let mut limited = text.take(LONGEST as u64 + 1);
    let length = limited.read_until(b'\n', &mut bytes)?;
    if length == 0 {
        return Ok(None);
    }
    if length > LONGEST {
        if !bytes.ends_with(b"\n") {
            text.skip_until(b'\n')?;
        }
        return Ok(Some(Err(TooLong)));
    }
    // Files that were joined into one input each bring their own byte-order mark.
    let line = String::from_utf8_lossy(&bytes);
    let line = line.trim_start_matches('\u{feff}').trim();
    Ok(Some(Ok(line.to_owned())))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Vec<Line> {
        lines(bytes).into_iter().flatten().collect()
    }

    #[test]
    fn utf_16_gives_the_same_lines_as_utf_8() {
        let text = "\u{feff}say 李小龍\r\n\u{10a} \r\nquit";
        let expected = ["say 李小龍", "\u{10a}", "quit"].map(|line| Ok(line.to_owned()));
        assert_eq!(read(text.as_bytes()), expected);
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let encoded: Vec<u8> = text.encode_utf16().flat_map(bytes).collect();
            assert_eq!(read(&encoded), expected);
        }
    }

    #[test]
    fn a_short_first_line_is_handed_on_without_reading_further() {
        struct Silent;
        impl Read for Silent {
            fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
                panic!("this read would wait for ever")
            }
        }
        for typed in ["\n", "1\n", "10\n"] {
            let source = BufReader::new(typed.as_bytes().chain(Silent));
            let first = lines(source).unwrap().next();
            assert_eq!(first, Some(Ok(typed.trim().to_owned())));
        }
    }

    #[test]
    fn a_line_past_the_limit_is_skipped_whole() {
        let input = format!("{}\nnext\n", "x".repeat(3 * LONGEST));
        assert_eq!(read(input.as_bytes()), [Err(TooLong), Ok("next".into())]);
    }
}
