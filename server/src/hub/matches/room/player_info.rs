//! What is shown beside the players' names: their ratings, and the delay of their connections.

use std::{
    cell::{Cell, RefCell},
    time::Duration,
};

use parlor_protocol::{Name, Seat, millis};

use crate::{hub::people::Ratings, matches::Match};

/// A round trip that changes by less than this, or by less than a quarter, is shown as it was.
const NOTICEABLE_MS: u32 = 60;

#[derive(Default)]
pub struct PlayerInfo {
    /// Each is kept while its player is offline.
    ratings: RefCell<[Option<(Name, i32)>; 2]>,
    round_trips_ms: Cell<[Option<u32>; 2]>,
}

impl PlayerInfo {
    pub fn note_ratings(&self, state: &Match, known: &Ratings) {
        let game = state.header().info.variant.game();
        let mut ratings = self.ratings.borrow_mut();
        for seat in Seat::ALL {
            let holder = state.holder(seat);
            let current = holder.and_then(|name| Some((name.clone(), known.get(name, game)?)));
            let earlier = ratings[seat].take().filter(|it| Some(&it.0) == holder);
            ratings[seat] = current.or(earlier);
        }
    }

    /// Says whether either has changed noticeably.
    pub fn note_round_trips(&self, measured: [Option<Duration>; 2]) -> bool {
        let (mut shown, mut is_noticeable) = (self.round_trips_ms.get(), false);
        for seat in Seat::ALL {
            let (old, new) = (shown[seat], measured[seat].map(millis));
            let change = old.unwrap_or(0).abs_diff(new.unwrap_or(0));
            let differs = change >= NOTICEABLE_MS.max(old.unwrap_or(0) / 4);
            if differs || old.is_some() != new.is_some() {
                shown[seat] = new;
            }
            is_noticeable |= differs;
        }
        self.round_trips_ms.set(shown);
        is_noticeable
    }

    pub fn ratings(&self) -> [Option<i32>; 2] {
        let ratings = self.ratings.borrow();
        ratings.each_ref().map(|it| Some(it.as_ref()?.1))
    }

    pub fn round_trips_ms(&self) -> [Option<u32>; 2] {
        self.round_trips_ms.get()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_round_trip_that_only_wavers_is_not_told_again() {
        let info = PlayerInfo::default();
        let shown = [3, 40, 400, 450, 520].map(|ms| {
            let is_news = info.note_round_trips([Some(Duration::from_millis(ms)), None]);
            (is_news, info.round_trips_ms()[0].unwrap())
        });
        assert_eq!(
            shown,
            [
                (false, 3),
                (false, 3),
                (true, 400),
                (false, 400),
                (true, 520)
            ]
        );
    }
}
