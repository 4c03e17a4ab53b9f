//! Glicko-2. Each game is a rating period of its own, and so is each whole week without a game.

use parlor_protocol::Seat;
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};

/// The days of a rating period in which nothing is played. Someone who comes to a weekly club is hardly ever away.
const PERIOD: u64 = 7;
/// Rating points for one unit of Glicko-2's own scale, which the volatility is on.
const SCALE: f64 = 173.7178;
/// A newcomer's deviation. Nobody is less well known than that.
const MOST_DEVIATION: f64 = 350.0;

/// One person's rating in one game, as their last game left it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rating {
    pub rating: f64,
    pub deviation: f64,
    pub volatility: f64,
    /// The day of that game, since 1970.
    pub day: u64,
}

impl Rating {
    pub(super) fn first(day: u64) -> Self {
        Self::new(Glicko2Rating::new(), day)
    }

    fn new(glicko: Glicko2Rating, day: u64) -> Self {
        Self {
            rating: glicko.rating,
            deviation: glicko.deviation,
            volatility: glicko.volatility,
            day,
        }
    }

    /// The deviation on a later day. Each period away adds the volatility's square to its square.
    pub fn deviation_on(&self, day: u64) -> f64 {
        let periods = day.saturating_sub(self.day) / PERIOD;
        let growth = self.volatility * SCALE * (periods as f64).sqrt();
        self.deviation.hypot(growth).min(MOST_DEVIATION)
    }

    fn on(&self, day: u64) -> Glicko2Rating {
        Glicko2Rating {
            rating: self.rating,
            deviation: self.deviation_on(day),
            volatility: self.volatility,
        }
    }
}

/// The two seats' ratings after a game on `day`.
pub(super) fn after_game([one, two]: [Rating; 2], winner: Option<Seat>, day: u64) -> [Rating; 2] {
    let outcome = match winner {
        Some(Seat::One) => Outcomes::WIN,
        Some(Seat::Two) => Outcomes::LOSS,
        None => Outcomes::DRAW,
    };
    let (one, two) = glicko2(&one.on(day), &two.on(day), &outcome, &Glicko2Config::new());
    [one, two].map(|glicko| Rating::new(glicko, day))
}

#[cfg(test)]
mod tests {
    use skillratings::glicko2::decay_deviation;

    use super::*;

    const REGULAR: Rating = Rating {
        rating: 1800.0,
        deviation: 60.0,
        volatility: 0.06,
        day: 1000,
    };

    #[test]
    fn each_whole_week_away_is_one_empty_rating_period() {
        let mut stepped = REGULAR.on(REGULAR.day);
        for week in 0..2000 {
            for day in [0, 6].map(|day| REGULAR.day + 7 * week + day) {
                assert!(
                    (REGULAR.deviation_on(day) - stepped.deviation).abs() < 1e-6,
                    "day {day}"
                );
            }
            stepped = decay_deviation(&stepped);
        }
        assert_eq!(REGULAR.deviation_on(REGULAR.day + 365).round(), 96.0);
        assert_eq!(REGULAR.deviation_on(u64::MAX), 350.0);
    }

    #[test]
    fn a_clock_that_was_set_back_changes_nothing() {
        assert_eq!(REGULAR.deviation_on(0), 60.0);
    }

    #[test]
    fn the_first_game_after_a_long_absence_moves_the_rating_further() {
        let gain = |day| {
            let opponent = Rating { day, ..REGULAR };
            let [after, _] = after_game([REGULAR, opponent], Some(Seat::One), day);
            assert_eq!(after.day, day);
            (after.rating - REGULAR.rating).round()
        };
        assert_eq!([gain(1001), gain(1365)], [10.0, 25.0]);
    }
}
