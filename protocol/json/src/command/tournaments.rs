//! Commands about tournaments.

use parlor_protocol::{
    Level, Request,
    club::{Format, Plan, TournamentCommand as Command},
};
use serde::Deserialize;

use super::common::{Entry, OnTerms, OnTournament, Parsed, read_both, request};
use crate::{fields::Fields, word::Word};

pub const COMMANDS: &[Entry] = &[
    ("tournaments", |_| request(Request::Tournaments)),
    ("tournament_open", open),
    ("tournament", |fields| on(fields, Command::Follow)),
    ("tournament_unfollow", |fields| {
        on(fields, Command::Unfollow)
    }),
    ("tournament_enter", enter),
    ("tournament_withdraw", |fields| {
        on(fields, Command::Withdraw)
    }),
    ("tournament_start", |fields| on(fields, Command::Start)),
    ("tournament_cancel", |fields| on(fields, Command::Cancel)),
];

fn on(fields: &Fields, command: Command) -> Parsed {
    let id = fields.read::<OnTournament>()?.id()?;
    request(Request::Tournament(id, command))
}

#[derive(Deserialize)]
struct Open {
    title: Option<String>,
    format: Word<Format>,
    rounds: Option<u8>,
    players: Option<u8>,
}

fn open(fields: &Fields) -> Parsed {
    let (open, on): (Open, OnTerms) = read_both(fields)?;
    request(Request::OpenTournament(Plan {
        title: open.title.map(Into::into),
        format: open.format.value(),
        terms: on.terms()?,
        rounds: open.rounds,
        players: open.players,
    }))
}

#[derive(Deserialize)]
struct Enter {
    level: Option<Word<Level>>,
}

fn enter(fields: &Fields) -> Parsed {
    let (Enter { level }, on): (_, OnTournament) = read_both(fields)?;
    let command = level.map(Word::value).map_or(Command::Enter, Command::Add);
    request(Request::Tournament(on.id()?, command))
}
