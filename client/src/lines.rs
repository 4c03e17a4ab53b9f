//! Standard input, line by line, read on a thread of its own so that waiting for it can be given up.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytes;
use tokio::sync::mpsc;

pub const LONGEST: usize = 64 * 1024;

/// A line past [`LONGEST`]. Its bytes are skipped, not kept.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TooLong;

/// A line without the space around it.
pub type Line = Result<String, TooLong>;

/// The lines, read ahead. The channel closes at the end of input.
pub fn stdin() -> mpsc::Receiver<Line> {
    stdin_when(|| true)
}

/// The same, but each line is read only once `wanted` has returned true.
pub fn stdin_when(mut wanted: impl FnMut() -> bool + Send + 'static) -> mpsc::Receiver<Line> {
    let (sender, receiver) = mpsc::channel(64);
    std::thread::spawn(move || {
        if !wanted() {
            return;
        }
        for line in lines(io::stdin().lock()).into_iter().flatten() {
            if sender.blocking_send(line).is_err() || !wanted() {
                return;
            }
        }
    });
    receiver
}

/// `None` if there is no input at all.
fn lines<'a>(mut source: impl BufRead + 'a) -> Option<impl Iterator<Item = Line> + 'a> {
    let mut text: Box<dyn BufRead> = match source.fill_buf().ok()? {
        [] => return None,
        // The decoder waits for three bytes, and whoever sends so short a line waits for its answer.
        [b'\n'] | [_, b'\n'] => Box::new(source),
        _ => Box::new(BufReader::new(DecodeReaderBytes::new(source))),
    };
    Some(std::iter::from_fn(move || next_line(&mut text)))
}

fn next_line(text: &mut impl BufRead) -> Option<Line> {
    let mut bytes = Vec::new();
    let mut limited = text.take(LONGEST as u64 + 1);
    let length = limited.read_until(b'\n', &mut bytes).ok()?;
    if length == 0 {
        return None;
    }
    if length > LONGEST {
        if !bytes.ends_with(b"\n") {
            text.skip_until(b'\n').ok()?;
        }
        return Some(Err(TooLong));
    }
    // Files that were joined into one input each bring their own byte-order mark.
    let line = String::from_utf8_lossy(&bytes);
    Some(Ok(line.trim_start_matches('\u{feff}').trim().to_owned()))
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
