//! When the database's files are rid of those who have been erased. That rebuilds them, and every move waits meanwhile.

use std::{cell::Cell, rc::Rc, time::Duration};

use tokio::{
    sync::Notify,
    time::{Instant, sleep, sleep_until},
};

use crate::store::{Db, Store};

/// How long a backup may hold it up, and how often it looks whether that has ended.
const PATIENCE: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_millis(100);
/// After a rebuilding that players could notice, no visitor causes another for this long.
const NOTICEABLE: Duration = Duration::from_millis(250);
const REST: Duration = Duration::from_secs(3600);

pub struct Scrubber {
    store: Rc<Store>,
    rested: Cell<Instant>,
    owed: Notify,
}

impl Scrubber {
    pub fn new(store: Rc<Store>) -> Self {
        Self {
            store,
            rested: Instant::now().into(),
            owed: Notify::new(),
        }
    }

    /// Does what the last run has left undone, and then what has been put off.
    pub async fn run(&self) {
        loop {
            self.scrub().await;
            self.owed.notified().await;
            sleep_until(self.rested.get()).await;
        }
    }

    /// For an erasure that anyone could have asked for.
    pub async fn scrub_when_rested(&self) {
        if Instant::now() < self.rested.get() {
            self.owed.notify_one();
        } else {
            self.scrub().await;
        }
    }

    /// Says whether it is done.
    pub async fn scrub(&self) -> bool {
        let deadline = Instant::now() + PATIENCE;
        let why = loop {
            let began = Instant::now();
            let outcome = self.store.read(Db::scrub).await;
            if began.elapsed() >= NOTICEABLE {
                self.rested.set(Instant::now() + REST);
            }
            match outcome {
                Ok(true) => return true,
                Ok(false) if Instant::now() < deadline => sleep(POLL).await,
                Ok(false) => break "another program is reading it".into(),
                Err(error) => break error.to_string(),
            }
        };
        tracing::warn!("cannot rid the database's files of an erased person: {why}");
        false
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::{session::testing::name, store::Write};

    #[tokio::test(start_paused = true)]
    async fn a_visitors_erasure_is_scrubbed_only_after_the_rest() {
        let folder = tempfile::tempdir().unwrap();
        let store = Rc::new(Store::inline(Db::open(folder.path()).unwrap()));
        let scrubber = Scrubber::new(store.clone());
        let has_trace = || {
            let files = ["parlor.db", "parlor.db-wal"]
                .map(|file| fs::read(folder.path().join(file)).unwrap());
            files.concat().windows(5).any(|bytes| bytes == b"xyzzy")
        };
        let visit = async {
            let claim = Write::rows(|db| db.claim(&name("xyzzy"), [1; 32]));
            store.write(claim).await.unwrap();
            let erase = |db: &mut Db| db.rename(&db.erasure_of(&name("xyzzy"))?, &[]);
            store.change(erase).await.unwrap();

            scrubber.rested.set(Instant::now() + REST);
            scrubber.scrub_when_rested().await;
            sleep(REST - POLL).await;
            assert!(has_trace());
            sleep(2 * POLL).await;
            assert!(!has_trace());
        };
        tokio::select! {
            biased;
            () = scrubber.run() => {}
            () = visit => {}
        }
    }
}
