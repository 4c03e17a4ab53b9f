//! Two players' clocks, with what they showed at each ply.

use std::time::{Duration, Instant};

use parlor_protocol::{Clock, Seat, millis};

/// The start of each side's first turn, for which the clock stands still.
pub const FREE_TIME: Duration = Duration::from_secs(15);
/// The most of a round trip that is given back for each action, whatever a client makes it seem.
const MOST_LAG: Duration = Duration::from_millis(500);

#[derive(Debug, Clone)]
pub struct Clocks {
    /// As they stood at `since`.
    left_ms: [u32; 2],
    since: Instant,
    /// What was left of the turn's free time at `since`.
    free: Duration,
    /// What each seat's actions spend on the network.
    lags: [Duration; 2],
    /// As they stood when each ply was reached.
    marks: Vec<[u32; 2]>,
}

impl Clocks {
    pub fn new(clock: Clock, now: Instant) -> Self {
        let left_ms = Seat::ALL.map(|seat| clock.base_ms(seat));
        Self {
            left_ms,
            since: now,
            free: FREE_TIME,
            lags: [Duration::ZERO; 2],
            marks: vec![left_ms],
        }
    }

    /// The time left, given whose clock has been running.
    pub fn read(&self, running: Option<Seat>, now: Instant) -> [u32; 2] {
        let mut left_ms = self.left_ms;
        if let Some(seat) = running {
            let charged = self.elapsed(now).saturating_sub(self.grace(seat));
            left_ms[seat] = left_ms[seat].saturating_sub(millis(charged));
        }
        left_ms
    }

    /// How long until the running clock's flag falls.
    pub fn until_flag(&self, running: Seat, now: Instant) -> Duration {
        let left = Duration::from_millis(self.left_ms[running].into());
        (left + self.grace(running)).saturating_sub(self.elapsed(now))
    }

    /// What is left of the turn's free time.
    pub fn free(&self, running: Option<Seat>, now: Instant) -> Duration {
        match running {
            Some(_) => self.free.saturating_sub(self.elapsed(now)),
            None => self.free,
        }
    }

    /// What they showed when this ply was reached.
    pub fn at_ply(&self, ply: u32) -> [u32; 2] {
        let mark = self.marks.get(ply as usize);
        mark.copied().unwrap_or(self.left_ms)
    }

    /// Starts afresh from these readings.
    pub fn set(&mut self, left_ms: [u32; 2], free: Duration, now: Instant) {
        (self.left_ms, self.free, self.since) = (left_ms, free, now);
    }

    /// Notes the present readings as this ply's, and forgets those of later ones.
    pub fn mark(&mut self, ply: u32) {
        self.marks.truncate(ply as usize);
        self.marks.push(self.left_ms);
    }

    /// Charges nobody for the time since they were last set.
    pub fn restart(&mut self, now: Instant) {
        self.since = now;
    }

    pub fn allow_for(&mut self, seat: Seat, round_trip: Duration) {
        self.lags[seat] = round_trip.min(MOST_LAG);
    }

    fn elapsed(&self, now: Instant) -> Duration {
        now.saturating_duration_since(self.since)
    }

    fn grace(&self, seat: Seat) -> Duration {
        self.free + self.lags[seat]
    }
}
