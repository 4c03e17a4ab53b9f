use super::{Db, Key, StoreError, journal::Journal};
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
        Self { entry: None, rows: Some(Box::new(rows)) }
    }
}

/// Writes that share a commit.
#[derive(Default)]
pub struct Batch {
    pub entries: Journal,
    pub rows: Vec<Rows>,
}

impl Batch {
    pub fn len(&self) -> usize {
        self.entries.len() + self.rows.len()
    }

    pub fn push(&mut self, Write { entry, rows }: Write<'_>) {
        if let Some((key, entry)) = entry {
            self.entries.push(key, entry);
        }
        if let Some(rows) = rows {
            self.rows.push(rows);
        }
    }
}

impl From<Write<'_>> for Batch {
    fn from(write: Write<'_>) -> Self {
        let mut batch = Self::default();
        batch.push(write);
        batch
    }
}
