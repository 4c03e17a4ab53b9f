//! The command that adds a device to a name.

use parlor_protocol::{Name, family::devices::Request};
use serde::Deserialize;

use super::common::{Entry, Parsed, request};
use crate::{fields::Fields, word::Word};

pub const COMMANDS: &[Entry] = &[("device_code", code)];

#[derive(Deserialize)]
struct Code {
    name: Option<Word<Name>>,
}

fn code(fields: &Fields) -> Parsed {
    let Code { name } = fields.read()?;
    request(Request::Code(name.map(Word::value)))
}
