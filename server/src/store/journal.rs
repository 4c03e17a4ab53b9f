//! The entries that are committed but not yet in their matches' own logs. A row of the `journal` table is a
//! run of pairs: a match's key, and an encoded entry.

use std::ops::Range;

use parlor_protocol::wire;

use super::{Key, StoreError};
use crate::matches::Entry;

/// Both lists only grow at the end, so a move touches no memory that has gone cold.
#[derive(Default)]
pub struct Journal {
    bytes: Vec<u8>,
    entries: Vec<(Key, Range<usize>)>,
}

impl Journal {
    /// How many entries it holds.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    fn append(&mut self, key: Key, encode: impl FnOnce(&mut Vec<u8>)) {
        let start = self.bytes.len();
        encode(&mut self.bytes);
        self.entries.push((key, start..self.bytes.len()));
    }

    pub fn push(&mut self, key: Key, entry: &Entry) {
        self.append(key, |bytes| wire::put(bytes, entry));
    }

    pub fn push_row(&mut self, mut row: &[u8]) -> Result<(), StoreError> {
        while !row.is_empty() {
            let (key, entry): (Key, &[u8]) = wire::take(&mut row)?;
            self.append(key, |bytes| bytes.extend(entry));
        }
        Ok(())
    }

    pub fn extend(&mut self, later: &Self) {
        let shift = self.bytes.len();
        self.bytes.extend_from_slice(&later.bytes);
        self.entries.extend(later.entries.iter().map(|(key, at)| (*key, at.start + shift..at.end + shift)));
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.bytes.clear();
    }

    fn pairs(&self) -> impl Iterator<Item = (Key, &[u8])> {
        self.entries.iter().map(|(key, place)| (*key, &self.bytes[place.clone()]))
    }

    pub fn row(&self) -> Vec<u8> {
        let mut row = Vec::new();
        self.pairs().for_each(|pair| wire::put(&mut row, &pair));
        row
    }

    pub fn of(&self, key: Key) -> impl Iterator<Item = &u8> {
        self.entries
            .iter()
            .filter(move |(of, _)| *of == key)
            .flat_map(|(_, place)| &self.bytes[place.clone()])
    }

    /// Each match's entries end to end, in order of key.
    pub fn by_match(&self) -> Vec<(Key, Vec<u8>)> {
        let mut logs = rustc_hash::FxHashMap::<Key, Vec<u8>>::default();
        self.pairs().for_each(|(key, entry)| logs.entry(key).or_default().extend(entry));
        let mut logs: Vec<_> = logs.into_iter().collect();
        logs.sort_unstable_by_key(|&(key, _)| key);
        logs
    }
}
