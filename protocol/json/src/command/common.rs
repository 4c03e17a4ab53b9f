//! What the families of commands share.

use parlor_protocol::{
    Clock, Code, Game, Id, Refusal, Variant, club::Terms, family::AnyRequest, text,
};
use serde::Deserialize;

use crate::{fields::Fields, word::Word};

/// A command's name, and the function that reads its other fields.
pub type Entry = (&'static str, fn(&Fields) -> Parsed);

pub type Parsed = Result<Command, Refusal>;

#[derive(Debug, PartialEq)]
pub enum Command {
    Request(AnyRequest),
    Question(Question),
}

/// A command that is answered without the server's state.
#[derive(Debug, Clone, PartialEq)]
pub enum Question {
    Ping,
    /// The QR code of this text.
    Qr(String),
    Games,
    Cards,
    Rules(Variant),
    Lesson(Game),
}

pub fn request(request: impl Into<AnyRequest>) -> Parsed {
    Ok(Command::Request(request.into()))
}

/// Reads two structs from one command. The fields of both count as known, even if the first has a fault.
pub fn read_both<A, B>(fields: &Fields) -> Result<(A, B), Refusal>
where
    A: for<'de> Deserialize<'de>,
    B: for<'de> Deserialize<'de>,
{
    let (first, second) = (fields.read(), fields.read());
    Ok((first?, second?))
}

#[derive(Deserialize)]
pub struct OnMatch {
    r#match: String,
}

impl OnMatch {
    pub fn id(&self) -> Result<Id, Refusal> {
        id(&self.r#match, "match", Code::NoSuchMatch)
    }
}

#[derive(Deserialize)]
pub struct OnTournament {
    tournament: String,
}

impl OnTournament {
    pub fn id(&self) -> Result<Id, Refusal> {
        id(&self.tournament, "tournament", Code::NotFound)
    }
}

/// Text that could be no id names nothing.
fn id(word: &str, kind: &str, unknown: Code) -> Result<Id, Refusal> {
    let refusal = |_| unknown.because(format!("there is no {kind} {}", text::quote(word)));
    word.parse().map_err(refusal)
}

#[derive(Deserialize)]
pub struct OnTerms {
    game: Word<Game>,
    variant: Option<String>,
    clock: Option<Word<Clock>>,
}

impl OnTerms {
    pub fn names_variant(&self) -> bool {
        self.variant.is_some()
    }

    pub fn terms(self) -> Result<Terms, Refusal> {
        Ok(Terms {
            variant: Variant::parse(self.game.value(), self.variant.as_deref())?,
            clock: self.clock.map(Word::value),
        })
    }
}
