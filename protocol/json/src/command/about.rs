//! Commands whose answers are the same on every server.

use parlor_protocol::{Game, Variant};
use serde::Deserialize;

use super::common::{Command, OnVariant, Question, commands};

commands! {
    "ping" () => Command::Question(Question::Ping),
    "qr" (qr: Qr) => Command::Question(Question::Qr(qr.text)),
    "games" () => Command::Question(Question::Games),
    "cards" (of: Cards) => Command::Question(Question::Cards(Variant::parse(Game::Onitama, of.variant.as_deref())?)),
    "rules" (on: OnVariant) => Command::Question(Question::Rules(on.variant()?)),
    "lesson" (on: OnVariant) => Command::Question(Question::Lesson(on.variant()?)),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct Qr {
    text: String,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct Cards {
    variant: Option<String>,
}
