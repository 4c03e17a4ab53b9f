//! The moment for which a move is in motion.

use std::time::{Duration, Instant};

const LENGTH: Duration = Duration::from_millis(180);
const FRAME: Duration = Duration::from_millis(20);

/// The default is at rest.
#[derive(Debug, Clone, Copy, Default)]
pub struct Animation {
    began: Option<Instant>,
}

impl Animation {
    pub fn start(now: Instant) -> Self {
        Self { began: Some(now) }
    }

    /// For [`Marks::motion`](super::Marks::motion). It slows towards the end.
    pub fn progress(self, now: Instant) -> Option<f32> {
        let share = now
            .saturating_duration_since(self.began?)
            .div_duration_f32(LENGTH);
        (share < 1.0).then(|| 1.0 - (1.0 - share).powi(2))
    }

    /// When to draw again, until the move has come to rest.
    pub fn next_frame(self, now: Instant) -> Option<Instant> {
        self.progress(now).map(|_| now + FRAME)
    }
}
