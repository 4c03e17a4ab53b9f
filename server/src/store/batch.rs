use std::ops::Range;

use super::{Db, Form, Key, StoreError};
use crate::matches::Entry;

pub type Rows = Box<dyn Fn(&Db) -> Result<(), StoreError> + Send>;

/// What must be stored together or not at all.
pub struct Write<'a> {
    /// For a match's log.
    pub entry: Option<(Key, &'a Entry)>,
    pub rows: Option<Rows>,
}

impl Write<'_> {
    pub fn rows(rows: impl Fn(&Db) -> Result<(), StoreError> + Send + 'static) -> Self {
        Self {
            entry: None,
            rows: Some(Box::new(rows)),
        }
    }
}

/// Writes that share a commit.
#[derive(Default)]
pub struct Batch {
    /// The entries, end to end.
    encoded: Vec<u8>,
    entries: Vec<(Key, Range<usize>)>,
    pub rows: Vec<Rows>,
}

impl Batch {
    pub fn len(&self) -> usize {
        self.entries.len() + self.rows.len()
    }

    pub fn push(&mut self, Write { entry, rows }: Write<'_>) {
        if let Some((key, entry)) = entry {
            let start = self.encoded.len();
            entry.put(&mut self.encoded);
            self.entries.push((key, start..self.encoded.len()));
        }
        if let Some(rows) = rows {
            self.rows.push(rows);
        }
    }

    pub fn entries(&self) -> impl ExactSizeIterator<Item = (Key, &[u8])> + Clone {
        self.entries
            .iter()
            .map(|(key, place)| (*key, &self.encoded[place.clone()]))
    }
}

impl From<Write<'_>> for Batch {
    fn from(write: Write<'_>) -> Self {
        let mut batch = Self::default();
        batch.push(write);
        batch
    }
}
