//! Commands that make or find a match.

use parlor_protocol::{
    LobbyRequest, Name, Page, Refusal, Request, Setup, Variant, Who, onitama::Cards, text,
};
use serde::Deserialize;

use super::common::{OnTerms, commands};
use crate::word::Word;

commands! {
    "create" (create: Create, on: OnTerms) => Request::create(create.setup(on)?),
    "challenge" (to: Challenge, create: Create, on: OnTerms) => {
        Request::create(Setup { opponent: Some(to.name.value()), ..create.setup(on)? })
    },
    "quick" (on: OnTerms) => LobbyRequest::Seek(Some(on.terms()?)),
    "quick_cancel" () => LobbyRequest::Seek(None),
    "list" (list: List) => list.request(),
    "tv" () => LobbyRequest::Tv,
    "turns" () => LobbyRequest::Turns,
    "results" () => LobbyRequest::Results,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct Create {
    seats: Option<Vec<Word<Who>>>,
    daily: Option<bool>,
    size: Option<u8>,
    cards: Option<Vec<String>>,
    pool: Option<Vec<String>>,
    position: Option<String>,
    seed: Option<u64>,
    repetition: Option<bool>,
    pace_ms: Option<u32>,
    private: Option<bool>,
}

impl Create {
    fn setup(self, on: OnTerms) -> Result<Setup, Refusal> {
        let daily = self.daily.unwrap_or(false);
        let implies_variant = daily && !on.names_variant();
        let mut terms = on.terms()?;
        if implies_variant && terms.variant == Variant::Merchant {
            terms.variant = Variant::Generated;
        }
        let seats = self
            .seats
            .map(|seats| seats.into_iter().map(Word::value).collect());
        let cards = |names: Option<Vec<String>>| {
            names
                .map(|names| names.iter().map(|name| name.parse()).collect())
                .transpose()
        };
        Ok(Setup {
            cards: Cards::either(cards(self.cards)?, cards(self.pool)?)?,
            size: self.size,
            position: self.position.as_deref().map(text::squeeze),
            seed: self.seed,
            repetition: self.repetition,
            seats,
            pace_ms: self.pace_ms,
            private: self.private.unwrap_or(false),
            daily,
            ..Setup::on(terms)
        })
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct Challenge {
    name: Word<Name>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct List {
    limit: Option<u32>,
    #[cfg_attr(test, ts(as = "Option<String>", optional = nullable))]
    after: Option<u64>,
    follow: Option<bool>,
}

impl List {
    fn request(self) -> LobbyRequest {
        let page = Page {
            limit: self.limit.unwrap_or(Page::default().limit),
            after: self.after,
        };
        let follow = self.follow.unwrap_or(false);
        LobbyRequest::List { page, follow }
    }
}
