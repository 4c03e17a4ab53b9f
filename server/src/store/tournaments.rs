//! Tournaments, each stored whole, and the ways to find one: by its season, and by who stood on its podium.

use parlor_protocol::{
    Id, Name,
    club::Trophy,
    tournament::{Ruling, Stage, Standing},
};
use rusqlite::Row;

use super::{Db, Form, Key, StoreError};
use crate::tournament::Tournament;

pub(super) const SAVE_RULING: &str = "INSERT OR REPLACE INTO rulings VALUES (?, ?)";
pub(super) const SAVE_TROPHY: &str = "INSERT OR REPLACE INTO trophies VALUES (?, ?, ?)";

const TROPHIES_LISTED: usize = 50;

/// The people on its podium, with their places.
pub(super) fn trophies(tournament: &Tournament) -> Vec<(Name, u32)> {
    let placed = |row: &Standing| Some((row.player.person()?.clone(), row.place?));
    tournament.view().podium().filter_map(placed).collect()
}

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
        let is_finished = tournament.stage == Stage::Finished;
        let (id, season) = (tournament.id.as_str(), tournament.season_key());
        self.run(
            "INSERT OR REPLACE INTO tournaments VALUES (?, ?, ?, ?, ?)",
            (key, id, is_finished, tournament.encode(), season),
        )?;
        if is_finished {
            self.run("DELETE FROM trophies WHERE tournament = ?", [key])?;
            for (person, place) in trophies(tournament) {
                self.run(SAVE_TROPHY, (person.as_str(), key, place))?;
            }
        }
        Ok(())
    }

    pub(super) fn trophies_of(&self, person: &Name) -> Result<Vec<Trophy>, StoreError> {
        let query = "SELECT key, state, place FROM trophies JOIN tournaments ON key = tournament
            WHERE person = ? ORDER BY tournament DESC LIMIT ?";
        self.rows(query, (person.as_str(), TROPHIES_LISTED), |row| {
            let (place, tournament) = (row.get(2)?, keyed(row)?.1.info());
            Ok(Trophy { place, tournament })
        })
    }

    /// The tournaments of the season with this key, oldest first.
    pub fn season(&self, key: &str) -> Result<Vec<Tournament>, StoreError> {
        let query = "SELECT key, state FROM tournaments WHERE season = ? ORDER BY key";
        self.rows(query, [key], |row| Ok(keyed(row)?.1))
    }

    /// The latest tournament of each of the latest seasons.
    pub fn seasons(&self, limit: usize) -> Result<Vec<Tournament>, StoreError> {
        let query = "SELECT key, state FROM tournaments WHERE key IN (
            SELECT max(key) FROM tournaments WHERE season NOT NULL GROUP BY season
        ) ORDER BY key DESC LIMIT ?";
        self.rows(query, [limit], |row| Ok(keyed(row)?.1))
    }

    /// Their keys. `time` is in seconds since 1970.
    pub(super) fn seasons_begun_before(&self, time: u64) -> Result<Vec<String>, StoreError> {
        let query = "SELECT key, state FROM tournaments WHERE season NOT NULL";
        let all = self.rows(query, [], |row| Ok(keyed(row).ok()))?;
        let older = all
            .iter()
            .flatten()
            .filter(|(_, it)| it.date.unwrap_or_default() < time);
        Ok(older.filter_map(|(_, it)| it.season_key()).collect())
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
