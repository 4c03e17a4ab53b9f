//! Gathers the games and studies that a second window saved in a folder of its own.

use std::{fs, path::Path};

use rusqlite::{params_from_iter, types::Value};

use super::{Db, Key, StoreError, folder::FILE, rankings::KEEP_BEST_RUN, watermark::Watermark};
use crate::private;

impl Db {
    /// Moves every match from the database in `folder` into this one. The other is deleted only after the
    /// copy is committed, and a match that is here already is skipped, so a crash at any point loses and
    /// doubles nothing. Local matches have long random ids, which do not collide.
    pub fn merge(&self, folder: &Path) -> Result<(), StoreError> {
        let mark = Watermark::path(folder);
        if !folder.join(FILE).exists() && !mark.exists() {
            return Ok(());
        }
        let other = Self::open(folder)?;
        self.commit_alone(|| {
            for old in other.column::<Key>("SELECT key FROM matches ORDER BY key", [])? {
                let new = self.last_match_key()? + 1;
                let copy = |from, into| self.copy(&other, from, (new, old), into);
                if copy(
                    "SELECT ?1, id, header, live FROM matches WHERE key = ?2",
                    "INSERT OR IGNORE INTO matches VALUES (?, ?, ?, ?)",
                )? > 0
                {
                    self.add_part(new, &other.log(old)?)?;
                    copy(
                        "SELECT ?1, person FROM playing WHERE match = ?2",
                        "INSERT INTO playing VALUES (?, ?)",
                    )?;
                    copy(
                        "SELECT person, ?1, private, summary FROM history WHERE match = ?2",
                        "INSERT INTO history VALUES (?, ?, ?, ?)",
                    )?;
                }
            }
            self.copy(
                &other,
                "SELECT * FROM people",
                [],
                "INSERT OR IGNORE INTO people VALUES (?, ?, ?, ?)",
            )?;
            self.copy(
                &other,
                "SELECT * FROM tries",
                [],
                "INSERT OR IGNORE INTO tries VALUES (?, ?)",
            )?;
            for (table, values) in super::puzzles::TABLES
                .into_iter()
                .chain([super::studies::TABLE])
            {
                let into = format!("INSERT OR IGNORE INTO {table} VALUES ({values})");
                self.copy(&other, &format!("SELECT * FROM {table}"), [], &into)?;
            }
            self.copy(&other, "SELECT * FROM runs", [], KEEP_BEST_RUN)
                .map(drop)
        })?;
        let _lock = other.close();
        // A mark that outlived its database would report a loss.
        fs::remove_file(mark)?;
        private::sync_folder(folder)?;
        Ok(fs::remove_file(folder.join(FILE))?)
    }

    /// Inserts here each row that `from` selects there, and counts those that went in.
    fn copy(
        &self,
        other: &Self,
        from: &str,
        values: impl rusqlite::Params,
        into: &str,
    ) -> Result<usize, StoreError> {
        let rows = other.rows(from, values, |row| {
            Ok((0..)
                .map_while(|i| row.get::<_, Value>(i).ok())
                .collect::<Vec<_>>())
        })?;
        rows.into_iter()
            .map(|row| self.run(into, params_from_iter(row)))
            .sum()
    }
}
