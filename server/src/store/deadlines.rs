//! The turns that are running in games over days.
//!
//! A deadline is a reading of the server's uptime: the time for which it has been able to take a move, over all
//! its runs. So it moves back by any downtime with no row being touched, and the wall clock may jump as it likes.

use std::time::Duration;

use parlor_protocol::{Id, Name, Offer};

use super::{Db, Key, StoreError};

/// What a game over days must not forget when it leaves memory, and has not in its log.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StoredTurn {
    pub deadline: Duration,
    pub offer: Option<Offer>,
}

fn millis(time: Duration) -> u64 {
    time.as_millis() as u64
}

impl Db {
    /// As it was last saved.
    pub fn uptime(&self) -> Result<Duration, StoreError> {
        let row = self.row("SELECT ms FROM uptime", [])?;
        Ok(Duration::from_millis(row.map_or(0, |(ms,)| ms)))
    }

    pub fn save_uptime(&self, uptime: Duration) -> Result<(), StoreError> {
        self.run("UPDATE uptime SET ms = max(ms, ?)", [millis(uptime)])
            .map(drop)
    }

    /// Any offer lapses. `None` is for a game in which no person is to move.
    pub fn set_deadline(&self, key: Key, deadline: Option<Duration>) -> Result<(), StoreError> {
        match deadline {
            Some(deadline) => self.run(
                "INSERT OR REPLACE INTO turns (match, deadline) VALUES (?, ?)",
                (key, millis(deadline)),
            ),
            None => self.run("DELETE FROM turns WHERE match = ?", [key]),
        }
        .map(drop)
    }

    /// Does nothing unless the match has a deadline.
    pub fn set_offer(&self, key: Key, offer: Option<&Offer>) -> Result<(), StoreError> {
        let (kind, from) = offer.map(|it| (it.kind.as_str(), it.from.as_str())).unzip();
        let query = "UPDATE turns SET offer = ?, offer_person = ? WHERE match = ?";
        self.run(query, (kind, from, key)).map(drop)
    }

    pub(super) fn turn(&self, key: Key) -> Result<Option<StoredTurn>, StoreError> {
        let query = "SELECT deadline, offer, offer_person FROM turns WHERE match = ?";
        let row: Option<(u64, Option<String>, Option<String>)> = self.row(query, [key])?;
        let Some((deadline, kind, from)) = row else {
            return Ok(None);
        };
        let offer = match kind.zip(from) {
            Some((kind, from)) => Some(Offer {
                kind: kind.parse()?,
                from: from.try_into()?,
            }),
            None => None,
        };
        let deadline = Duration::from_millis(deadline);
        Ok(Some(StoredTurn { deadline, offer }))
    }

    pub fn has_deadline(&self, id: Id) -> Result<bool, StoreError> {
        let query = "SELECT 1 FROM matches JOIN turns ON match = key WHERE id = ?";
        Ok(self.row::<(u8,)>(query, [id.as_str()])?.is_some())
    }

    /// How many of this person's games have a deadline, whoever is to move.
    pub fn count_deadlines(&self, person: &Name) -> Result<usize, StoreError> {
        let query = "SELECT count(*) FROM playing JOIN turns USING (match) WHERE person = ?";
        Ok(self
            .row(query, [person.as_str()])?
            .map_or(0, |(count,)| count))
    }

    /// The games whose deadline has come by then, the earliest first.
    pub fn overdue(&self, uptime: Duration) -> Result<Vec<Id>, StoreError> {
        let query = "SELECT id FROM turns JOIN matches ON key = match WHERE deadline <= ? ORDER BY deadline";
        self.ids(query, [millis(uptime)])
    }

    pub fn first_deadline_after(&self, uptime: Duration) -> Result<Option<Duration>, StoreError> {
        let query = "SELECT deadline FROM turns WHERE deadline > ? ORDER BY deadline LIMIT 1";
        let row = self.row(query, [millis(uptime)])?;
        Ok(row.map(|(deadline,)| Duration::from_millis(deadline)))
    }
}
