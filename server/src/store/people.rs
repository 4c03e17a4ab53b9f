//! The server's own identity, its people, and those who are kept out or kept quiet.

use parlor_protocol::{Name, ServerId};
use serde::{Deserialize, Serialize};

use super::{Credentials, Db, Form, StoreError};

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

/// A name in the spelling that was claimed first, with its secret's hash unless it has been released.
pub type Claim = (Name, Option<[u8; 32]>);

impl Db {
    /// The server's public id, and the salt that only it knows.
    pub fn identity(&self) -> Result<(ServerId, [u8; 16]), StoreError> {
        let row = self.row("SELECT id, salt FROM server", [])?;
        row.map(|(id, salt)| (ServerId(id), salt))
            .ok_or_else(|| StoreError::Damaged("the server's row is gone".into()))
    }

    pub fn credentials(&self) -> Result<Option<Credentials>, StoreError> {
        let query = "SELECT credentials FROM server WHERE credentials NOT NULL";
        let row: Option<(Vec<u8>,)> = self.row(query, [])?;
        row.map(|(bytes,)| Credentials::decode(&bytes)).transpose()
    }

    pub fn set_credentials(&self, credentials: &Credentials) -> Result<(), StoreError> {
        self.run("UPDATE server SET credentials = ?", [credentials.encode()])
            .map(drop)
    }

    pub fn claim_of(&self, name: &Name) -> Result<Option<Claim>, StoreError> {
        let row: Option<(String, _)> = self.row(
            "SELECT name, secret_hash FROM people WHERE key = ?",
            [name.key()],
        )?;
        row.map(|(name, hash)| Ok((name.try_into()?, hash)))
            .transpose()
    }

    /// Does nothing if the name has a secret already.
    pub fn claim(&self, name: &Name, hash: [u8; 32]) -> Result<(), StoreError> {
        let query = "INSERT INTO people VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET secret_hash = ifnull(secret_hash, ?3)";
        self.run(query, (name.key(), name.as_str(), hash)).map(drop)
    }

    pub fn release(&self, name: &Name) -> Result<(), StoreError> {
        self.run(
            "UPDATE people SET secret_hash = NULL WHERE key = ?",
            [name.key()],
        )
        .map(drop)
    }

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
            "INSERT OR IGNORE INTO sanctions VALUES (?, ?)"
        } else {
            "DELETE FROM sanctions WHERE kind = ? AND subject = ?"
        };
        self.run(query, [kind.as_str(), subject]).map(drop)
    }
}
