use std::time::Duration;

use tokio::time::Instant;

/// Allows one event each `gap`, and `burst` of them at once after a rest.
#[derive(Debug, Clone, Copy)]
pub struct Rate {
    gap: Duration,
    burst: u32,
    /// When the events so far would have ended, had each waited its turn.
    booked_until: Instant,
}

impl Rate {
    pub fn new(gap: Duration, burst: u32, now: Instant) -> Self {
        Self {
            gap,
            burst: burst.max(1),
            booked_until: now,
        }
    }

    /// `most` a second, all of which may come at once. `None` for 0, which stands for no limit.
    pub fn per_second(most: u32, now: Instant) -> Option<Self> {
        let gap = Duration::from_secs(1).checked_div(most)?;
        Some(Self::new(gap, most, now))
    }

    /// How long the next event must wait.
    pub fn wait(&self, now: Instant) -> Duration {
        self.booked_until
            .saturating_duration_since(now)
            .saturating_sub(self.gap * (self.burst - 1))
    }

    pub fn count(&mut self, now: Instant) {
        self.count_many(1, now);
    }

    pub fn count_many(&mut self, events: u32, now: Instant) {
        self.booked_until = self.booked_until.max(now) + self.gap * events;
    }

    /// Counts an event, and says how long it must wait.
    pub fn book(&mut self, now: Instant) -> Duration {
        let wait = self.wait(now);
        self.count(now);
        wait
    }

    /// Whether it is as good as new.
    pub fn is_rested(&self, now: Instant) -> bool {
        self.booked_until <= now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_free_and_the_rest_is_spaced() {
        let (now, second) = (Instant::now(), Duration::from_secs(1));
        let mut rate = Rate::new(second, 3, now);
        let waits = [(); 5].map(|()| rate.book(now).as_secs());
        assert_eq!(waits, [0, 0, 0, 1, 2]);
        assert!(!rate.is_rested(now + 4 * second) && rate.is_rested(now + 5 * second));
    }
}
