//! A command's fields, read into serde structs as forgivingly as people write them.
//!
//! Names are matched without regard to case, null is the same as absent, and a fault is told in words that name
//! the field. Whatever no struct has asked for is left over, to be named in the reply.

use std::{borrow::Cow, cell::Cell, collections::HashSet, fmt};

use parlor_protocol::{Code, Refusal, text};
use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeOwned, IntoDeserializer, MapAccess, Visitor, value::MapDeserializer},
    forward_to_deserialize_any,
};
use serde_json::Value;

pub struct Fields<'a>(Vec<Field<'a>>);

struct Field<'a> {
    written: Cow<'a, str>,
    name: Cow<'a, str>,
    value: Value,
    known: Cell<bool>,
}

impl<'a> Field<'a> {
    fn new(written: Cow<'a, str>, value: Value) -> Self {
        let is_normal = written.bytes().all(|byte| byte.is_ascii_lowercase());
        Self {
            name: if is_normal {
                written.clone()
            } else {
                text::normalise(&written).into()
            },
            written,
            value,
            known: Cell::new(false),
        }
    }
}

/// Reads an object's fields in their order, and borrows the names that it can.
struct InOrder;

impl<'de> Visitor<'de> for InOrder {
    type Value = Fields<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Fields<'de>, A::Error> {
        #[derive(Deserialize)]
        struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

        let mut fields = Vec::new();
        while let Some((Key(written), value)) = object.next_entry()? {
            fields.push(Field::new(written, value));
        }
        Ok(Fields(fields))
    }
}

impl<'a> Fields<'a> {
    pub fn parse(line: &'a str) -> Result<Self, Refusal> {
        let mut reader = serde_json::Deserializer::from_str(line);
        if let (Ok(fields), Ok(())) = (reader.deserialize_map(InOrder), reader.end()) {
            return Ok(fields);
        }
        Err(match serde_json::from_str::<Value>(line) {
            Ok(_) => Code::BadRequest.because("a command is a JSON object"),
            Err(error) => Code::BadRequest.because(format!("the line is not JSON: {error}")),
        })
    }

    /// The command's name, in lower case.
    pub fn command(&self) -> Result<String, Refusal> {
        #[derive(Deserialize)]
        struct Named {
            cmd: String,
        }
        self.read().map(|Named { cmd }| text::normalise(&cmd))
    }

    /// The last value under this name, which counts as known from now on.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.given(name).filter(|value| !value.is_null())
    }

    /// The same, even if it is null.
    fn given(&self, name: &str) -> Option<&Value> {
        let mut value = None;
        for field in self.0.iter().filter(|field| field.name == name) {
            field.known.set(true);
            value = Some(&field.value);
        }
        value
    }

    /// All of the struct's fields count as known from now on, even if one of them is wrong.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Refusal> {
        T::deserialize(self).map_err(|Fault(message)| Code::BadRequest.because(message))
    }

    /// The names that nothing has asked for, as they were written.
    pub fn ignored(&self) -> Vec<String> {
        let unknown = self.0.iter().filter(|field| !field.known.get());
        let (names, mut seen) = (unknown.map(|field| &field.written), HashSet::new());
        names
            .filter(|&name| seen.insert(name))
            .map(|name| text::clean(name))
            .collect()
    }
}

#[derive(Debug)]
pub struct Fault(String);

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Fault {}

impl de::Error for Fault {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self(message.to_string())
    }

    fn missing_field(name: &'static str) -> Self {
        Self(missing(name).to_string())
    }
}

pub fn missing(name: &str) -> Refusal {
    Code::BadRequest.because(format!("this command needs \"{name}\""))
}

impl<'de> Deserializer<'de> for &'de Fields<'_> {
    type Error = Fault;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let given = |&name| {
            let value = self.given(name)?;
            Some((name, Given { name, value }))
        };
        let given: Vec<_> = names.iter().filter_map(given).collect();
        visitor.visit_map(MapDeserializer::new(given.into_iter()))
    }

    /// `#[serde(flatten)]` ends up here, since it hides a struct's names. Read two structs instead.
    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Fault> {
        Err(Fault("a command is read into a plain struct".into()))
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

/// One field's value.
struct Given<'de> {
    name: &'static str,
    value: &'de Value,
}

impl Given<'_> {
    fn must_be(&self, kind: &str) -> Fault {
        if self.value.is_null() {
            return de::Error::missing_field(self.name);
        }
        Fault(format!("\"{}\" must be {kind}", self.name))
    }

    /// Cursors are printed as strings, so digits in a string are read too.
    fn number<T: TryFrom<u64>>(&self) -> Result<T, Fault> {
        let digits = || self.value.as_str()?.trim().parse().ok();
        let number = self.value.as_u64().or_else(digits);
        number
            .and_then(|number| number.try_into().ok())
            .ok_or_else(|| self.must_be("a whole number within its range"))
    }
}

impl<'de> IntoDeserializer<'de, Fault> for Given<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Given<'de> {
    type Error = Fault;

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.value {
            Value::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let flag = self.value.as_bool();
        visitor.visit_bool(flag.ok_or_else(|| self.must_be("true or false"))?)
    }

    fn deserialize_u8<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_u8(self.number()?)
    }

    fn deserialize_u16<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_u16(self.number()?)
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_u32(self.number()?)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_u64(self.number()?)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let items = self.value.as_array();
        let strings: Option<Vec<&str>> =
            items.and_then(|items| items.iter().map(Value::as_str).collect());
        let strings = strings.ok_or_else(|| self.must_be("a list of strings"))?;
        strings.into_deserializer().deserialize_any(visitor)
    }

    /// Whatever is no flag, number or list is a string.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let string = self.value.as_str();
        visitor.visit_borrowed_str(string.ok_or_else(|| self.must_be("a string"))?)
    }

    forward_to_deserialize_any! {
        i8 i16 i32 i64 f32 f64 char str string bytes byte_buf unit unit_struct newtype_struct tuple
        tuple_struct map struct enum identifier ignored_any
    }
}
