//! The server's own identity, its people, and those who are kept out or kept quiet.

use parlor_protocol::{Name, ServerId};
use serde::{Deserialize, Serialize};

use super::{Credentials, Db, Form, StoreError};

/// Further secrets for one name.
const MOST_DEVICES: u8 = 16;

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

/// A row of `people`.
struct Person {
    key: String,
    name: Name,
    secret_hash: Option<[u8; 32]>,
}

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

    /// They go straight on into the database's own file, since every client would notice their loss.
    pub fn set_credentials(&self, credentials: &Credentials) -> Result<(), StoreError> {
        let query = "UPDATE server SET credentials = ?";
        self.commit_alone(|| self.run(query, [credentials.encode()]).map(drop))?;
        self.checkpoint().map(drop)
    }

    /// Whose a name is. Of look-alikes from before schema 3, each still answers to its own spelling.
    pub fn claim_of(&self, name: &Name) -> Result<Option<Claim>, StoreError> {
        Ok(self
            .person(name)?
            .map(|person| (person.name, person.secret_hash)))
    }

    fn person(&self, name: &Name) -> Result<Option<Person>, StoreError> {
        let query = "SELECT key, name, secret_hash FROM people WHERE key = ?1 OR folded = ?2
            ORDER BY key = ?1 DESC, key = ?2 DESC, key LIMIT 1";
        let mut found = self.rows(query, [name.legacy_key(), name.key()], |row| {
            Ok(Person {
                key: row.get("key")?,
                name: row.get::<_, String>("name")?.try_into()?,
                secret_hash: row.get("secret_hash")?,
            })
        })?;
        Ok(found.pop())
    }

    /// Does nothing if the name, or one that counts as the same, has a secret already.
    pub fn claim(&self, name: &Name, hash: [u8; 32]) -> Result<(), StoreError> {
        match self.person(name)? {
            Some(person) => self.run(
                "UPDATE people SET secret_hash = ifnull(secret_hash, ?) WHERE key = ?",
                (hash, person.key),
            ),
            None => self.run(
                "INSERT INTO people VALUES (?, ?, ?, ?)",
                (name.legacy_key(), name.as_str(), hash, name.key()),
            ),
        }
        .map(drop)
    }

    /// Forgets all of a name's secrets.
    pub fn release(&self, name: &Name) -> Result<(), StoreError> {
        if let Some(person) = self.person(name)? {
            self.run(
                "UPDATE people SET secret_hash = NULL WHERE key = ?",
                [person.key],
            )?;
            self.run(
                "DELETE FROM devices WHERE person = ?",
                [person.name.as_str()],
            )?;
        }
        Ok(())
    }

    /// Gives a name, in its claimed spelling, a further secret. Its oldest further one may make way.
    pub fn add_device(&self, name: &Name, hash: [u8; 32]) -> Result<(), StoreError> {
        self.run(
            "INSERT OR REPLACE INTO devices (person, secret_hash) VALUES (?, ?)",
            (name.as_str(), hash),
        )?;
        self.run(
            "DELETE FROM devices WHERE number IN
                (SELECT number FROM devices WHERE person = ? ORDER BY number DESC LIMIT -1 OFFSET ?)",
            (name.as_str(), MOST_DEVICES),
        )
        .map(drop)
    }

    pub fn has_device(&self, name: &Name, hash: [u8; 32]) -> Result<bool, StoreError> {
        let query = "SELECT 1 FROM devices WHERE person = ? AND secret_hash = ?";
        Ok(self.row::<(u8,)>(query, (name.as_str(), hash))?.is_some())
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

#[cfg(test)]
mod tests {
    use super::*;

    fn name(text: &str) -> Name {
        text.parse().unwrap()
    }

    #[test]
    fn a_look_alike_is_the_name_that_was_claimed_first() {
        for pair in [["ada", "ada\u{1d173}"], ["ada\u{fff0}", "ADA"]] {
            let (db, [first, second]) = (Db::temporary().unwrap(), pair.map(name));
            db.claim(&first, [1; 32]).unwrap();
            db.claim(&second, [2; 32]).unwrap();
            assert_eq!(
                db.claim_of(&second).unwrap(),
                Some((first.clone(), Some([1; 32])))
            );
            db.release(&second).unwrap();
            db.claim(&second, [2; 32]).unwrap();
            assert_eq!(db.claim_of(&first).unwrap(), Some((first, Some([2; 32]))));
        }
    }

    #[test]
    fn a_name_keeps_its_latest_devices_until_it_is_released() {
        let (db, ada, bob) = (Db::temporary().unwrap(), name("ada"), name("bob"));
        db.claim(&ada, [99; 32]).unwrap();
        db.add_device(&bob, [0; 32]).unwrap();
        (0..20).for_each(|n| db.add_device(&ada, [n; 32]).unwrap());
        let devices = |name| -> Vec<u8> {
            (0..20)
                .filter(|&n| db.has_device(name, [n; 32]).unwrap())
                .collect()
        };
        assert_eq!(devices(&ada), Vec::from_iter(4..20));
        db.release(&ada).unwrap();
        assert_eq!([devices(&ada), devices(&bob)], [vec![], vec![0]]);
    }
}
