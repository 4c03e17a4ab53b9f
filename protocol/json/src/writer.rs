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

pub fn append(text: &mut Vec<u8>, value: &impl Serialize) {
    let written = value.serialize(&mut serde_json::Serializer::with_formatter(text, Splicing));
    debug_assert!(
        written.is_ok(),
        "every key is a string, and a Vec takes any write"
    );
}

/// A struct that has been written, to be [joined](join) with others.
pub struct Members(String);

impl Members {
    /// Room for most positions.
    const USUAL_LENGTH: usize = 1000;

    /// The struct has a field at least.
    pub fn of(fields: &impl Serialize) -> Self {
        let mut text = Vec::with_capacity(Self::USUAL_LENGTH);
        append(&mut text, fields);
        Self(String::from_utf8(text).unwrap_or_default())
    }

    fn without_braces(&self) -> &str {
        let inside = self.0.strip_prefix('{').and_then(|it| it.strip_suffix('}'));
        inside.unwrap_or_default()
    }
}

/// One object with the fields of all three.
pub fn join(parts: [&Members; 3]) -> String {
    let [first, second, third] = parts.map(Members::without_braces);
    ["{", first, ",", second, ",", third, "}"].concat()
}
