//! Time controls.

use std::{fmt, ops::RangeInclusive, str::FromStr, time::Duration};

use serde::{Deserialize, Serialize};

use crate::{ParseError, Seat, text};

const DAY_MS: u32 = 86_400_000;

/// A time control, written as minutes and seconds of increment, or as days for each turn. Odds are two of the
/// former, player 1's first: `5+3/1+0`.
///
/// ```
/// use parlor_protocol::Clock;
///
/// assert_eq!("5 + 3".parse::<Clock>()?, Clock::new(300, 3));
/// assert_eq!("0.5".parse::<Clock>()?.to_string(), "0.5+0");
/// assert_eq!("3 Days".parse::<Clock>()?.to_string(), "3d");
/// assert!("0+0".parse::<Clock>().is_err());
/// # Ok::<(), parlor_protocol::ParseError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Clock {
    /// For a game in one sitting.
    Minutes {
        /// Each side's time at the start, in milliseconds.
        base_ms: u32,
        /// The milliseconds that a side gains with each turn.
        increment_ms: u32,
    },
    /// Each turn has this many days, and the players need never be online together.
    Days(u8),
    /// Minutes that differ between the seats. A game with odds is casual.
    Odds {
        /// Each seat's time at the start, in milliseconds.
        base_ms: [u32; 2],
        /// The milliseconds that each gains with a turn.
        increment_ms: [u32; 2],
    },
}

impl Clock {
    /// The days that a turn can have.
    pub const DAYS: RangeInclusive<u8> = 1..=14;

    /// What a player can give the other at a time.
    pub const GIFT: Duration = Duration::from_secs(15);

    /// A clock for each seat. Two that are the same are no odds.
    ///
    /// # Errors
    ///
    /// Unless both are in minutes.
    pub fn odds(clocks: [Self; 2]) -> Result<Self, ParseError> {
        let is_in_minutes = |clock| matches!(clock, Self::Minutes { .. });
        if !clocks.into_iter().all(is_in_minutes) {
            return Err(ParseError::new(
                "odds are two clocks in minutes, player 1's first, such as 5+3/1+0",
            ));
        }
        if clocks[0] == clocks[1] {
            return Ok(clocks[0]);
        }
        Ok(Self::Odds {
            base_ms: Seat::ALL.map(|seat| clocks[seat].base_ms(seat)),
            increment_ms: Seat::ALL.map(|seat| clocks[seat].increment_ms(seat)),
        })
    }

    /// Whether the seats have different times.
    pub const fn has_odds(self) -> bool {
        matches!(self, Self::Odds { .. })
    }

    /// The clock that one seat plays by.
    pub fn of(self, seat: Seat) -> Self {
        match self {
            Self::Minutes { .. } | Self::Days(_) => self,
            Self::Odds { .. } => Self::Minutes {
                base_ms: self.base_ms(seat),
                increment_ms: self.increment_ms(seat),
            },
        }
    }

    /// For players who have changed seats, and keep their times.
    #[must_use]
    pub fn swapped(self) -> Self {
        Self::odds([self.of(Seat::Two), self.of(Seat::One)]).unwrap_or(self)
    }

    /// As [`checked`](Self::checked), for games in which the server chooses the seats.
    ///
    /// # Errors
    ///
    /// Also if it has odds.
    pub fn checked_even(self) -> Result<Self, ParseError> {
        if self.has_odds() {
            return Err(ParseError::new(
                "in a quick match or a tournament, both sides have the same clock",
            ));
        }
        self.checked()
    }

    /// A clock in minutes, from whole seconds. It is not [`checked`](Self::checked).
    pub const fn new(base_seconds: u32, increment_seconds: u32) -> Self {
        Self::Minutes {
            base_ms: base_seconds * 1000,
            increment_ms: increment_seconds * 1000,
        }
    }

    /// Refuses a clock with no time, or with too much.
    ///
    /// # Errors
    ///
    /// If the clock is outside the limits, which the message states.
    pub fn checked(self) -> Result<Self, ParseError> {
        let limits = match self {
            Self::Minutes {
                base_ms: 1..=DAY_MS,
                increment_ms: ..=600_000,
            } => return Ok(self),
            Self::Days(days) if Self::DAYS.contains(&days) => return Ok(self),
            Self::Odds { .. } => {
                return Self::odds([self.of(Seat::One).checked()?, self.of(Seat::Two).checked()?]);
            }
            Self::Minutes { .. } => {
                "a clock has more than 0 and up to 1440 minutes, plus up to 600 seconds"
            }
            Self::Days(_) => "a clock in days has 1 to 14 whole days for each turn, such as 3d",
        };
        Err(ParseError::new(limits))
    }

