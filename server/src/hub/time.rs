use std::time::{Instant, SystemTime};

/// Seconds since 1970.
pub fn unix_time() -> u64 {
    let since = SystemTime::UNIX_EPOCH.elapsed();
    since.map_or(0, |since| since.as_secs())
}

/// The time that players are charged for.
#[derive(Default)]
pub struct GameTime;

impl GameTime {
    /// By the runtime's clock, which a simulation can drive.
    pub fn now(&self) -> Instant {
        tokio::time::Instant::now().into_std()
    }
}
