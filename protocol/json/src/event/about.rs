//! What can be played, and how.

use parlor_protocol::{self as protocol, Level};
use serde::Serialize;

use crate::{rules, word::GameAndVariant};

#[derive(Serialize)]
pub struct Games {
    games: Vec<Game>,
    levels: Vec<&'static str>,
}

#[derive(Serialize)]
struct Game {
    game: &'static str,
    title: &'static str,
    seats: usize,
    variants: Vec<Variant>,
}

#[derive(Serialize)]
struct Variant {
    variant: &'static str,
    title: &'static str,
}

impl Games {
    pub fn all() -> Self {
        let variant = |variant: &protocol::Variant| Variant {
            variant: variant.as_str(),
            title: variant.title(),
        };
        let game = |game: protocol::Game| Game {
            game: game.as_str(),
            title: game.title(),
            seats: game.seats(),
            variants: game.variants().iter().map(variant).collect(),
        };
        Self {
            games: protocol::Game::ALL.map(game).into(),
            levels: Level::ALL.map(Level::as_str).into(),
        }
    }
}

#[derive(Serialize)]
pub struct Rules {
    #[serde(flatten)]
    variant: GameAndVariant,
    title: &'static str,
    story: Option<&'static str>,
    paragraphs: &'static [&'static str],
}

impl From<protocol::Variant> for Rules {
    fn from(variant: protocol::Variant) -> Self {
        let story = match variant.game() {
            protocol::Game::Morris | protocol::Game::Onitama => None,
            protocol::Game::Tribe => Some(rules::STORY),
        };
        Self {
            variant: variant.into(),
            title: variant.title(),
            story,
            paragraphs: rules::paragraphs(variant),
        }
    }
}
