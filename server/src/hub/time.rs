//! The time that players are charged for: it stands still while the server cannot take a move.

use std::{
    cell::Cell,
    time::{Duration, Instant, SystemTime},
};

use crate::rating::SECONDS_A_DAY;

/// How often the time must be read, for a stall to be told from a quiet moment.
pub const TICK: Duration = Duration::from_millis(250);
/// A longer gap between two readings is a stall.
pub const STALL: Duration = Duration::from_millis(500);
/// After a stall this long, clients have given their connections up, and need `RECONNECTING` to come back.
const OUTAGE: Duration = parlor_protocol::wire::DEAD_AFTER;
pub const RECONNECTING: Duration = Duration::from_secs(10);

/// Seconds since 1970.
pub fn unix_time() -> u64 {
    let since = SystemTime::UNIX_EPOCH.elapsed();
    since.map_or(0, |since| since.as_secs())
}

/// Days since 1970, in UTC.
pub fn today() -> u64 {
    unix_time() / SECONDS_A_DAY
}

/// By the runtime's clock, which a simulation can drive.
fn real_time() -> Instant {
    tokio::time::Instant::now().into_std()
}

pub struct GameTime {
    began: Instant,
    /// The uptime of the server's earlier runs.
    earlier: Duration,
    last_read: Cell<Instant>,
    /// All the time for which it has stood still.
    lost: Cell<Duration>,
    held: Cell<bool>,
    /// It stands still until then, after an outage.
    resumes: Cell<Instant>,
    /// When it last began and ceased to stand still.
    last_stop: Cell<(Instant, Instant)>,
}

impl Default for GameTime {
    fn default() -> Self {
        let now = real_time();
        Self {
            began: now,
            earlier: Duration::ZERO,
            last_read: Cell::new(now),
            lost: Cell::new(Duration::ZERO),
            held: Cell::new(false),
            resumes: Cell::new(now),
            last_stop: Cell::new((now, now)),
        }
    }
}

impl GameTime {
    /// For a server whose earlier runs come to this uptime.
    pub fn after(earlier: Duration) -> Self {
        Self {
            earlier,
            ..Self::default()
        }
    }

    /// How much of it had passed at one of its moments, over all the server's runs. That can be stored.
    pub fn uptime_at(&self, moment: Instant) -> Duration {
        self.earlier + moment.saturating_duration_since(self.began)
    }

    pub fn now(&self) -> Instant {
        let real = real_time();
        let gap = real.saturating_duration_since(self.last_read.get());
        if gap > STALL || self.is_standing() {
            self.lost.update(|lost| lost + gap);
            self.note_outage(gap);
            let ((began, ceased), since) = (self.last_stop.get(), self.last_read.get());
            self.last_stop
                .set((if ceased == since { began } else { since }, real));
        }
        self.last_read.set(real);
        real - self.lost.get()
    }

    /// What it was at a moment in the recent past.
    pub fn at(&self, moment: tokio::time::Instant) -> Instant {
        let (now, moment) = (self.now(), moment.into_std());
        let (began, ceased) = self.last_stop.get();
        let stood = ceased.saturating_duration_since(moment.max(began));
        let passed = self.last_read.get().saturating_duration_since(moment);
        now.checked_sub(passed.saturating_sub(stood)).unwrap_or(now)
    }

    pub fn is_standing(&self) -> bool {
        self.held.get() || self.last_read.get() < self.resumes.get()
    }

    pub fn lost(&self) -> Duration {
        self.lost.get()
    }

    /// Stops it, or lets it go on.
    pub fn hold(&self, held: bool) {
        self.now();
        self.held.set(held);
    }

    /// The server has just been out of reach for this long.
    pub fn note_outage(&self, length: Duration) {
        if length >= OUTAGE {
            self.resumes.set(real_time() + RECONNECTING);
        }
    }
}

#[cfg(test)]
mod tests {
    use tokio::time::advance;

    use super::*;

    async fn seconds_charged(time: &GameTime, step: Duration, steps: u32) -> f32 {
        let start = time.now();
        for _ in 0..steps {
            advance(step).await;
            time.now();
        }
        (time.now() - start).as_secs_f32()
    }

    #[tokio::test(start_paused = true)]
    async fn an_earlier_moment_keeps_its_time_whatever_has_stalled_since() {
        let (time, mut moments) = (GameTime::default(), Vec::new());
        for step in [TICK, TICK, 4 * STALL, TICK] {
            moments.push((tokio::time::Instant::now(), time.now()));
            advance(step).await;
        }
        assert!(moments.iter().all(|&(real, then)| time.at(real) == then));
    }

    #[tokio::test(start_paused = true)]
    async fn a_stall_a_hold_and_the_way_back_from_an_outage_are_free() {
        let (time, second) = (GameTime::default(), Duration::from_secs(1));
        assert_eq!(seconds_charged(&time, TICK, 8).await, 2.0);
        assert_eq!(seconds_charged(&time, 8 * second, 1).await, 0.0);
        assert_eq!(seconds_charged(&time, TICK, 4).await, 1.0);

        time.hold(true);
        assert_eq!(seconds_charged(&time, TICK, 40).await, 0.0);
        time.hold(false);
        assert_eq!(seconds_charged(&time, 3600 * second, 1).await, 0.0);
        assert_eq!(seconds_charged(&time, TICK, 48).await, 2.0);
    }
}
