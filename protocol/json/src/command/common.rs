//! What the commands of every subject share.

use std::str::FromStr;

use parlor_protocol::{
    Clock, Code, Game, Id, ParseError, Refusal, Request, Variant, club::Terms, text,
};
use serde::Deserialize;

use crate::{fields::Fields, word::Word};

/// A command's name, and the function that reads its other fields.
pub struct Entry {
    pub name: &'static str,
    pub read: fn(&Fields) -> Result<Command, Refusal>,
    /// The TypeScript types of the structs that it reads.
    #[cfg(test)]
    pub types: fn(&mut crate::typescript::Declarations) -> Vec<String>,
}

/// Makes a subject's table. Each row has a command's name, the structs that its fields are read into, and the
/// request or question that it stands for.
macro_rules! commands {
    ($($name:literal ($($given:ident: $fields:ty),*) => $command:expr,)+) => {
        pub const COMMANDS: &[$crate::command::common::Entry] = &[$($crate::command::common::Entry {
            name: $name,
            read: |_fields| {
                // The fields of every struct count as known, even if the first has a fault.
                $(let $given = _fields.read::<$fields>();)*
                $(let $given = $given?;)*
                Ok($command.into())
            },
            #[cfg(test)]
            types: |_declarations| vec![$(_declarations.inline::<$fields>()),*],
        }),+];
    };
}
pub(super) use commands;

#[derive(Debug, PartialEq)]
pub enum Command {
    Request(Request),
    Question(Question),
}

impl<T: Into<Request>> From<T> for Command {
    fn from(request: T) -> Self {
        Self::Request(request.into())
    }
}

/// A command that is answered without the server's state.
#[derive(Debug, Clone, PartialEq)]
pub enum Question {
    Ping,
    /// The QR code of this text.
    Qr(String),
    Games,
    Cards(Variant),
    Rules(Variant),
    Lesson(Variant),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct OnMatch {
    r#match: String,
}

impl OnMatch {
    pub fn id(&self) -> Result<Id, Refusal> {
        id(&self.r#match, "match", Code::NoSuchMatch)
    }
}

/// Text that could be no id names nothing.
pub fn id(word: &str, kind: &str, unknown: Code) -> Result<Id, Refusal> {
    let refusal = |_| unknown.because(format!("there is no {kind} {}", text::quote(word)));
    word.parse().map_err(refusal)
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct OnVariant {
    game: Word<Game>,
    variant: Option<String>,
}

impl OnVariant {
    pub fn variant(&self) -> Result<Variant, Refusal> {
        Ok(Variant::parse(self.game.0, self.variant.as_deref())?)
    }
}

/// A clock, or the word `none`.
pub struct ClockOrNone(Option<Clock>);

impl FromStr for ClockOrNone {
    type Err = ParseError;

    fn from_str(word: &str) -> Result<Self, ParseError> {
        let is_clock = text::normalise(word) != "none";
        is_clock.then(|| word.parse()).transpose().map(Self)
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct OnTerms {
    game: Word<Game>,
    variant: Option<String>,
    #[cfg_attr(test, ts(as = "Option<String>", optional = nullable))]
    clock: Option<Word<ClockOrNone>>,
    rated: Option<bool>,
    commentary: Option<bool>,
}

impl OnTerms {
    pub fn names_variant(&self) -> bool {
        self.variant.is_some()
    }

    pub fn terms(self) -> Result<Terms, Refusal> {
        self.terms_or(None)
    }

    /// The same, with this clock unless one is given.
    pub fn terms_or(self, usual: Option<Clock>) -> Result<Terms, Refusal> {
        Ok(Terms {
            variant: Variant::parse(self.game.value(), self.variant.as_deref())?,
            clock: self.clock.map_or(usual, |clock| clock.value().0),
            commentary: self.commentary.unwrap_or(false),
            rated: self.rated.unwrap_or(true),
        })
    }
}
