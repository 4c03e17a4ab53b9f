//! Counts of what the store has done since the start, for the metrics.

use std::time::Duration;

use prometheus_client::metrics::{
    counter::Counter,
    histogram::{Histogram, exponential_buckets},
};

pub struct Meters {
    pub actions: Counter,
    pub failures: Counter,
    /// How long each write was waited for.
    pub waits: Histogram,
}

impl Default for Meters {
    fn default() -> Self {
        Self {
            actions: Counter::default(),
            failures: Counter::default(),
            // From a quarter of a millisecond to four seconds.
            waits: Histogram::new(exponential_buckets(0.00025, 4.0, 8)),
        }
    }
}

impl Meters {
    pub fn note_write(&self, is_action: bool, is_stored: bool, wait: Duration) {
        self.waits.observe(wait.as_secs_f64());
        if !is_stored {
            self.failures.inc();
        } else if is_action {
            self.actions.inc();
        }
    }
}
