//! What is shown beside the players' names: their ratings, and the delay of their connections.

use std::{
    cell::{Cell, RefCell},
    time::Duration,
};

use parlor_protocol::{Name, Seat, family::details::Details, millis};

use crate::{hub::people::{Adjustment, Ratings}, matches::Match};

/// A round trip that changes by less than this, or by less than a quarter, is shown as it was.
const NOTICEABLE_MS: u32 = 60;

#[derive(Default)]
pub struct Profiles {
    /// Each is kept while its player is offline.
    ratings: RefCell<[Option<(Name, i32)>; 2]>,
    adjustment: Cell<Option<Adjustment>>,
    round_trips_ms: Cell<[Option<u32>; 2]>,
}

impl Profiles {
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

    pub fn note_adjustment(&self, adjustment: Option<Adjustment>) {
        self.adjustment.update(|earlier| adjustment.or(earlier));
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

    pub fn describe(&self, details: &mut Details) {
        let (adjustment, ratings) = (self.adjustment.get(), self.ratings.borrow());
        details.ratings = match adjustment {
            Some(adjustment) => adjustment.before.map(Some),
            None => ratings.each_ref().map(|it| Some(it.as_ref()?.1)),
        };
        details.rating_changes = adjustment.map(|adjustment| adjustment.changes);
        details.round_trips_ms = self.round_trips_ms.get();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_round_trip_that_only_wavers_is_not_told_again() {
        let profiles = Profiles::default();
        let shown = [3, 40, 400, 450, 520].map(|ms| {
            let is_news = profiles.note_round_trips([Some(Duration::from_millis(ms)), None]);
            let mut details = Details::default();
            profiles.describe(&mut details);
            (is_news, details.round_trips_ms[0].unwrap())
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
