//! Commands whose answers are the same on every server.

use parlor_protocol::{Game, Variant};
use serde::Deserialize;

use super::common::{Command, OnVariant, Question, commands};
use crate::word::Word;

commands! {
    "ping" () => Command::Question(Question::Ping),
    "qr" (qr: Qr) => Command::Question(Question::Qr(qr.text)),
    "games" () => Command::Question(Question::Games),
    "cards" (of: Cards) => Command::Question(Question::Cards(Variant::parse(Game::Onitama, of.variant.as_deref())?)),
    "rules" (on: OnVariant) => Command::Question(Question::Rules(on.variant()?)),
    "lesson" (lesson: Lesson) => Command::Question(Question::Lesson(lesson.game.value())),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct Qr {
    text: String,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct Lesson {
    game: Word<Game>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct Cards {
    variant: Option<String>,
}
