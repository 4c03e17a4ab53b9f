//! What several forms are made of.

use parlor_protocol::{Clock, Level, Name, Occupant, Outcome, Reason, Seat};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub enum OccupantV1 {
    Open,
    Person(Name),
    Computer(Level),
}

impl From<&Occupant> for OccupantV1 {
    fn from(occupant: &Occupant) -> Self {
        match occupant {
            Occupant::Open => Self::Open,
            Occupant::Person(name) => Self::Person(name.clone()),
            Occupant::Computer(level) => Self::Computer(*level),
        }
    }
}

impl From<OccupantV1> for Occupant {
    fn from(form: OccupantV1) -> Self {
        match form {
            OccupantV1::Open => Self::Open,
            OccupantV1::Person(name) => Self::Person(name),
            OccupantV1::Computer(level) => Self::Computer(level),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct OutcomeV1 {
    winner: Option<Seat>,
    reason: Reason,
}

impl From<Outcome> for OutcomeV1 {
    fn from(Outcome { winner, reason }: Outcome) -> Self {
        Self { winner, reason }
    }
}

impl From<OutcomeV1> for Outcome {
    fn from(OutcomeV1 { winner, reason }: OutcomeV1) -> Self {
        Self { winner, reason }
    }
}

#[derive(Serialize, Deserialize)]
pub struct ClockV1 {
    base_ms: u32,
    increment_ms: u32,
}

impl From<Clock> for ClockV1 {
    fn from(clock: Clock) -> Self {
        Self {
            base_ms: clock.base_ms,
            increment_ms: clock.increment_ms,
        }
    }
}

impl From<ClockV1> for Clock {
    fn from(form: ClockV1) -> Self {
        Self {
            base_ms: form.base_ms,
            increment_ms: form.increment_ms,
        }
    }
}
