//! Where the log goes.

use std::{
    io::{self, Write},
    mem,
    path::Path,
    thread,
    time::Duration,
};

use tracing::{Subscriber, subscriber::set_default};
use tracing_appender::{
    non_blocking::{NonBlockingBuilder, WorkerGuard},
    rolling::{RollingFileAppender, Rotation},
};
use tracing_subscriber::{
    filter::{LevelFilter, Targets},
    layer::SubscriberExt,
};

/// A log that nobody reads loses the lines beyond these, and does not stop the games.
const BACKLOG: usize = 4096;
const DAYS_KEPT: usize = 14;

/// How long lines gather after some were written.
const REST: Duration = Duration::from_millis(20);

/// Rests the log's thread after each batch, so that a busy server does not wake it for every line.
struct Paced<W> {
    writer: W,
    has_written: bool,
}

impl<W: Write> Write for Paced<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.has_written = true;
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()?;
        if mem::take(&mut self.has_written) {
            thread::sleep(REST);
        }
        Ok(())
    }
}

/// Dropping the guard writes the last lines.
pub fn to(writer: impl Write + Send + 'static) -> (impl Subscriber + Send + Sync, WorkerGuard) {
    let wanted = std::env::var("RUST_LOG").ok().filter(|it| !it.is_empty());
    let filter = wanted.and_then(|it| it.parse().ok());
    let filter = filter.unwrap_or_else(|| Targets::new().with_default(LevelFilter::INFO));
    let (writer, guard) = NonBlockingBuilder::default()
        .buffered_lines_limit(BACKLOG)
        .finish(Paced {
            writer,
            has_written: false,
        });
    let subscriber = tracing_subscriber::fmt()
        .with_max_level(LevelFilter::TRACE)
        .with_writer(writer)
        .log_internal_errors(false);
    (subscriber.finish().with(filter), guard)
}

/// Sends this thread's lines to a file a day under a data folder, until what it returns is dropped. A server that
/// cannot make the file does without.
pub fn keep_in(data: &Path) -> Option<impl Sized + use<>> {
    let files = RollingFileAppender::builder()
        .rotation(Rotation::DAILY)
        .filename_suffix("log")
        .max_log_files(DAYS_KEPT);
    let folder = data.join("log");
    std::fs::create_dir_all(&folder).ok()?;
    let (subscriber, guard) = to(files.build(folder).ok()?);
    Some((set_default(subscriber), guard))
}
