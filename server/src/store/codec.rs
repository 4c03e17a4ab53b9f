//! The database's encoding of numbers, text and bytes. It never changes, whatever the wire does.

use bincode::{BorrowDecode, Encode, config};

use super::StoreError;

pub fn put(out: &mut Vec<u8>, value: impl Encode) {
    let written = bincode::encode_into_std_write(value, out, config::standard());
    debug_assert!(written.is_ok(), "a Vec takes any write");
}

/// Reads from the front of `bytes`, and moves past it. Take text and bytes borrowed, so that a damaged length
/// allocates nothing.
pub fn take<'a, T: BorrowDecode<'a, ()>>(bytes: &mut &'a [u8]) -> Result<T, StoreError> {
    let (value, used) = bincode::borrow_decode_from_slice(bytes, config::standard())
        .map_err(|error| StoreError::Damaged(format!("a value is unreadable ({error})")))?;
    *bytes = &bytes[used..];
    Ok(value)
}
