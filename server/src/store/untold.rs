//! The matches that have ended while a player was away, until they have been told.

use parlor_protocol::{Id, Name};

use super::{Db, Key, StoreError};

impl Db {
    pub fn add_untold(&self, person: &Name, key: Key) -> Result<(), StoreError> {
        let query = "INSERT OR IGNORE INTO untold VALUES (?, ?)";
        self.run(query, (person.as_str(), key)).map(drop)
    }

    /// Those that began first.
    pub fn untold(&self, person: &Name, most: usize) -> Result<Vec<Id>, StoreError> {
        let query = "SELECT id FROM untold JOIN matches ON key = match WHERE person = ? ORDER BY match LIMIT ?";
        self.ids(query, (person.as_str(), most))
    }

    pub fn mark_told(&self, person: &Name, id: Id) -> Result<(), StoreError> {
        let query = "DELETE FROM untold WHERE person = ? AND match = (SELECT key FROM matches WHERE id = ?)";
        self.run(query, (person.as_str(), id.as_str())).map(drop)
    }
}
