//! How long a ping takes to come back.

use std::{cell::Cell, time::Duration};

use tokio::time::Instant;

/// A connection is measured at most this often.
const PERIOD: Duration = Duration::from_secs(4);

#[derive(Default)]
pub struct RoundTrip {
    /// When the last ping that was timed went out.
    sent: Cell<Option<Instant>>,
    unanswered: Cell<bool>,
    /// The last two measurements.
    samples: Cell<Option<[Duration; 2]>>,
}

impl RoundTrip {
    /// The lesser of the last two, so that one held-up answer counts for nothing.
    pub fn get(&self) -> Option<Duration> {
        self.samples.get().map(|[older, newer]| older.min(newer))
    }

    pub fn is_due(&self, now: Instant) -> bool {
        !self.unanswered.get() && self.sent.get().is_none_or(|sent| now - sent >= PERIOD)
    }

    /// Pings are answered in order, so the oldest that is unanswered is the one to time.
    pub fn note_ping(&self, now: Instant) {
        if !self.unanswered.replace(true) {
            self.sent.set(Some(now));
        }
    }

    /// Says whether it answers a ping.
    pub fn note_pong(&self, now: Instant) -> bool {
        let Some(sent) = self.sent.get().filter(|_| self.unanswered.take()) else {
            return false;
        };
        let sample = now - sent;
        let older = self.samples.get().map_or(sample, |[_, newer]| newer);
        self.samples.set(Some([older, sample]));
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_late_or_unasked_answer_changes_nothing() {
        let (trip, mut now) = (RoundTrip::default(), Instant::now());
        assert!(!trip.note_pong(now) && trip.get().is_none());
        let measured = [200, 3000, 180, 400, 400].map(|delay| {
            assert!(trip.is_due(now));
            trip.note_ping(now);
            assert!(trip.note_pong(now + Duration::from_millis(delay)));
            assert!(!trip.is_due(now) && !trip.note_pong(now + PERIOD));
            now += PERIOD;
            trip.get().unwrap().as_millis()
        });
        assert_eq!(measured, [200, 200, 180, 180, 400]);
    }
}
