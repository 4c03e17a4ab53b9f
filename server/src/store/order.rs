//! What keeps order: sanctions, moderators, the lock on new names, blocks and reports.

use parlor_protocol::{Id, Name, Report};
use serde::{Deserialize, Serialize};

use super::{Db, StoreError};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Sanction {
    Mute,
    Ban,
}

impl Sanction {
    fn as_str(self) -> &'static str {
        match self {
            Self::Mute => "mute",
            Self::Ban => "ban",
        }
    }
}

impl Db {
    pub fn sanctions(&self) -> Result<Vec<(Sanction, String)>, StoreError> {
        let subjects = |kind: Sanction| {
            self.rows(
                "SELECT subject FROM sanctions WHERE kind = ?",
                [kind.as_str()],
                |row| Ok((kind, row.get(0)?)),
            )
        };
        Ok([subjects(Sanction::Mute)?, subjects(Sanction::Ban)?].concat())
    }

    pub fn set_sanction(&self, kind: Sanction, subject: &str, on: bool) -> Result<(), StoreError> {
        let query = if on {
            "REPLACE INTO sanctions VALUES (?, ?, 1)"
        } else {
            "DELETE FROM sanctions WHERE kind = ? AND subject = ?"
        };
        self.run(query, [kind.as_str(), subject]).map(drop)
    }

    /// Sorted.
    pub fn moderators(&self) -> Result<Vec<Name>, StoreError> {
        self.names("SELECT person FROM moderators ORDER BY person", [])
    }

    pub fn set_moderator(&self, name: &Name, on: bool) -> Result<(), StoreError> {
        let query = if on {
            "INSERT OR IGNORE INTO moderators VALUES (?)"
        } else {
            "DELETE FROM moderators WHERE person = ?"
        };
        self.run(query, [name.as_str()]).map(drop)
    }

    /// Whether new names are refused.
    pub fn is_locked(&self) -> Result<bool, StoreError> {
        Ok(self.row("SELECT locked FROM server", [])? == Some((true,)))
    }

    pub fn set_locked(&self, on: bool) -> Result<(), StoreError> {
        self.run("UPDATE server SET locked = ?", [on]).map(drop)
    }

    /// Sorted.
    pub fn blocked_by(&self, person: &Name) -> Result<Vec<Name>, StoreError> {
        let query = "SELECT blocked_person FROM blocks WHERE person = ? ORDER BY blocked_person";
        self.names(query, [person.as_str()])
    }

    pub fn has_blocked(&self, person: &Name, other: &Name) -> Result<bool, StoreError> {
        Ok(self.blocked_by(person)?.contains(other))
    }

    pub fn set_blocked(&self, person: &Name, other: &Name, on: bool) -> Result<(), StoreError> {
        let query = if on {
            "INSERT OR IGNORE INTO blocks VALUES (?, ?)"
        } else {
            "DELETE FROM blocks WHERE person = ? AND blocked_person = ?"
        };
        self.run(query, [person.as_str(), other.as_str()]).map(drop)
    }

    /// In place of that person's last report of that match.
    pub fn add_report(&self, report: &Report) -> Result<(), StoreError> {
        let Report {
            id,
            from,
            text,
            time,
        } = report;
        let query =
            "INSERT OR REPLACE INTO reports (match, person, text, time) VALUES (?, ?, ?, ?)";
        self.run(query, (id.as_str(), from.as_str(), text.as_str(), time))
            .map(drop)
    }

    /// The newest first: of one match, or of all.
    pub fn reports(&self, of: Option<Id>, most: usize) -> Result<Vec<Report>, StoreError> {
        let query = "SELECT match, person, text, time FROM reports WHERE match = ifnull(?, match) ORDER BY number DESC LIMIT ?";
        self.rows(query, (of.as_ref().map(Id::as_str), most), |row| {
            let (id, from, text, time): (String, String, String, u64) = row.try_into()?;
            Ok(Report {
                id: id.parse()?,
                from: from.try_into()?,
                text: text.into(),
                time,
            })
        })
    }

    /// The matches that this person has reported, or with `None` that anyone has.
    pub fn reported_matches(&self, by: Option<&Name>) -> Result<Vec<Id>, StoreError> {
        let query = "SELECT DISTINCT match FROM reports WHERE person = ifnull(?, person)";
        self.ids(query, [by.map(Name::as_str)])
    }

    pub fn dismiss_reports(&self, id: Id) -> Result<(), StoreError> {
        self.run("DELETE FROM reports WHERE match = ?", [id.as_str()])
            .map(drop)
    }
}
