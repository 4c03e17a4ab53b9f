//! A database on the caller's own thread, for when nothing waits for a disk.

use super::{Db, StoreError, Write};

/// How many writes' rows a temporary database lets gather.
const BATCH: usize = 32;

/// A temporary database promises nothing across a crash, so its rows can wait until there are several, or
/// until someone reads. Run together they cost a fraction, and a game's last move does not wait for them.
pub struct Inline {
    db: Db,
    waiting: Vec<Write>,
}

impl Inline {
    pub fn new(db: Db) -> Self {
        Self { db, waiting: Vec::new() }
    }

    /// The database with every write in it. Rows that fail stay waiting, and the next call tries them again.
    pub fn settled(&mut self) -> Result<&Db, StoreError> {
        self.db.commit(&self.waiting)?;
        self.waiting.clear();
        Ok(&self.db)
    }

    pub fn write(&mut self, mut write: Write) -> Result<(), StoreError> {
        if self.waiting.len() >= BATCH {
            self.settled()?;
        }
        let later = write.rows.take_if(|_| self.db.is_temporary());
        self.db.commit(&[write])?;
        self.waiting.extend(later.map(|rows| Write { entry: None, rows: Some(rows) }));
        self.db.tidy();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    };

    use super::*;
    use crate::store::Sanction;

    #[test]
    fn rows_that_failed_are_kept_and_hold_up_further_writes_until_they_succeed() {
        let (mut store, full) = (Inline::new(Db::temporary().unwrap()), Arc::new(AtomicBool::new(true)));
        let mute = |number: usize| {
            let full = full.clone();
            Write::rows(move |db| {
                db.set_sanction(Sanction::Mute, &number.to_string(), true)?;
                if number == 5 && full.load(Relaxed) {
                    Err(StoreError::Failed("full".into()))
                } else {
                    Ok(())
                }
            })
        };
        let accepted = (0..2 * BATCH).filter(|&number| store.write(mute(number)).is_ok()).count();
        assert_eq!(accepted, BATCH);
        assert!(store.settled().is_err());
        full.store(false, Relaxed);
        assert_eq!(store.settled().unwrap().sanctions().unwrap().len(), BATCH);
    }
}
