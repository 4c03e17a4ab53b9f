//! The thread that fetches ending tables, one at a time, while the searches go on without them.

use std::{
    sync::mpsc::{Receiver, RecvTimeoutError},
    time::{Duration, Instant},
};

use parlor_engine::solver::{Ending, Prepared, Tables};

/// A table leaves memory once no search has used it for this long.
const IDLE: Duration = Duration::from_secs(600);
const CHECK_EVERY: Duration = Duration::from_secs(60);

/// Prepares each table that is wanted, until nobody can ask any more.
pub fn fetch(tables: &Tables, wanted: &Receiver<Ending>) {
    loop {
        match wanted.recv_timeout(CHECK_EVERY) {
            Ok(ending) => prepare(tables, ending),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        tables.clear(IDLE);
    }
}

fn prepare(tables: &Tables, ending: Ending) {
    let started = Instant::now();
    if let Prepared::Built(cached) = tables.prepare(ending) {
        tracing::info!("solved {ending} in {:.0?}", started.elapsed());
        if let Err(error) = cached {
            tracing::warn!("cannot keep that table on disk: {error}");
        }
    }
}
