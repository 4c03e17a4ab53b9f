//! The pace at which a password or a one-time code may be guessed.

use std::time::Duration;

use parlor_protocol::{Name, Refusal};
use tokio::time::{Instant, sleep};

use super::rates::Rates;
use crate::session::Source;

/// After a wrong guess, its address waits this long before any other is looked at.
const GUESS_GAP: Duration = Duration::from_secs(1);
/// Someone who has proved a name has this many wrong guesses of their own, and regains one each hour. They are few, so
/// that holding many names is no way to guess faster.
const OWN_GUESSES: u32 = 3;

/// Slows down whoever guesses wrong, at a password or at a one-time code.
pub struct Guesses {
    by_source: Rates<Source>,
    by_name: Rates<Name>,
}

impl Default for Guesses {
    fn default() -> Self {
        Self {
            by_source: Rates::new(GUESS_GAP, 1),
            by_name: Rates::new(Duration::from_secs(3600), OWN_GUESSES),
        }
    }
}

impl Guesses {
    pub fn tidy(&self, now: Instant) {
        self.by_source.tidy(now);
        self.by_name.tidy(now);
    }

    /// Judges a guess when its turn has come. An error is a wrong one, and is logged with what `kind` it was.
    /// Whoever has `proven` a name does not wait for the strangers who share their address.
    pub async fn judge<T>(
        &self,
        kind: &str,
        source: Source,
        proven: Option<Name>,
        guess: impl FnOnce() -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let name = proven.filter(|name| self.by_name.wait(name, Instant::now()).is_zero());
        if name.is_none() {
            self.wait_turn(source).await;
        }
        guess().inspect_err(|_| {
            match name {
                Some(name) => self.by_name.count(name, Instant::now()),
                None => self.by_source.count(source, Instant::now()),
            }
            tracing::info!(?source, "wrong {kind}");
        })
    }

    /// Right guesses wait too, or the waiting would give the wrong ones away.
    async fn wait_turn(&self, source: Source) {
        loop {
            match self.by_source.wait(&source, Instant::now()) {
                Duration::ZERO => return,
                wait => sleep(wait).await,
            }
        }
    }
}
