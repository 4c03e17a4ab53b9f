//! The server's own identity, its people, and their devices.

use parlor_protocol::{Name, ServerId};

use super::{Credentials, Db, Form, StoreError};

/// Devices for one name, beside its first.
const MOST_DEVICES: u8 = 16;
/// How many of one secret's latest names are looked at.
const MOST_NAMES: u8 = 64;
/// How many of a name's devices that were shut out are remembered.
const MOST_SHUT_OUT: u8 = 64;

/// What a secret is worth for a name that has been claimed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Proof {
    /// It is one of the name's devices.
    Device {
        was_seen_lately: bool,
    },
    /// It was one.
    ShutOut,
    /// It may claim the name, which has been released.
    MayClaim,
    Nothing,
}

/// The times are in seconds since 1970.
pub struct StoredDevice {
    pub secret_hash: [u8; 32],
    pub added: Option<u64>,
    pub seen: Option<u64>,
}

/// Who a device is, by all the secrets that it has shown.
pub struct Recognised {
    /// The name that it has asked for, or the one that this has become.
    pub name: Name,
    pub is_renamed: bool,
    /// That of the secret to log in with.
    pub hash: [u8; 32],
    /// The other names that it can use, and the placeholders of those that it had until they were erased. One whose
    /// sanction does not follow devices is left out.
    pub other_names: Vec<Name>,
    /// Nobody has the name, and the device has had one that was erased.
    pub is_erased: bool,
}

/// A row of `people`.
struct Person {
    name: Name,
    is_released: bool,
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

    /// A name in the spelling that was claimed first. Of look-alikes from before schema 3, each still answers to its own.
    pub fn claim_of(&self, name: &Name) -> Result<Option<Name>, StoreError> {
        Ok(self.person(name)?.map(|person| person.name))
    }

    fn person(&self, name: &Name) -> Result<Option<Person>, StoreError> {
        let query = "SELECT name, released FROM people WHERE key = ?1 OR folded = ?2
            ORDER BY key = ?1 DESC, key = ?2 DESC, key LIMIT 1";
        let row: Option<(String, bool)> = self.row(query, [name.legacy_key(), name.key()])?;
        let Some((name, is_released)) = row else {
            return Ok(None);
        };
        let name = name.try_into()?;
        Ok(Some(Person { name, is_released }))
    }

    /// The claimed spelling, and what the secret with this hash is worth. `None` for a new name.
    pub fn proof(&self, name: &Name, hash: [u8; 32]) -> Result<Option<(Name, Proof)>, StoreError> {
        let Some(Person { name, is_released }) = self.person(name)? else {
            return Ok(None);
        };
        let query = "SELECT shut_out, ifnull(seen > unixepoch() - 3600, 0) FROM devices
            WHERE person = ? AND secret_hash = ?";
        let proof = match self.row(query, (name.as_str(), hash))? {
            Some((true, _)) => Proof::ShutOut,
            Some((false, was_seen_lately)) => Proof::Device { was_seen_lately },
            None if is_released => Proof::MayClaim,
            None => Proof::Nothing,
        };
        Ok(Some((name, proof)))
    }

    /// `own` is the hash of the device's secret for this name, and `others` are those of its other secrets.
    pub fn recognise(
        &self,
        wanted: Name,
        own: [u8; 32],
        others: &[[u8; 32]],
    ) -> Result<Recognised, StoreError> {
        let hashes = || [own].into_iter().chain(others.iter().copied());
        let claimed = self.claim_of(&wanted)?;
        let mut found = None;
        let as_named =
            "SELECT person FROM devices WHERE person = ? AND secret_hash = ? AND shut_out = ?";
        let as_renamed = "SELECT person FROM former_names JOIN devices USING (person)
            WHERE folded = ? AND secret_hash = ? AND shut_out = ?";
        let key = wanted.key();
        let ways = [
            (as_named, claimed.as_ref().map(Name::as_str)),
            (as_renamed, Some(&key)),
        ];
        // A device that was shut out and added again has a secret of each kind.
        for ((query, subject), is_shut_out) in
            ways.into_iter().flat_map(|way| [(way, false), (way, true)])
        {
            for hash in hashes() {
                if found.is_none() {
                    found = self
                        .names(query, (subject, hash, is_shut_out))?
                        .pop()
                        .zip(Some(hash));
                }
            }
        }
        let is_renamed = found
            .as_ref()
            .is_some_and(|(name, _)| Some(name) != claimed.as_ref());
        let is_unknown = found.is_none() && claimed.is_none();
        let (name, hash) = found.unwrap_or((claimed.unwrap_or(wanted), own));

        let mut other_names = Vec::new();
        let query = "SELECT person FROM devices WHERE secret_hash = ? AND NOT shut_out AND person != ? ORDER BY number DESC LIMIT ?";
        for hash in hashes() {
            other_names.extend(self.names(query, (hash, name.as_str(), MOST_NAMES))?);
        }
        if !other_names.is_empty() {
            let query = "SELECT name FROM sanctions JOIN people ON key = subject GROUP BY key HAVING NOT max(follows_devices)";
            let sanctioned_alone = self.names(query, [])?;
            other_names.retain(|other| !sanctioned_alone.contains(other));
        }
        other_names.sort();
        other_names.dedup();
        let is_erased = is_unknown && other_names.iter().any(Name::is_placeholder);
        Ok(Recognised {
            name,
            is_renamed,
            hash,
            other_names,
            is_erased,
        })
    }

