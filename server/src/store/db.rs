//! The connection to the database, and commits.

use std::{cell::Cell, path::Path};

use rusqlite::{CachedStatement, Connection, OptionalExtension, Params, Row, types::FromSql};

use super::{
    Batch, Key, StoreError,
    folder::{Folder, Lock},
    journal::{self, Commit, Journal},
};

/// A fold holds up the commit that it is part of, so it takes at most this many matches. A large commit may take
/// one for each of its entries, since each may have brought a further match into the journal.
const FOLD: usize = 4;
/// About 30 µs of SQLite's work.
const STEPS_BETWEEN_YIELDS: i32 = 150;

pub struct Db {
    sql: Connection,
    journal: Journal,
    last_commit: Cell<Commit>,
    /// A database without one is temporary, and needs no journal on disk. The connection must close first.
    folder: Option<Folder>,
}

impl Db {
    pub(super) fn new(sql: Connection, folder: Option<Folder>) -> Result<Self, StoreError> {
        sql.set_prepared_statement_cache_capacity(64);
        let mut db = Self {
            sql,
            journal: Journal::default(),
            last_commit: Cell::new(0),
            folder,
        };
        let query = "SELECT commit_number, entries FROM journal ORDER BY commit_number";
        for (commit, row) in db.rows(query, [], |row| Ok(<(Commit, Vec<u8>)>::try_from(row)?))? {
            db.journal.add_row(commit, &row)?;
            db.last_commit.set(commit);
        }
        Ok(db)
    }

    pub(super) fn is_temporary(&self) -> bool {
        self.folder.is_none()
    }

    pub(super) fn path(&self) -> Option<&Path> {
        self.folder.as_ref().map(Folder::database)
    }

    pub(super) fn last_commit(&self) -> Commit {
        self.last_commit.get()
    }

    /// Closes the database, and hands over the lock on its folder.
    pub(super) fn close(self) -> Option<Lock> {
        self.folder.map(Folder::into_lock)
    }

    /// For simulations, in which a crash never takes the operating system with it.
    pub fn skip_syncs(&self) -> Result<(), StoreError> {
        Ok(self.sql.execute_batch("PRAGMA synchronous = OFF")?)
    }

    /// Makes its thread offer the core to others every few statements, for work that is in no hurry.
    pub(super) fn yield_often(&self) -> Result<(), StoreError> {
        let carry_on = || {
            std::thread::yield_now();
            false
        };
        Ok(self
            .sql
            .progress_handler(STEPS_BETWEEN_YIELDS, Some(carry_on))?)
    }

