//! JSON text that is put together from pieces, so that what is the same from line to line is written only once.

use std::io;

use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

/// A value that is JSON already. Only [`append`] knows that: to serde it is bytes, which no event has otherwise.
///
/// `serde_json`'s own `RawValue` would parse each piece again, and its feature changes how commands are read.
pub struct Written<T = Vec<u8>>(pub T);

impl Written {
    pub fn new(value: &impl Serialize) -> Self {
        let mut text = Vec::new();
        append(&mut text, value);
        Self(text)
    }
}

impl<T: AsRef<[u8]>> Serialize for Written<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0.as_ref())
    }
}

/// Compact JSON, with what is [`Written`] left as it is.
struct Splicing;

impl Formatter for Splicing {
    fn write_byte_array<W>(&mut self, writer: &mut W, written: &[u8]) -> io::Result<()>
    where
        W: ?Sized + io::Write,
    {
        writer.write_all(written)
    }
}

/// An iterator's items as a list.
pub struct List<I>(pub I);

impl<I: Clone + Iterator<Item: Serialize>> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

pub fn append(text: &mut Vec<u8>, value: &impl Serialize) {
    let written = value.serialize(&mut serde_json::Serializer::with_formatter(text, Splicing));
    debug_assert!(
        written.is_ok(),
        "every key is a string, and a Vec takes any write"
    );
}

/// Adds fields to an object that has one already. Their names need no escapes.
macro_rules! append_fields {
    ($text:expr, { $($name:literal: $value:expr,)+ }) => {$(
        $text.extend_from_slice(concat!(",\"", $name, "\":").as_bytes());
        $crate::writer::append($text, &$value);
    )+};
}

pub(crate) use append_fields;
