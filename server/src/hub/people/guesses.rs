//! The pace at which a password or a one-time code may be guessed.

use std::{cell::RefCell, collections::HashMap, time::Duration};

use parlor_protocol::{Code, Refusal};
use tokio::time::{Instant, sleep};

use crate::{rate::Rate, session::Source, sha256};

/// After a wrong guess, its address waits this long before any other is looked at.
const GUESS_GAP: Duration = Duration::from_secs(1);

/// Slows down whoever guesses wrong, at a password or at a one-time code.
#[derive(Default)]
pub struct Guesses(RefCell<HashMap<Source, Rate>>);

impl Guesses {
    /// Right guesses wait too, or the waiting would give the wrong ones away.
    async fn wait_turn(&self, source: Source) {
        loop {
            let rate = self.0.borrow().get(&source).copied();
            match rate.map(|rate| rate.wait(Instant::now())) {
                None | Some(Duration::ZERO) => return,
                Some(wait) => sleep(wait).await,
            }
        }
    }

    fn count_wrong(&self, source: Source) {
        let now = Instant::now();
        let mut rates = self.0.borrow_mut();
        let rate = rates.entry(source).or_insert(Rate::new(GUESS_GAP, 1, now));
        rate.count(now);
    }

    /// Forgets the rates that are as good as new.
    pub fn tidy(&self, now: Instant) {
        self.0.borrow_mut().retain(|_, rate| !rate.is_rested(now));
    }

    /// Judges a guess when its turn has come. An error is a wrong one, and is logged with what `kind` it was.
    pub async fn judge<T>(
        &self,
        kind: &str,
        source: Source,
        guess: impl FnOnce() -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        self.wait_turn(source).await;
        guess().inspect_err(|_| {
            self.count_wrong(source);
            tracing::info!(?source, "wrong {kind}");
        })
    }

    pub async fn check_password(
        &self,
        password: &str,
        given: Option<&str>,
        source: Source,
    ) -> Result<(), Refusal> {
        let given = given.ok_or_else(|| Code::Password.because("this server needs a password"))?;
        // Comparing hashes takes a time that says nothing about the password.
        let is_right = sha256(given.as_bytes()) == sha256(password.as_bytes());
        let wrong = || Code::Password.because("that is not this server's password");
        self.judge("password", source, || {
            is_right.then_some(()).ok_or_else(wrong)
        })
        .await
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn after_a_wrong_password_even_the_right_one_waits_but_only_from_there() {
        let [here, there] = [1, 2].map(|last| Source::from(IpAddr::from([192, 0, 2, last])));
        let (guesses, start) = (Guesses::default(), Instant::now());
        let check = |given, source| guesses.check_password("sesame", Some(given), source);
        assert!(check("barley", here).await.is_err());
        assert!(check("sesame", there).await.is_ok());
        assert_eq!(start.elapsed(), Duration::ZERO);
        assert!(check("sesame", here).await.is_ok());
        assert_eq!(start.elapsed(), GUESS_GAP);
    }
}
