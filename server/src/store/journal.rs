//! The entries that are committed but not yet in their matches' own logs.
//!
//! Moves of all matches that are committed together share one row of the `journal` table, so a commit writes
//! about one page however many moves it holds. A row is a run of pairs: a match's key, and an encoded entry.
//! An empty entry is a mark, which says that the match's earlier entries have been folded into its log.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{Key, StoreError, codec};

/// A match is folded once this many entries, of any match, have followed its oldest. Most games are over by
/// then, and so need a single part.
pub const SPAN: u64 = 32 * 1024;

/// One that is this near to its turn goes along with another, so that few commits have a fold in them.
const EARLY: u64 = 512;

/// The number of a row.
pub type Commit = i64;

/// What one match has in the journal.
struct Tail {
    entries: Vec<u8>,
    /// The number of its first entry.
    since: u64,
}

#[derive(Default)]
pub struct Journal {
    tails: FxHashMap<Key, Tail>,
    /// Each tail's match and first row, by the number of its first entry.
    by_age: BTreeMap<u64, (Key, Commit)>,
    count: u64,
}

pub fn row<'a>(pairs: impl Iterator<Item = (Key, &'a [u8])>) -> Vec<u8> {
    let mut row = Vec::with_capacity(256);
    pairs.for_each(|pair| codec::put(&mut row, pair));
    row
}

impl Journal {
    /// Takes in an entry or a mark that is committed.
    pub fn add(&mut self, commit: Commit, key: Key, entry: &[u8]) {
        if entry.is_empty() {
            self.tails
                .remove(&key)
                .and_then(|tail| self.by_age.remove(&tail.since));
            return;
        }
        self.count += 1;
        let begin = || {
            self.by_age.insert(self.count, (key, commit));
            Tail {
                entries: Vec::new(),
                since: self.count,
            }
        };
        self.tails
            .entry(key)
            .or_insert_with(begin)
            .entries
            .extend_from_slice(entry);
    }

    pub fn add_row(&mut self, commit: Commit, mut row: &[u8]) -> Result<(), StoreError> {
        while !row.is_empty() {
            let (key, entry) = codec::take(&mut row)?;
            self.add(commit, key, entry);
        }
        Ok(())
    }

    /// The matches that have entries here.
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.tails.keys().copied()
    }

    /// A match's entries, end to end.
    pub fn of(&self, key: Key) -> &[u8] {
        self.tails.get(&key).map_or(&[], |tail| &tail.entries)
    }

    /// If a fold is due: up to `most` of the oldest matches, and the first row that the others need.
    pub fn due(&self, most: usize) -> Option<(Vec<Key>, Option<Commit>)> {
        let age = |since: &u64| self.count - since;
        self.by_age
            .keys()
            .next()
            .filter(|since| age(since) >= SPAN)?;
        let old = self
            .by_age
            .iter()
            .take_while(|(since, _)| age(since) >= SPAN - EARLY);
        let keys: Vec<_> = old.take(most).map(|(_, &(key, _))| key).collect();
        let needed = self
            .by_age
            .values()
            .nth(keys.len())
            .map(|&(_, commit)| commit);
        Some((keys, needed))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stored_rows_keep_their_meaning() {
        let mut journal = Journal::default();
        journal.add_row(7, &[1, 2, 10, 11, 2, 1, 20]).unwrap();
        journal
            .add_row(8, &[1, 0, 3, 0, 1, 1, 12, 2, 1, 21])
            .unwrap();
        assert_eq!(
            [1, 2, 3].map(|key| journal.of(key)),
            [&[12][..], &[20, 21], &[]]
        );
        assert!(journal.add_row(9, &[1, 2, 10]).is_err());
    }
}
