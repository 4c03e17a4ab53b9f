//! Commands whose answers are the same on every server.

use parlor_protocol::{Game, Variant};
use serde::Deserialize;

use super::common::{Command, Entry, Parsed, Question};
use crate::{fields::Fields, word::Word};

pub const COMMANDS: &[Entry] = &[
    ("ping", |_| Ok(Command::Question(Question::Ping))),
    ("qr", qr),
    ("games", |_| Ok(Command::Question(Question::Games))),
    ("rules", rules),
    ("lesson", lesson),
];

#[derive(Deserialize)]
struct Qr {
    text: String,
}

fn qr(fields: &Fields) -> Parsed {
    let Qr { text } = fields.read()?;
    Ok(Command::Question(Question::Qr(text)))
}

#[derive(Deserialize)]
struct Rules {
    game: Word<Game>,
    variant: Option<String>,
}

fn rules(fields: &Fields) -> Parsed {
    let Rules { game, variant } = fields.read()?;
    let variant = Variant::parse(game.value(), variant.as_deref())?;
    Ok(Command::Question(Question::Rules(variant)))
}

#[derive(Deserialize)]
struct Lesson {
    game: Word<Game>,
}

fn lesson(fields: &Fields) -> Parsed {
    let Lesson { game } = fields.read()?;
    Ok(Command::Question(Question::Lesson(game.value())))
}
