//! The challenges that wait for an answer.

use parlor_protocol::{Challenge, Id, Name};

use super::{Db, Form, Key, StoreError};
use crate::matches::Header;

impl Db {
    pub(super) fn add_challenge(
        &self,
        key: Key,
        to: &Name,
        created: u64,
    ) -> Result<(), StoreError> {
        let row = (key, to.as_str(), created);
        self.run("INSERT INTO challenges VALUES (?, ?, ?)", row)
            .map(drop)
    }

    pub(super) fn remove_challenge(&self, key: Key) -> Result<(), StoreError> {
        self.run("DELETE FROM challenges WHERE match = ?", [key])
            .map(drop)
    }

    /// The newest of those made since this time, oldest first.
    pub fn challenges_to(
        &self,
        person: &Name,
        since: u64,
        most: usize,
    ) -> Result<Vec<Challenge>, StoreError> {
        let query = "SELECT header FROM challenges JOIN matches ON key = match
            WHERE person = ? AND created >= ? ORDER BY match DESC LIMIT ?";
        let headers = self.rows(query, (person.as_str(), since, most), |row| {
            Header::decode(&row.get::<_, Vec<u8>>(0)?)
        })?;
        Ok(headers.iter().rev().filter_map(Header::challenge).collect())
    }

    /// The matches of some that were made before this time.
    pub fn challenges_before(&self, time: u64, most: usize) -> Result<Vec<Id>, StoreError> {
        let query =
            "SELECT id FROM challenges JOIN matches ON key = match WHERE created < ? LIMIT ?";
        self.ids(query, (time, most))
    }
}
