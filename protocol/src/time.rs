use std::time::Duration;

/// A time as messages carry it: in whole milliseconds, and at most [`u32::MAX`].
pub fn millis(time: Duration) -> u32 {
    time.as_millis().try_into().unwrap_or(u32::MAX)
}
