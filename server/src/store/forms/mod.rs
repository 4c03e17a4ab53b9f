//! The stored forms: what a value is as bytes in the database.
//!
//! A form lists the order of a type's fields and the numbers of its variants here, in the store. The types
//! themselves, and the wire, can therefore change without touching a stored row, and a field or a variant that has
//! no place in a form does not compile. The golden bytes in `tests.rs` pin every form.
//!
//! A released form is never edited. A new variant takes a new number. A new field goes at the end of a `versioned!`
//! form, marked `since` the next version, and older rows read as its default. Either needs golden bytes, and a step
//! in the migrations, even an empty one, so that older programs refuse the database as newer.

use super::{Renaming, StoreError, codec};

/// A value of version 1 is bare. A later one starts with this byte, which starts no number, and then its version.
const MARK: u8 = 0xff;

/// A type that has a stored form.
pub trait Form: Sized {
    /// Appends the value in its newest form.
    fn put(&self, out: &mut Vec<u8>);

    /// Reads a value of any version from the front of `bytes`, and moves past it.
    fn take(bytes: &mut &[u8]) -> Result<Self, StoreError>;

    /// Puts one name in place of another in all that is stored of the value. A form that is written by hand needs this
    /// if it holds names.
    fn rename(&mut self, _renaming: &Renaming) {}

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

/// A struct is its fields, in this order. Those after a `;` are not stored, and are read as the value given.
macro_rules! fields {
    ($type:ty { $($field:ident),+ $(; $($unstored:ident: $value:expr),+)? }) => {
        impl Form for $type {
            fn put(&self, out: &mut Vec<u8>) {
                $(self.$field.put(out);)+
            }

            fn take(bytes: &mut &[u8]) -> Result<Self, StoreError> {
                Ok(Self { $($field: Form::take(bytes)?,)+ $($($unstored: $value),+)? })
            }

            fn rename(&mut self, renaming: &crate::store::Renaming) {
                $(self.$field.rename(renaming);)+
            }
        }
    };
}

/// The same, after the newest version's mark. A field that is `since` a version is missing from earlier ones.
macro_rules! versioned {
    ($type:ty, $newest:literal { $($field:ident $(since $since:literal)?),+ $(; $($unstored:ident: $value:expr),+)? }) => {
        impl Form for $type {
            fn put(&self, out: &mut Vec<u8>) {
                super::put_version(out, $newest);
                $(self.$field.put(out);)+
            }

            fn take(bytes: &mut &[u8]) -> Result<Self, StoreError> {
                let version = super::take_version(bytes, $newest)?;
                Ok(Self {
                    $($field: match version {
                        $(version if version < $since => Default::default(),)?
                        _ => Form::take(bytes)?,
                    },)+
                    $($($unstored: $value),+)?
                })
            }

            fn rename(&mut self, renaming: &crate::store::Renaming) {
                $(self.$field.rename(renaming);)+
            }
        }
    };
}

/// An enum is its variant's number, and then what the variant holds.
macro_rules! variants {
    ($type:ty { $($number:literal => $variant:ident $(($($field:ident),+))?),+ $(,)? }) => {
        impl Form for $type {
            fn put(&self, out: &mut Vec<u8>) {
                match self {
                    $(Self::$variant $(($($field),+))? => {
                        u32::put(&$number, out);
                        $($($field.put(out);)+)?
                    })+
                }
            }

            fn take(bytes: &mut &[u8]) -> Result<Self, StoreError> {
                match u32::take(bytes)? {
                    $($number => {
                        $($(let $field = Form::take(bytes)?;)+)?
                        Ok(Self::$variant $(($($field),+))?)
                    })+
                    number => Err(StoreError::Damaged(format!("no {} has the number {number}", stringify!($type)))),
                }
            }

            fn rename(&mut self, _renaming: &crate::store::Renaming) {
                match self {
                    $(Self::$variant $(($($field),+))? => { $($($field.rename(_renaming);)+)? })+
                }
            }
        }
    };
}

/// A value that is stored as a simpler one: how it becomes that, and how it comes back or is refused.
macro_rules! stored_as {
    ($type:ty => $plain:ty, |$value:pat_param| $to:expr, |$read:pat_param| $from:expr $(, $rename:item)?) => {
        impl Form for $type {
            fn put(&self, out: &mut Vec<u8>) {
                let $value = self;
                codec::put(out, $to);
            }

            fn take(bytes: &mut &[u8]) -> Result<Self, StoreError> {
                let $read: $plain = codec::take(bytes)?;
                Ok($from)
            }

            $($rename)?
        }
    };
}

mod credentials;
mod matches;
#[cfg(test)]
mod tests;
mod tournament;
mod values;

pub use credentials::Credentials;

fn put_version(out: &mut Vec<u8>, version: u8) {
    if version > 1 {
        out.extend([MARK, version]);
    }
}

/// A newer program's database is refused before any row is read, so an unknown version is damage.
fn take_version(bytes: &mut &[u8], newest: u8) -> Result<u8, StoreError> {
    let [MARK, version, rest @ ..] = *bytes else {
        return Ok(1);
    };
    if !(2..=newest).contains(version) {
        let why = format!("a value has the unknown version {version}");
        return Err(StoreError::Damaged(why));
    }
    *bytes = rest;
    Ok(*version)
}

stored_as!(bool => bool, |flag| flag, |flag| flag);
stored_as!(u8 => u8, |number| number, |number| number);
stored_as!(u16 => u16, |number| number, |number| number);
stored_as!(u32 => u32, |number| number, |number| number);
stored_as!(u64 => u64, |number| number, |number| number);
stored_as!(usize => usize, |number| number, |number| number);
stored_as!(String => &str, |text| text, |text| text.to_owned());

impl<T: Form> Form for Option<T> {
    fn put(&self, out: &mut Vec<u8>) {
        self.is_some().put(out);
        self.iter().for_each(|value| value.put(out));
    }

    fn take(bytes: &mut &[u8]) -> Result<Self, StoreError> {
        bool::take(bytes)?.then(|| T::take(bytes)).transpose()
    }

    fn rename(&mut self, renaming: &Renaming) {
        self.iter_mut().for_each(|value| value.rename(renaming));
    }
}

impl<T: Form> Form for Vec<T> {
    fn put(&self, out: &mut Vec<u8>) {
        self.len().put(out);
        self.iter().for_each(|value| value.put(out));
    }

    fn take(bytes: &mut &[u8]) -> Result<Self, StoreError> {
        take_list(bytes, T::take)
    }

    fn rename(&mut self, renaming: &Renaming) {
        self.iter_mut().for_each(|value| value.rename(renaming));
    }
}

fn take_list<T>(
    bytes: &mut &[u8],
    take: impl Fn(&mut &[u8]) -> Result<T, StoreError>,
) -> Result<Vec<T>, StoreError> {
    (0..usize::take(bytes)?).map(|_| take(bytes)).collect()
}

/// Its length is not stored.
impl<T: Form, const N: usize> Form for [T; N] {
    fn put(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|value| value.put(out));
    }

    fn take(bytes: &mut &[u8]) -> Result<Self, StoreError> {
        let values: Vec<T> = (0..N).map(|_| T::take(bytes)).collect::<Result<_, _>>()?;
        let short = |_| StoreError::Damaged("a list is too short".into());
        values.try_into().map_err(short)
    }

    fn rename(&mut self, renaming: &Renaming) {
        self.iter_mut().for_each(|value| value.rename(renaming));
    }
}