    fn statement(&self, query: &str) -> Result<CachedStatement<'_>, StoreError> {
        Ok(self.sql.prepare_cached(query)?)
    }

    pub(super) fn run(&self, query: &str, values: impl Params) -> Result<usize, StoreError> {
        Ok(self.statement(query)?.execute(values)?)
    }

    pub(super) fn run_batch(&self, statements: &str) -> Result<(), StoreError> {
        Ok(self.sql.execute_batch(statements)?)
    }

    pub(super) fn rows<T>(
        &self,
        query: &str,
        values: impl Params,
        read: impl FnMut(&Row<'_>) -> Result<T, StoreError>,
    ) -> Result<Vec<T>, StoreError> {
        self.statement(query)?
            .query_and_then(values, read)?
            .collect()
    }

    pub(super) fn column<T: FromSql>(
        &self,
        query: &str,
        values: impl Params,
    ) -> Result<Vec<T>, StoreError> {
        self.rows(query, values, |row| Ok(row.get(0)?))
    }

    /// The first row, as a tuple.
    pub(super) fn row<T>(&self, query: &str, values: impl Params) -> Result<Option<T>, StoreError>
    where
        T: for<'a> TryFrom<&'a Row<'a>, Error = rusqlite::Error>,
    {
        Ok(self
            .statement(query)?
            .query_row(values, |row| T::try_from(row))
            .optional()?)
    }

    fn transaction<T>(
        &self,
        work: impl FnOnce() -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        self.run("BEGIN IMMEDIATE", [])?;
        let result = work().and_then(|done| self.run("COMMIT", []).map(|_| done));
        if result.is_err() && !self.sql.is_autocommit() {
            self.run("ROLLBACK", [])?;
        }
        result
    }

    /// Makes a commit, which returns its number, under the folder's eye.
    fn watched(
        &self,
        commit: impl FnOnce() -> Result<Commit, StoreError>,
    ) -> Result<Commit, StoreError> {
        let Some(folder) = &self.folder else {
            return commit();
        };
        folder.before_commit()?;
        let number = commit()?;
        folder.after_commit(number);
        self.last_commit.set(number);
        Ok(number)
    }

    /// Every commit adds a row, even an empty one, so the last row's number says how far the database has come.
    fn add_journal_row<'a>(
        &self,
        pairs: impl Iterator<Item = (Key, &'a [u8])>,
    ) -> Result<Commit, StoreError> {
        if self.is_temporary() {
            return Ok(0);
        }
        self.run(
            "INSERT INTO journal (entries) VALUES (?)",
            [journal::row(pairs)],
        )?;
        Ok(self.sql.last_insert_rowid())
    }

    /// Commits all of some work, or none, before the database has been handed to a store.
    pub(super) fn commit_alone(
        &self,
        work: impl FnOnce() -> Result<(), StoreError>,
    ) -> Result<(), StoreError> {
        let store = || {
            work()?;
            self.add_journal_row(std::iter::empty())
        };
        self.watched(|| self.transaction(store)).map(drop)
    }

    /// The same at any time, for work that must find every entry in its match's own log, and leave none elsewhere.
    pub(super) fn commit_without_journal(
        &mut self,
        work: impl FnOnce(&Self) -> Result<(), StoreError>,
    ) -> Result<(), StoreError> {
        let store = || {
            for key in self.journal.keys() {
                self.add_part(key, self.journal.of(key))?;
            }
            work(self)?;
            let commit = self.add_journal_row(std::iter::empty())?;
            self.run("DELETE FROM journal WHERE commit_number < ?", [commit])?;
            Ok(commit)
        };
        self.watched(|| self.transaction(store))?;
        self.journal = Journal::default();
        Ok(())
    }

    /// Commits all of a batch, or none. The matches that have been longest in the journal leave it meanwhile.
    pub(super) fn commit(&mut self, batch: &Batch) -> Result<(), StoreError> {
        let (folded, needed) = self
            .journal
            .due(batch.entries().len().max(FOLD))
            .unwrap_or_default();
        let pairs = folded
            .iter()
            .map(|&key| (key, &[][..]))
            .chain(batch.entries());
        let has_no_entry = batch.entries().len() == 0;
        let store = || {
            for rows in &batch.rows {
                rows(self)?;
            }
            for &key in &folded {
                self.add_part(key, self.journal.of(key))?;
            }
            let commit = self.add_journal_row(pairs.clone())?;
            if !folded.is_empty() {
                let query = "DELETE FROM journal WHERE commit_number < ?";
                self.run(query, [needed.unwrap_or(commit)])?;
            } else if has_no_entry {
                // Commits with no entry, such as health checks, never cause a fold. So each deletes the empty row before it.
                let query = "DELETE FROM journal WHERE commit_number = ? AND length(entries) = 0";
                self.run(query, [commit - 1])?;
            }
            Ok(commit)
        };
        // A single statement is a transaction of its own.
        let commit = if batch.rows.is_empty() && folded.is_empty() && !has_no_entry {
            self.watched(store)?
        } else {
            self.watched(|| self.transaction(store))?
        };
        pairs.for_each(|(key, entry)| self.journal.add(commit, key, entry));
        Ok(())
    }

    pub(super) fn add_part(&self, key: Key, entries: &[u8]) -> Result<(), StoreError> {
        self.run(
            "INSERT INTO logs (match, entries) VALUES (?, ?)",
            (key, entries),
        )
        .map(drop)
    }

    /// A match's whole log, still encoded.
    pub fn log(&self, mut key: Key) -> Result<Vec<u8>, StoreError> {
        let mut parts = vec![self.own_log(key)?];
        let query = "SELECT original, bytes FROM copies WHERE match = ? AND original < match";
        while let Some((original, bytes)) = self.row(query, [key])? {
            let mut shared = self.own_log(original)?;
            shared.truncate(bytes);
            parts.push(shared);
            key = original;
        }
        parts.reverse();
        Ok(parts.concat())
    }

    pub fn own_log_bytes(&self, key: Key) -> Result<usize, StoreError> {
        Ok(self.own_log(key)?.len())
    }

    /// Without what a copy shares with its original.
    fn own_log(&self, key: Key) -> Result<Vec<u8>, StoreError> {
        let mut log = self
            .column::<Vec<u8>>(
                "SELECT entries FROM logs WHERE match = ? ORDER BY part",
                [key],
            )?
            .concat();
        log.extend(self.journal.of(key));
        Ok(log)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use parlor_games::{Dice, Stream};
    use parlor_protocol::Id;

    use super::*;
    use crate::{
        matches::{Change, Entry},
        store::{Form, Write},
    };

    #[test]
    fn commits_with_no_entry_do_not_add_up_in_the_journal() {
        let folder = tempfile::tempdir().unwrap();
        let mut db = Db::open(folder.path()).unwrap();
        (0..5).for_each(|_| db.commit(&Batch::default()).unwrap());
        assert_eq!(
            db.row("SELECT count(*) FROM journal", []).unwrap(),
            Some((1,))
        );
    }

    #[test]
    fn logs_stay_whole_and_the_journal_short_through_folds_failures_and_restarts() {
        let (folder, mut dice) = (tempfile::tempdir().unwrap(), Dice::new(0, Stream::Rolls));
        let (mut logs, mut count) = (BTreeMap::<Key, Vec<u8>>::new(), 0);
        let open = || {
            Db::open(folder.path())
                .inspect(|db| db.skip_syncs().unwrap())
                .unwrap()
        };
        let (mut durable, mut temporary) = (open(), Db::temporary().unwrap());
        while count < 4 * journal::SPAN {
            let mut batch = Batch::default();
            for _ in 0..[0, 1, 3, 40][dice.below(4)] {
                // Matches come and go, and the first never ends.
                let key = if dice.below(50) == 0 {
                    0
                } else {
                    count / 100 + dice.below(60) as Key
                };
                let entry = Entry {
                    change: Change::Rematch(Id::from_number(count.into(), 4)),
                    clocks_ms: None,
                };
                batch.push(Write {
                    entry: Some((key, &entry)),
                    rows: None,
                });
                entry.put(logs.entry(key).or_default());
                count += 1;
            }
            let failing = dice.below(10) == 0;
            for db in [&mut durable, &mut temporary] {
                if failing {
                    db.run(
                        "CREATE TEMP TRIGGER full BEFORE INSERT ON logs BEGIN SELECT RAISE(FAIL, ''); END",
                        [],
                    )
                    .unwrap();
                }
                let committed = db.commit(&batch);
                if failing {
                    db.run("DROP TRIGGER full", []).unwrap();
                }
                committed.or_else(|_| db.commit(&batch)).unwrap();
            }
            if dice.below(800) == 0 {
                drop(durable);
                durable = open();
            }
        }
        drop(durable);
        let durable = open();
        for (&key, log) in &logs {
            assert_eq!(
                [&durable.log(key).unwrap(), &temporary.log(key).unwrap()],
                [log; 2],
                "match {key}"
            );
        }
        let (left,): (u64,) = durable
            .row("SELECT sum(length(entries)) FROM journal", [])
            .unwrap()
            .unwrap();
        assert!(
            left < 12 * journal::SPAN,
            "an entry and its key take 11 bytes, but {left} are left"
        );
    }
}
