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
    let mut was_short = false;
    loop {
        match wanted.recv_timeout(CHECK_EVERY) {
            Ok(ending) => {
                let is_short = matches!(prepare(tables, ending), Prepared::NoMemory);
                if is_short && !was_short {
                    tracing::info!("there is too little free memory for {ending}");
                }
                was_short = is_short;
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        tables.clear(IDLE);
    }
}

fn prepare(tables: &Tables, ending: Ending) -> Prepared {
    let started = Instant::now();
    let prepared = tables.prepare(ending);
    if let Prepared::Built(cached) = &prepared {
        tracing::info!("solved {ending} in {:.0?}", started.elapsed());
        if let Err(error) = cached {
            tracing::warn!("cannot keep that table on disk: {error}");
        }
    }
    prepared
}
