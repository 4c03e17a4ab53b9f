//! A finished match in someone's history.

use parlor_protocol::{Id, Variant, club::Played, wire};
use serde::{Deserialize, Serialize};

use super::{
    Form, StoreError,
    parts::{OccupantV1, OutcomeV1},
    take_as, take_version, unknown,
};

impl Form for Played {
    fn put(&self, out: &mut Vec<u8>) {
        wire::put(out, &PlayedV1::from(self));
    }

    fn take(bytes: &mut &[u8]) -> Result<Self, StoreError> {
        match take_version(bytes) {
            1 => take_as::<PlayedV1, _>(bytes),
            version => Err(unknown("a line of someone's history", version)),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct PlayedV1 {
    id: Id,
    variant: Variant,
    seats: Vec<OccupantV1>,
    result: OutcomeV1,
    plies: u32,
    ended: u64,
}

impl From<&Played> for PlayedV1 {
    fn from(played: &Played) -> Self {
        Self {
            id: played.id,
            variant: played.variant,
            seats: played.seats.iter().map(Into::into).collect(),
            result: played.result.into(),
            plies: played.plies,
            ended: played.ended,
        }
    }
}

impl From<PlayedV1> for Played {
    fn from(form: PlayedV1) -> Self {
        Self {
            id: form.id,
            variant: form.variant,
            seats: form.seats.into_iter().map(Into::into).collect(),
            result: form.result.into(),
            plies: form.plies,
            ended: form.ended,
        }
    }
}
