//! One entry of a match's log.

use parlor_protocol::{Action, Id, wire};
use serde::{Deserialize, Serialize};

use super::{
    Form, StoreError,
    parts::{OccupantV1, OutcomeV1},
    take_as, take_version, unknown,
};
use crate::matches::{Change, Entry};

impl Form for Entry {
    fn put(&self, out: &mut Vec<u8>) {
        wire::put(out, &EntryV1::from(self));
    }

    fn take(bytes: &mut &[u8]) -> Result<Self, StoreError> {
        match take_version(bytes) {
            1 => take_as::<EntryV1, _>(bytes),
            version => Err(unknown("an entry of a log", version)),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct EntryV1 {
    change: ChangeV1,
    clocks_ms: Option<[u32; 2]>,
}

#[derive(Serialize, Deserialize)]
enum ChangeV1 {
    Play(Action),
    Sit([OccupantV1; 2]),
    Rewind(u32, [OccupantV1; 2]),
    End(OutcomeV1),
    Forfeit(OutcomeV1),
    Rematch(Id),
    /// Since schema 3.
    Practise([OccupantV1; 2]),
}

impl From<&Entry> for EntryV1 {
    fn from(Entry { change, clocks_ms }: &Entry) -> Self {
        let change = match change {
            Change::Play(action) => ChangeV1::Play(*action),
            Change::Sit(seats) => ChangeV1::Sit(seats.each_ref().map(Into::into)),
            Change::Rewind(ply, seats) => ChangeV1::Rewind(*ply, seats.each_ref().map(Into::into)),
            Change::End(result) => ChangeV1::End((*result).into()),
            Change::Forfeit(result) => ChangeV1::Forfeit((*result).into()),
            Change::Rematch(id) => ChangeV1::Rematch(*id),
            Change::Practise(seats) => ChangeV1::Practise(seats.each_ref().map(Into::into)),
        };
        Self {
            change,
            clocks_ms: *clocks_ms,
        }
    }
}

impl From<EntryV1> for Entry {
    fn from(EntryV1 { change, clocks_ms }: EntryV1) -> Self {
        let change = match change {
            ChangeV1::Play(action) => Change::Play(action),
            ChangeV1::Sit(seats) => Change::Sit(seats.map(Into::into)),
            ChangeV1::Rewind(ply, seats) => Change::Rewind(ply, seats.map(Into::into)),
            ChangeV1::End(result) => Change::End(result.into()),
            ChangeV1::Forfeit(result) => Change::Forfeit(result.into()),
            ChangeV1::Rematch(id) => Change::Rematch(id),
            ChangeV1::Practise(seats) => Change::Practise(seats.map(Into::into)),
        };
        Self { change, clocks_ms }
    }
}
