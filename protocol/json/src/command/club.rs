//! Commands about people's records.

use parlor_protocol::{Name, Request, club::Ranking};
use serde::Deserialize;

use super::common::{Entry, Parsed, request};
use crate::{
    fields::{Fields, missing},
    word::Word,
};

pub const COMMANDS: &[Entry] = &[("leaderboard", leaderboard), ("profile", profile)];

#[derive(Deserialize)]
struct Leaderboard {
    #[serde(default)]
    daily: bool,
    game: Option<String>,
    variant: Option<String>,
}

fn leaderboard(fields: &Fields) -> Parsed {
    let board: Leaderboard = fields.read()?;
    if board.daily {
        return request(Request::Leaderboard(Ranking::Daily));
    }
    let game = board.game.ok_or_else(|| missing("game"))?;
    let ranking = Ranking::parse(&game, board.variant.as_deref())?;
    request(Request::Leaderboard(ranking))
}

#[derive(Deserialize)]
struct Profile {
    name: Option<Word<Name>>,
    after: Option<u64>,
}

fn profile(fields: &Fields) -> Parsed {
    let Profile { name, after } = fields.read()?;
    request(Request::Profile {
        name: name.map(Word::value),
        before: after,
    })
}
