//! The database and its journal.
//!
//! Moves of all matches that are committed together share one journal row, so a commit writes about one
//! page however many moves it holds. Now and then the journal is folded into each match's own log.

use std::fs::File;

use rusqlite::{CachedStatement, Connection, OptionalExtension, Params, Row, types::FromSql};

use super::{Key, StoreError, Write, journal::Journal};

/// A fold holds up all commits, so it comes early and is short. But it writes a row for each match, so with
/// many matches it waits until each has about this many entries, within the bounds below.
const ENTRIES_PER_PART: usize = 24;
const SHORTEST_JOURNAL: usize = 4 * 1024;
const LONGEST_JOURNAL: usize = 32 * 1024;

/// A locked file. Closing it would not be enough to let go: a child process that is just starting shares it.
pub(super) struct Lock(pub File);

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

pub struct Db {
    sql: Connection,
    journal: Journal,
    /// How many entries the next fold waits for.
    fold_at: usize,
    /// The lock on the folder. A database without one is temporary, and needs no journal on disk.
    lock: Option<Lock>,
}

impl Db {
    pub(super) fn over(sql: Connection, lock: Option<Lock>) -> Result<Self, StoreError> {
        sql.set_prepared_statement_cache_capacity(64);
        let mut db = Self { sql, journal: Journal::default(), fold_at: SHORTEST_JOURNAL, lock };
        for row in db.column::<Vec<u8>>("SELECT entries FROM journal ORDER BY commit_number", [])? {
            db.journal.push_row(&row)?;
        }
        Ok(db)
    }

    pub(super) fn is_temporary(&self) -> bool {
        self.lock.is_none()
    }

    /// Closes the database, and hands over the lock on its folder.
    pub(super) fn close(self) -> Option<Lock> {
        self.lock
    }

    /// For simulations, in which a crash never takes the operating system with it.
    pub fn skip_syncs(&self) -> Result<(), StoreError> {
        Ok(self.sql.execute_batch("PRAGMA synchronous = OFF")?)
    }

    fn statement(&self, query: &str) -> Result<CachedStatement<'_>, StoreError> {
        Ok(self.sql.prepare_cached(query)?)
    }

    pub(super) fn run(&self, query: &str, values: impl Params) -> Result<usize, StoreError> {
        Ok(self.statement(query)?.execute(values)?)
    }

    pub(super) fn rows<T>(
        &self,
        query: &str,
        values: impl Params,
        read: impl FnMut(&Row<'_>) -> Result<T, StoreError>,
    ) -> Result<Vec<T>, StoreError> {
        self.statement(query)?.query_and_then(values, read)?.collect()
    }

    pub(super) fn column<T: FromSql>(&self, query: &str, values: impl Params) -> Result<Vec<T>, StoreError> {
        self.rows(query, values, |row| Ok(row.get(0)?))
    }

    /// The first row, as a tuple.
    pub(super) fn row<T>(&self, query: &str, values: impl Params) -> Result<Option<T>, StoreError>
    where
        T: for<'a> TryFrom<&'a Row<'a>, Error = rusqlite::Error>,
    {
        Ok(self.statement(query)?.query_row(values, |row| T::try_from(row)).optional()?)
    }

    pub(super) fn transaction(
        &self,
        work: impl FnOnce() -> Result<(), StoreError>,
    ) -> Result<(), StoreError> {
        self.run("BEGIN IMMEDIATE", [])?;
        let result = work().and_then(|()| self.run("COMMIT", []).map(drop));
        if result.is_err() && !self.sql.is_autocommit() {
            self.run("ROLLBACK", [])?;
        }
        result
    }

    /// Commits all of these, or none.
    pub(super) fn commit(&mut self, writes: &[Write]) -> Result<(), StoreError> {
        let start = self.journal.len();
        writes.iter().flat_map(|write| &write.entry).for_each(|(key, entry)| self.journal.push(*key, entry));
        let append = || {
            if !self.is_temporary() && self.journal.len() > start {
                self.run("INSERT INTO journal (entries) VALUES (?)", [self.journal.row(start)])?;
            }
            Ok(())
        };
        let committed = if writes.iter().all(|write| write.rows.is_none()) {
            append()
        } else {
            let mut rows = writes.iter().flat_map(|write| &write.rows);
            self.transaction(|| rows.try_for_each(|rows| rows(self)).and_then(|()| append()))
        };
        committed.inspect_err(|_| self.journal.truncate(start))
    }

    /// Folds the journal if it has grown long. A failure loses nothing, and the next call tries again.
    pub(super) fn tidy(&mut self) {
        if self.journal.len() < self.fold_at {
            return;
        }
        let parts = self.journal.by_match();
        self.fold_at = (parts.len() * ENTRIES_PER_PART).clamp(SHORTEST_JOURNAL, LONGEST_JOURNAL);
        let folded = self.transaction(|| {
            parts.iter().try_for_each(|(key, entries)| self.add_part(*key, entries))?;
            self.run("DELETE FROM journal", []).map(drop)
        });
        match folded {
            Ok(()) => self.journal.truncate(0),
            Err(error) => tracing::warn!("cannot fold the journal: {error}"),
        }
    }

    pub(super) fn add_part(&self, key: Key, entries: &[u8]) -> Result<(), StoreError> {
        self.run("INSERT INTO logs (match, entries) VALUES (?, ?)", (key, entries)).map(drop)
    }

    /// A match's whole log, still encoded.
    pub(super) fn log(&self, key: Key) -> Result<Vec<u8>, StoreError> {
        let mut log =
            self.column::<Vec<u8>>("SELECT entries FROM logs WHERE match = ? ORDER BY part", [key])?.concat();
        log.extend(self.journal.of(key));
        Ok(log)
    }
}

#[cfg(test)]
mod tests {
    use parlor_protocol::{Id, wire};

    use super::*;
    use crate::matches::{Change, Entry};

    #[test]
    fn a_log_stays_whole_and_in_order_through_folds_failures_and_restarts() {
        let (folder, mut logs) = (tempfile::tempdir().unwrap(), [const { Vec::new() }; 3]);
        for round in 0..7 {
            let mut db = Db::open(folder.path()).unwrap();
            let write = |number: usize| {
                let entry =
                    Entry { change: Change::Rematch(Id::from_number(number as u128, 4)), clocks_ms: None };
                Write { entry: Some((number as Key % 3, entry)), rows: None }
            };
            let writes: Vec<_> = (round * 1500..(round + 1) * 1500).map(write).collect();
            db.commit(&writes).unwrap();
            db.commit(&[write(0), Write::rows(|_| Err(StoreError::InUse))]).unwrap_err();
            db.tidy();
            for (key, entry) in writes.iter().flat_map(|write| &write.entry) {
                wire::put(&mut logs[*key as usize], entry);
            }
            assert_eq!([0, 1, 2].map(|key| db.log(key).unwrap()), logs);
            assert_eq!(db.journal.len(), (round + 1) % 3 * 1500);
        }
    }
}
