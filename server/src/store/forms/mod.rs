//! The stored forms: what a value is as bytes in the database.
//!
//! Each form is a type of the store's own, such as `HeaderV1`, encoded with bincode and converted here to and from
//! the type that the server works with. That type, and the wire's, can therefore change without touching a stored
//! row. A form holds the protocol's plain values (ids, names, seats, actions, and enums of words) as they are, and
//! the golden bytes in `tests.rs` pin those.
//!
//! A value of version 1 is bare. A later one starts with the byte [`MARK`] and then its version.
//!
//! # Adding a version
//!
//! A released form is never edited. To store something more in, say, a header:
//!
//! 1. Add `HeaderV2` beside `HeaderV1`, and write it in [`Form::put`] with `put_marked(out, 2, …)`.
//! 2. Add its arm to [`Form::take`]. The arm for version 1 stays, and fills in what old rows lack. No row is
//!    rewritten, and one log may hold entries of several versions.
//! 3. Add a step to the migrations, even an empty one, so that older programs refuse the database as newer.
//! 4. Add its golden bytes to `tests.rs`.
//!
//! A variant that is appended to an enum, such as a new kind of change or a new game, needs only steps 3 and 4.

mod credentials;
mod entry;
mod header;
mod parts;
mod played;
#[cfg(test)]
mod tests;
mod tournament;

pub use credentials::Credentials;
use parlor_protocol::wire;
use serde::Deserialize;

use super::StoreError;

/// bincode starts no length, number or variant with this byte, so no value of version 1 starts with it.
const MARK: u8 = 0xff;

/// A type that has a stored form.
pub trait Form: Sized {
    /// Appends the value in its newest form.
    fn put(&self, out: &mut Vec<u8>);

    /// Reads a value of any version from the front of `bytes`, and moves past it.
    fn take(bytes: &mut &[u8]) -> Result<Self, StoreError>;

    fn encode(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.put(&mut bytes);
        bytes
    }

    /// Reads a value that fills `bytes` exactly.
    fn decode(mut bytes: &[u8]) -> Result<Self, StoreError> {
        let value = Self::take(&mut bytes)?;
        if !bytes.is_empty() {
            return Err(StoreError::Damaged("a value has bytes left over".into()));
        }
        Ok(value)
    }
}

/// Appends a form of version 2 or later.
fn put_marked(out: &mut Vec<u8>, version: u8, form: &impl serde::Serialize) {
    out.extend([MARK, version]);
    wire::put(out, form);
}

/// The version of the value at the front of `bytes`. Moves past its mark, if it has one.
fn take_version(bytes: &mut &[u8]) -> u8 {
    if let [MARK, version, rest @ ..] = *bytes {
        *bytes = rest;
        *version
    } else {
        1
    }
}

/// Reads the form `F`, and converts it.
fn take_as<'a, F, T>(bytes: &mut &'a [u8]) -> Result<T, StoreError>
where
    F: Deserialize<'a> + Into<T>,
{
    Ok(wire::take::<F>(bytes)?.into())
}

/// A newer program's database is refused before any row is read, so an unknown version is damage.
fn unknown(what: &str, version: u8) -> StoreError {
    StoreError::Damaged(format!("{what} has the unknown version {version}"))
}
