//! Ids and daily maps, from a salt that only the server knows.

use std::cell::Cell;

use parlor_protocol::Id;

use super::time::today;
use crate::{matches::Daily, sha256, store::Key};

/// 14 digits of base 31 hold 69 bits.
const PRIVATE_LEN: usize = 14;
/// Shares no factor with 31, so multiplying by it permutes the numbers of any length.
const SCRAMBLE: u128 = 0x9e37_79b9_7f4a_7c15;
const _: () = assert!(!SCRAMBLE.is_multiple_of(31));

pub struct Ids {
    salt: [u8; 16],
    last_match: Cell<Key>,
    last_tournament: Cell<Key>,
}

impl Ids {
    pub fn new(salt: [u8; 16], last_match: Key, last_tournament: Key) -> Self {
        Self {
            salt,
            last_match: last_match.into(),
            last_tournament: last_tournament.into(),
        }
    }

    fn derive(&self, purpose: &[u8]) -> u64 {
        sha256(&[&self.salt, purpose].concat())
            .iter()
            .take(8)
            .fold(0, |word, &byte| word << 8 | u64::from(byte))
    }

    /// A public id is as short as the number of matches so far allows, and unique without a look at the
    /// database. A private one cannot be guessed.
    pub fn new_match(&self, private: bool) -> (Key, Id) {
        let key = self.last_match.replace(self.last_match.get() + 1) + 1;
        if private {
            (key, Id::from_number(rand::random(), PRIVATE_LEN))
        } else {
            (key, self.scrambled(key, 4))
        }
    }

    pub fn next_tournament(&self) -> (Key, Id) {
        let key = self.last_tournament.replace(self.last_tournament.get() + 1) + 1;
        (key, self.scrambled(key, 3))
    }

    fn scrambled(&self, key: Key, shortest: usize) -> Id {
        let len = shortest.max(key.max(1).ilog(31) as usize + 1);
        Id::from_number(
            u128::from(key) * SCRAMBLE + u128::from(self.derive(b"ids")),
            len,
        )
    }

    pub fn today(&self) -> Daily {
        let day = today();
        Daily {
            day,
            layout_seed: self.derive(&day.to_le_bytes()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn public_ids_stay_unique_as_they_grow_longer() {
        let ids = Ids::new([7; 16], 0, 0);
        let keys = 1..31 * 31 * 31 + 1000;
        let made: std::collections::HashSet<Id> =
            keys.clone().map(|key| ids.scrambled(key, 2)).collect();
        assert_eq!(made.len(), keys.count());
    }
}
