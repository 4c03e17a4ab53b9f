//! Commands that make or find a match.

use parlor_protocol::{Name, Page, Refusal, Request, Setup, Variant, Who, text};
use serde::Deserialize;

use super::common::{Entry, OnTerms, Parsed, read_both, request};
use crate::{fields::Fields, word::Word};

pub const COMMANDS: &[Entry] = &[
    ("create", create),
    ("challenge", challenge),
    ("quick", quick),
    ("quick_cancel", |_| request(Request::Seek(None))),
    ("list", list),
    ("tv", |_| request(Request::Tv)),
];

#[derive(Deserialize)]
struct Create {
    seats: Option<Vec<Word<Who>>>,
    #[serde(default)]
    daily: bool,
    size: Option<u8>,
    position: Option<String>,
    seed: Option<u64>,
    repetition: Option<bool>,
    pace_ms: Option<u32>,
    #[serde(default)]
    private: bool,
}

fn setup(fields: &Fields) -> Result<Setup, Refusal> {
    let (create, on): (Create, OnTerms) = read_both(fields)?;
    let implies_variant = create.daily && !on.names_variant();
    let mut terms = on.terms()?;
    if implies_variant && terms.variant == Variant::Merchant {
        terms.variant = Variant::Generated;
    }
    let seats = create
        .seats
        .map(|seats| seats.into_iter().map(Word::value).collect());
    Ok(Setup {
        size: create.size,
        position: create.position.as_deref().map(text::squeeze),
        seed: create.seed,
        repetition: create.repetition,
        seats,
        pace_ms: create.pace_ms,
        private: create.private,
        clock: terms.clock,
        daily: create.daily,
        ..Setup::new(terms.variant)
    })
}

fn create(fields: &Fields) -> Parsed {
    request(Request::Create(setup(fields)?.into()))
}

#[derive(Deserialize)]
struct Challenge {
    name: Word<Name>,
}

fn challenge(fields: &Fields) -> Parsed {
    let (challenge, setup) = (fields.read::<Challenge>(), setup(fields));
    let opponent = Some(challenge?.name.value());
    request(Request::Create(Setup { opponent, ..setup? }.into()))
}

fn quick(fields: &Fields) -> Parsed {
    request(Request::Seek(Some(fields.read::<OnTerms>()?.terms()?)))
}

#[derive(Deserialize)]
struct List {
    limit: Option<u32>,
    after: Option<u64>,
    #[serde(default)]
    follow: bool,
}

fn list(fields: &Fields) -> Parsed {
    let List {
        limit,
        after,
        follow,
    } = fields.read()?;
    let limit = limit.unwrap_or(Page::default().limit);
    let page = Page { limit, after };
    request(Request::List { page, follow })
}
