//! Standard input, line by line, read on a thread of its own so that waiting for it can be given up.

use std::io::{self, BufRead, Read};

use tokio::sync::mpsc;

pub const LONGEST: usize = 64 * 1024;

/// A line past [`LONGEST`]. Its bytes are skipped, not kept.
#[derive(Debug, Clone, Copy)]
pub struct TooLong;

/// The lines, without their ends or a byte-order mark. The channel closes at the end of input.
pub fn stdin() -> mpsc::Receiver<Result<String, TooLong>> {
    let (lines, received) = mpsc::channel(64);
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        loop {
            let mut bytes = Vec::new();
            let line = match input
                .by_ref()
                .take(LONGEST as u64 + 1)
                .read_until(b'\n', &mut bytes)
            {
                Ok(0) | Err(_) => return,
                Ok(len) if len > LONGEST => {
                    if !bytes.ends_with(b"\n") && input.skip_until(b'\n').is_err() {
                        return;
                    }
                    Err(TooLong)
                }
                Ok(_) => Ok(String::from_utf8_lossy(&bytes)
                    .trim_start_matches('\u{feff}')
                    .trim()
                    .to_owned()),
            };
            if lines.blocking_send(line).is_err() {
                return;
            }
        }
    });
    received
}
