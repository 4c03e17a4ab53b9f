//! The latest results, for a screen that has no game to show.

use std::cmp::Reverse;

use parlor_protocol::{Reason, club::Played};

use super::{Db, Form, StoreError};

impl Db {
    /// Reads a row of `history`, with the ruling on its game.
    pub(super) fn played(&self, row: &rusqlite::Row<'_>) -> Result<Played, StoreError> {
        let played = Played::decode(&row.get::<_, Vec<u8>>("summary")?)?;
        let ruling = self.ruling(played.id)?;
        Ok(Played { ruling, ..played })
    }

    /// Of the newest public matches that a person has played to an end, those that ended last come first.
    pub fn latest_results(&self, most: usize) -> Result<Vec<Played>, StoreError> {
        let query = "SELECT summary FROM history WHERE NOT private GROUP BY match ORDER BY match DESC LIMIT ?";
        // Some will turn out to have been called off.
        let mut results: Vec<Played> = self.rows(query, [4 * most], |row| self.played(row))?;
        results.retain(|played| played.ruling.is_some() || played.result.reason != Reason::Aborted);
        results.sort_by_key(|played| Reverse(played.ended));
        results.truncate(most);
        Ok(results)
    }
}
