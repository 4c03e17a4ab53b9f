//! How a match began.

use parlor_protocol::{
    Id, Info, Name, Seat, Variant,
    onitama::Size,
    tribe::{Lair, Map, Scenario},
    wire,
};
use serde::{Deserialize, Serialize};

use super::{
    Form, StoreError,
    parts::{ClockV1, OccupantV1},
    take_as, take_version, unknown,
};
use crate::matches::{Daily, Header};

impl Form for Header {
    fn put(&self, out: &mut Vec<u8>) {
        wire::put(out, &HeaderV1::from(self));
    }

    fn take(bytes: &mut &[u8]) -> Result<Self, StoreError> {
        match take_version(bytes) {
            1 => take_as::<HeaderV1, _>(bytes),
            version => Err(unknown("a match's header", version)),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct HeaderV1 {
    id: Id,
    variant: Variant,
    first: Seat,
    private: bool,
    repetition: bool,
    clock: Option<ClockV1>,
    owner: Option<Name>,
    invited: Option<Name>,
    tournament: Option<Id>,
    size: Option<Size>,
    position: Option<String>,
    scenario: Option<ScenarioV1>,
    daily: Option<DailyV1>,
    seed: u64,
    seats: [OccupantV1; 2],
    pace_ms: u32,
    ranked: bool,
    created: u64,
}

#[derive(Serialize, Deserialize)]
struct ScenarioV1 {
    map: Map,
    lairs: [Lair; 7],
    heals: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct DailyV1 {
    day: u64,
    layout_seed: u64,
}

impl From<&Header> for HeaderV1 {
    fn from(header: &Header) -> Self {
        // Every field is named, so that a new one must be given a place here before this compiles.
        let Header {
            id,
            info,
            size,
            position,
            scenario,
            daily,
            seed,
            seats,
            pace_ms,
            ranked,
            created,
        } = header.clone();
        Self {
            id,
            variant: info.variant,
            first: info.first,
            private: info.private,
            repetition: info.repetition,
            clock: info.clock.map(Into::into),
            owner: info.owner,
            invited: info.invited,
            tournament: info.tournament,
            size,
            position,
            scenario: scenario.map(|Scenario { map, lairs, heals }| ScenarioV1 {
                map,
                lairs,
                heals,
            }),
            daily: daily.map(|Daily { day, layout_seed }| DailyV1 { day, layout_seed }),
            seed,
            seats: seats.each_ref().map(Into::into),
            pace_ms,
            ranked,
            created,
        }
    }
}

impl From<HeaderV1> for Header {
    fn from(form: HeaderV1) -> Self {
        let info = Info {
            variant: form.variant,
            first: form.first,
            private: form.private,
            repetition: form.repetition,
            clock: form.clock.map(Into::into),
            owner: form.owner,
            invited: form.invited,
            tournament: form.tournament,
        };
        Self {
            id: form.id,
            info,
            size: form.size,
            position: form.position,
            scenario: form
                .scenario
                .map(|ScenarioV1 { map, lairs, heals }| Scenario { map, lairs, heals }),
            daily: form
                .daily
                .map(|DailyV1 { day, layout_seed }| Daily { day, layout_seed }),
            seed: form.seed,
            seats: form.seats.map(Into::into),
            pace_ms: form.pace_ms,
            ranked: form.ranked,
            created: form.created,
        }
    }
}
