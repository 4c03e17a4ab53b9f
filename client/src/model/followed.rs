//! The tournaments that a client follows or plays in.

use std::collections::BTreeMap;

use parlor_protocol::{
    Id,
    club::Tournament,
    family::tournaments::{Details, Seen},
};

#[derive(Default)]
pub struct Followed {
    all: BTreeMap<Id, (Tournament, Details)>,
    /// The details that have come ahead of their tournament.
    early: Option<(Id, Details)>,
}

impl Followed {
    pub fn get(&self, id: Id) -> Option<Seen<'_>> {
        let (tournament, details) = self.all.get(&id)?;
        Some(Seen::new(tournament, details))
    }

    pub fn set_details(&mut self, id: Id, details: Details) {
        self.early = Some((id, details));
    }

    pub fn insert(&mut self, tournament: Tournament) {
        let id = tournament.info.id;
        let early = self.early.take().filter(|early| early.0 == id);
        let details = early.map(|early| early.1).unwrap_or_default();
        self.all.insert(id, (tournament, details));
    }

    pub fn remove(&mut self, id: Id) {
        self.all.remove(&id);
    }
}
