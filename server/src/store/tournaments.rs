//! Tournaments, each stored whole.

use parlor_protocol::{
    Id,
    tournament::{Ruling, Stage},
};
use rusqlite::Row;

use super::{Db, Form, Key, StoreError};
use crate::tournament::Tournament;

pub(super) const SAVE_RULING: &str = "INSERT OR REPLACE INTO rulings VALUES (?, ?)";

fn keyed(row: &Row<'_>) -> Result<(Key, Tournament), StoreError> {
    Ok((row.get(0)?, Form::decode(&row.get::<_, Vec<u8>>(1)?)?))
}

impl Db {
    pub fn last_tournament_key(&self) -> Result<Key, StoreError> {
        Ok(self
            .row("SELECT ifnull(max(key), 0) FROM tournaments", [])?
            .map_or(0, |(key,)| key))
    }

    pub fn save_tournament(&self, key: Key, tournament: &Tournament) -> Result<(), StoreError> {
        let row = (
            key,
            tournament.id.as_str(),
            tournament.stage == Stage::Finished,
            tournament.encode(),
        );
        self.run(
            "INSERT OR REPLACE INTO tournaments VALUES (?, ?, ?, ?)",
            row,
        )
        .map(drop)
    }

    /// A copy of what the tournament holds, for those who look its game up by itself.
    pub fn save_ruling(&self, game: Id, ruling: Ruling) -> Result<(), StoreError> {
        self.run(SAVE_RULING, (game.as_str(), ruling.encode()))
            .map(drop)
    }

    pub(super) fn ruling(&self, game: Id) -> Result<Option<Ruling>, StoreError> {
        let query = "SELECT ruling FROM rulings WHERE match = ?";
        let row: Option<(Vec<u8>,)> = self.row(query, [game.as_str()])?;
        row.map(|(bytes,)| Ruling::decode(&bytes)).transpose()
    }

    /// The newest finished tournaments, or unfinished ones.
    pub fn tournaments(
        &self,
        finished: bool,
        limit: usize,
    ) -> Result<Vec<(Key, Tournament)>, StoreError> {
        let query =
            "SELECT key, state FROM tournaments WHERE finished = ? ORDER BY key DESC LIMIT ?";
        self.rows(query, (finished, limit), keyed)
    }

    pub fn tournament(&self, id: Id) -> Result<Option<(Key, Tournament)>, StoreError> {
        let query = "SELECT key, state FROM tournaments WHERE id = ?";
        Ok(self.rows(query, [id.as_str()], keyed)?.pop())
    }
}
