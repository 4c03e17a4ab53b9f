//! The database and its journal.
//!
//! Moves of all matches that are committed together share one journal row, so a commit writes about one
//! page however many moves it holds. Now and then the journal is folded into each match's own log.

use std::fs::File;

use rusqlite::{CachedStatement, Connection, OptionalExtension, Params, Row, types::FromSql};

use super::{Batch, Key, StoreError, journal::Journal};

/// The journal is folded when it has this many entries. A fold holds up all commits, and most of its cost is a
/// row for each match, so it is rare.
const LONGEST_JOURNAL: usize = 32 * 1024;
/// About 30 µs of SQLite's work.
const STEPS_BETWEEN_YIELDS: i32 = 150;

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

    /// The lock on the folder. A database without one is temporary, and needs no journal on disk.
    lock: Option<Lock>,
}

impl Db {
    pub(super) fn over(sql: Connection, lock: Option<Lock>) -> Result<Self, StoreError> {
        sql.set_prepared_statement_cache_capacity(64);
        let mut db = Self { sql, journal: Journal::default(), lock };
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

    /// Makes its thread offer the core to others every few statements, for work that is in no hurry.
    pub(super) fn give_way(&self) {
        let carry_on = || {
            std::thread::yield_now();
            false
        };
        self.sql.progress_handler(STEPS_BETWEEN_YIELDS, Some(carry_on));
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
    pub(super) fn commit(&mut self, Batch { entries, rows }: &Batch) -> Result<(), StoreError> {
        let append = || {
            if !self.is_temporary() && entries.len() > 0 {
                self.run("INSERT INTO journal (entries) VALUES (?)", [entries.row()])?;
            }
            Ok(())
        };
        if rows.is_empty() {
            append()?;
        } else {
            self.transaction(|| rows.iter().try_for_each(|rows| rows(self)).and_then(|()| append()))?;
        }
        self.journal.extend(entries);
        Ok(())
    }

    /// Folds the journal if it has grown long. A failure loses nothing, and the next call tries again.
    pub(super) fn tidy(&mut self) {
        if self.journal.len() < LONGEST_JOURNAL {
            return;
        }
        let parts = self.journal.by_match();

        let folded = self.transaction(|| {
            parts.iter().try_for_each(|(key, entries)| self.add_part(*key, entries))?;
            self.run("DELETE FROM journal", []).map(drop)
        });
        match folded {
            Ok(()) => self.journal.clear(),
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
    use crate::{
        matches::{Change, Entry},
        store::Write,
    };

    #[test]
    fn a_log_stays_whole_and_in_order_through_folds_failures_and_restarts() {
        let (folder, mut logs) = (tempfile::tempdir().unwrap(), [const { Vec::new() }; 3]);
        for round in 0..7 {
            let mut db = Db::open(folder.path()).unwrap();
            let (mut batch, count) = (Batch::default(), LONGEST_JOURNAL * 2 / 5);
            for number in round * count..(round + 1) * count {
                let entry =
                    Entry { change: Change::Rematch(Id::from_number(number as u128, 4)), clocks_ms: None };
                batch.push(Write { entry: Some((number as Key % 3, &entry)), rows: None });
                wire::put(&mut logs[number % 3], &entry);
            }
            db.commit(&batch).unwrap();
            batch.push(Write::rows(|_| Err(StoreError::InUse)));
            db.commit(&batch).unwrap_err();
            db.tidy();
            assert_eq!([0, 1, 2].map(|key| db.log(key).unwrap()), logs);
            assert_eq!(db.journal.len(), (round + 1) % 3 * count);
        }
    }
}