    /// Whether it is in days.
    pub const fn is_days(self) -> bool {
        matches!(self, Self::Days(_))
    }

    /// A seat's time at the start, in milliseconds.
    pub fn base_ms(self, seat: Seat) -> u32 {
        match self {
            Self::Minutes { base_ms, .. } => base_ms,
            Self::Days(days) => DAY_MS.saturating_mul(days.into()),
            Self::Odds { base_ms, .. } => base_ms[seat],
        }
    }

    /// The milliseconds that a seat gains with each turn, on top of what it has left.
    pub fn increment_ms(self, seat: Seat) -> u32 {
        match self {
            Self::Minutes { increment_ms, .. } => increment_ms,
            Self::Days(_) => 0,
            Self::Odds { increment_ms, .. } => increment_ms[seat],
        }
    }

    /// What a seat has once it has finished a turn with `left_ms` on its clock.
    pub fn after_turn(self, seat: Seat, left_ms: u32) -> u32 {
        if self.is_days() {
            self.base_ms(seat)
        } else {
            left_ms.saturating_add(self.increment_ms(seat))
        }
    }
}

impl FromStr for Clock {
    type Err = ParseError;

    fn from_str(s: &str) -> Result<Self, ParseError> {
        let amount = |word: &str| {
            let amount = word.trim().parse::<f64>().ok().filter(|it| *it >= 0.0);
            let expected = "a clock (minutes+seconds, such as 5+3, or days, such as 3d)";
            amount.ok_or_else(|| ParseError::expected(expected, s))
        };
        let written = text::normalise(s);
        if let [first, second] = written.split('/').collect::<Vec<_>>()[..] {
            return Self::odds([first.parse()?, second.parse()?]);
        }
        let units = ["days", "day", "d"];
        if let Some(days) = units.iter().find_map(|unit| written.strip_suffix(unit)) {
            let days = amount(days)?;
            let whole = if days.fract() == 0.0 { days as u8 } else { 0 };
            return Self::Days(whole).checked();
        }
        let (minutes, seconds) = written.split_once('+').unwrap_or((&written, "0"));
        Self::Minutes {
            base_ms: (amount(minutes)? * 60_000.0).round() as u32,
            increment_ms: (amount(seconds)? * 1000.0).round() as u32,
        }
        .checked()
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Minutes {
                base_ms,
                increment_ms,
            } => format!(
                "{}+{}",
                f64::from(base_ms) / 60_000.0,
                f64::from(increment_ms) / 1000.0
            ),
            Self::Days(days) => format!("{days}d"),
            Self::Odds { .. } => format!("{}/{}", self.of(Seat::One), self.of(Seat::Two)),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odds_are_two_clocks_in_minutes() {
        let odds: Clock = "5+3 / 1".parse().unwrap();
        assert_eq!(
            Seat::ALL.map(|seat| odds.of(seat)),
            [Clock::new(300, 3), Clock::new(60, 0)]
        );
        assert_eq!(odds.swapped().to_string(), "1+0/5+3");
        assert_eq!("5+3/5+3".parse(), Ok(Clock::new(300, 3)));
        for text in ["5+3/", "5+3/0+0", "3d/5+3", "1/2/3"] {
            assert!(text.parse::<Clock>().is_err(), "{text}");
        }
        assert!(odds.checked_even().is_err());
    }

    #[test]
    fn days_are_read_as_people_write_them_and_only_within_the_limits() {
        for (text, days) in [("1d", 1), (" 14D ", 14), ("1 day", 1), ("3days", 3)] {
            assert_eq!(text.parse(), Ok(Clock::Days(days)), "{text}");
        }
        for text in ["0d", "15d", "1.5d", "257d", "inf d"] {
            let why = text.parse::<Clock>().unwrap_err().to_string();
            assert!(why.contains("1 to 14"), "{text}: {why}");
        }
        for text in ["d", "-1d", "3d+2", "third"] {
            let why = text.parse::<Clock>().unwrap_err().to_string();
            assert!(why.contains("such as 5+3"), "{text}: {why}");
        }
    }
}