    /// Every name that has been claimed, in alphabetical order.
    pub fn claimed_names(&self) -> Result<Vec<Name>, StoreError> {
        self.names("SELECT name FROM people ORDER BY key", [])
    }

    pub(super) fn names(
        &self,
        query: &str,
        values: impl rusqlite::Params,
    ) -> Result<Vec<Name>, StoreError> {
        self.rows(query, values, |row| {
            Ok(row.get::<_, String>(0)?.try_into()?)
        })
    }

    /// Makes a name that has no device yet, unless it has been claimed.
    pub fn add_name(&self, name: &Name) -> Result<(), StoreError> {
        if self.person(name)?.is_none() {
            let query = "INSERT INTO people (key, name, folded) VALUES (?, ?, ?)";
            self.run(query, (name.legacy_key(), name.as_str(), name.key()))?;
        }
        Ok(())
    }

    pub fn is_released(&self, name: &Name) -> Result<bool, StoreError> {
        Ok(self.person(name)?.is_some_and(|person| person.is_released))
    }

    /// Does nothing unless the name, with all that count as the same, is new, or this secret may claim it.
    pub fn claim(&self, name: &Name, hash: [u8; 32]) -> Result<(), StoreError> {
        match self.proof(name, hash)? {
            None => {
                self.add_name(name)?;
                self.add_device(name, hash)
            }
            Some((name, Proof::MayClaim)) => self.add_device(&name, hash),
            Some((_, Proof::Device { .. } | Proof::ShutOut | Proof::Nothing)) => Ok(()),
        }
    }

    /// Lets a secret use a name. The oldest device but one may make way. Here and below, a name is in its claimed spelling.
    pub fn add_device(&self, name: &Name, hash: [u8; 32]) -> Result<(), StoreError> {
        self.set_released(name, false)?;
        self.run(
            "INSERT INTO devices (person, secret_hash, added, seen) VALUES (?, ?, unixepoch(), unixepoch())
                ON CONFLICT DO UPDATE SET shut_out = 0, seen = unixepoch()",
            (name.as_str(), hash),
        )?;
        let devices = self.devices(name)?;
        let others = devices.iter().skip(1).filter(|it| it.secret_hash != hash);
        for device in others.rev().skip(usize::from(MOST_DEVICES) - 1) {
            self.shut_out(name, Some(device.secret_hash))?;
        }
        Ok(())
    }

    pub fn note_login(&self, name: &Name, hash: [u8; 32]) -> Result<(), StoreError> {
        let query = "UPDATE devices SET seen = unixepoch() WHERE person = ? AND secret_hash = ?";
        self.run(query, (name.as_str(), hash)).map(drop)
    }

    /// Oldest first.
    pub fn devices(&self, name: &Name) -> Result<Vec<StoredDevice>, StoreError> {
        let query = "SELECT secret_hash, added, seen FROM devices WHERE person = ? AND NOT shut_out ORDER BY number";
        self.rows(query, [name.as_str()], |row| {
            Ok(StoredDevice {
                secret_hash: row.get(0)?,
                added: row.get(1)?,
                seen: row.get(2)?,
            })
        })
    }

    /// One of a name's devices, or with `None` all of them.
    pub fn shut_out(&self, name: &Name, hash: Option<[u8; 32]>) -> Result<(), StoreError> {
        self.run(
            "UPDATE devices SET shut_out = 1, seen = unixepoch()
                WHERE person = ? AND secret_hash = ifnull(?, secret_hash) AND NOT shut_out",
            (name.as_str(), hash),
        )?;
        self.run(
            "DELETE FROM devices WHERE number IN (SELECT number FROM devices WHERE person = ? AND shut_out
                ORDER BY seen DESC, number DESC LIMIT -1 OFFSET ?)",
            (name.as_str(), MOST_SHUT_OUT),
        )
        .map(drop)
    }

    /// A released name goes to the next new secret that asks for it.
    pub fn set_released(&self, name: &Name, is_released: bool) -> Result<(), StoreError> {
        let query = "UPDATE people SET released = ? WHERE key = ?";
        self.run(query, (is_released, name.legacy_key())).map(drop)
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
            let proof = |secret| db.proof(&second, [secret; 32]).unwrap().unwrap();
            assert_eq!(proof(2), (first.clone(), Proof::Nothing));
            db.shut_out(&first, None).unwrap();
            db.set_released(&first, true).unwrap();
            db.claim(&second, [1; 32]).unwrap();
            assert_eq!([proof(1).1, proof(2).1], [Proof::ShutOut, Proof::MayClaim]);
            db.claim(&second, [2; 32]).unwrap();
            let was_seen_lately = true;
            assert_eq!(proof(2), (first, Proof::Device { was_seen_lately }));
            assert_eq!(proof(3).1, Proof::Nothing);
        }
    }

    #[test]
    fn a_name_keeps_its_first_device_and_its_latest() {
        let (db, ada, bob) = (Db::temporary().unwrap(), name("ada"), name("bob"));
        db.claim(&ada, [99; 32]).unwrap();
        db.claim(&bob, [0; 32]).unwrap();
        (0..20).for_each(|n| db.add_device(&ada, [n; 32]).unwrap());
        let devices = |name| -> Vec<u8> {
            let all = db.devices(name).unwrap();
            all.iter().map(|device| device.secret_hash[0]).collect()
        };
        assert_eq!(devices(&ada), Vec::from_iter([99].into_iter().chain(4..20)));
        db.shut_out(&ada, None).unwrap();
        assert_eq!([devices(&ada), devices(&bob)], [vec![], vec![0]]);
    }
}
