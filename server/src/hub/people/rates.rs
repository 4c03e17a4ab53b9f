//! One rate for each of many people or addresses.

use std::{cell::RefCell, collections::HashMap, hash::Hash, time::Duration};

use tokio::time::Instant;

use crate::rate::Rate;

/// Allows each key one event each `gap`, and `burst` of them at once after a rest.
pub struct Rates<K> {
    gap: Duration,
    burst: u32,
    in_use: RefCell<HashMap<K, Rate>>,
}

impl<K: Eq + Hash> Rates<K> {
    pub fn new(gap: Duration, burst: u32) -> Self {
        let in_use = RefCell::default();
        Self { gap, burst, in_use }
    }

    /// How long this key's next event must wait.
    pub fn wait(&self, key: &K, now: Instant) -> Duration {
        let rates = self.in_use.borrow();
        rates.get(key).map_or(Duration::ZERO, |rate| rate.wait(now))
    }

    pub fn count(&self, key: K, now: Instant) {
        let rested = Rate::new(self.gap, self.burst, now);
        self.in_use
            .borrow_mut()
            .entry(key)
            .or_insert(rested)
            .count(now);
    }

    /// Counts an event if it need not wait, and says whether it did.
    pub fn take(&self, key: K, now: Instant) -> bool {
        let is_due = self.wait(&key, now).is_zero();
        if is_due {
            self.count(key, now);
        }
        is_due
    }

    /// Forgets the rates that are as good as new.
    pub fn tidy(&self, now: Instant) {
        self.in_use
            .borrow_mut()
            .retain(|_, rate| !rate.is_rested(now));
    }
}
