//! Values that are written in their notation.

use std::{fmt::Display, str::FromStr};

use parlor_protocol::{Game, Occupant, Outcome, Reason, Seat, Variant};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A value that JSON holds as a string: written by `Display`, and read by `FromStr`.
pub struct Word<T>(pub T);

impl<T> Word<T> {
    pub fn value(self) -> T {
        self.0
    }
}

impl<T: Display> Serialize for Word<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Word<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.parse().map(Self).map_err(de::Error::custom)
    }
}

pub fn words<T>(values: impl IntoIterator<Item = T>) -> Vec<Word<T>> {
    values.into_iter().map(Word).collect()
}

/// A person's name or a computer's level; null for an open seat.
pub type Player<'a> = Option<Word<&'a Occupant>>;

pub fn player(occupant: &Occupant) -> Player<'_> {
    (*occupant != Occupant::Open).then_some(Word(occupant))
}

pub fn players(occupants: &[Occupant]) -> Vec<Player<'_>> {
    occupants.iter().map(player).collect()
}

/// A variant, as the two fields that name it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameAndVariant {
    game: Word<Game>,
    variant: &'static str,
}

impl From<Variant> for GameAndVariant {
    fn from(variant: Variant) -> Self {
        Self {
            game: Word(variant.game()),
            variant: variant.as_str(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Result"))]
pub struct GameResult {
    winner: Option<u8>,
    reason: Word<Reason>,
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> Self {
        Self {
            winner: outcome.winner.map(Seat::number),
            reason: Word(outcome.reason),
        }
    }
}
