//! Commands about tournaments.

use parlor_protocol::{
    Code, Level, Occupant, Refusal, Request, Seat,
    club::{Format, Plan, TournamentCommand as Command},
    family::tournaments::{self, Options, Order},
    onitama::Size,
    text,
};
use serde::Deserialize;

use super::common::{Entry, OnMatch, OnTerms, OnTournament, Parsed, read_both, request};
use crate::{
    fields::{Fields, missing},
    word::Word,
};

pub const COMMANDS: &[Entry] = &[
    ("tournaments", |_| request(Request::Tournaments)),
    ("tournament_open", open),
    ("tournament", |fields| on(fields, Command::Follow)),
    ("tournament_unfollow", |fields| {
        on(fields, Command::Unfollow)
    }),
    ("tournament_enter", enter),
    ("tournament_add", add),
    ("tournament_withdraw", |fields| {
        on(fields, Command::Withdraw)
    }),
    ("tournament_start", |fields| on(fields, Command::Start)),
    ("tournament_cancel", |fields| on(fields, Command::Cancel)),
    ("tournament_result", |fields| order(fields, result(fields))),
    ("tournament_remove", |fields| {
        order(fields, player(fields).map(Order::Remove))
    }),
    ("tournament_readmit", |fields| {
        order(fields, player(fields).map(Order::Readmit))
    }),
    ("tournament_pause", |fields| order(fields, Ok(Order::Pause))),
    ("tournament_resume", |fields| {
        order(fields, Ok(Order::Resume))
    }),
    ("tournament_title", |fields| order(fields, title(fields))),
    ("tournament_export", export),
    ("results", |_| request(tournaments::Request::Results)),
];

fn on(fields: &Fields, command: Command) -> Parsed {
    let id = fields.read::<OnTournament>()?.id()?;
    request(Request::Tournament(id, command))
}

fn order(fields: &Fields, order: Result<Order, Refusal>) -> Parsed {
    let id = fields.read::<OnTournament>()?.id()?;
    request(tournaments::Request::Arbitrate(id, order?))
}

#[derive(Deserialize)]
struct Open {
    title: Option<String>,
    format: Word<Format>,
    rounds: Option<u8>,
    players: Option<u16>,
    games: Option<u8>,
    size: Option<u8>,
}

fn open(fields: &Fields) -> Parsed {
    let (open, on): (Open, OnTerms) = read_both(fields)?;
    let plan = Plan {
        title: open.title.map(Into::into),
        format: open.format.value(),
        terms: on.terms()?,
        rounds: open.rounds,
        players: None,
    };
    let mut options = Options::default();
    options.games = open.games.unwrap_or(options.games);
    options.size = open.size.map(Size::try_from).transpose()?;
    options.players = open.players;
    request(tournaments::Request::open(plan, options))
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

fn add(fields: &Fields) -> Parsed {
    let (Enter { level }, on): (_, OnTournament) = read_both(fields)?;
    let level = level.ok_or_else(|| missing("level"))?.value();
    request(Request::Tournament(on.id()?, Command::Add(level)))
}

#[derive(Deserialize)]
struct Ruling {
    winner: Option<u8>,
}

fn result(fields: &Fields) -> Result<Order, Refusal> {
    let (Ruling { winner }, on): (_, OnMatch) = read_both(fields)?;
    let winner = match winner {
        Some(1) => Some(Seat::One),
        Some(2) => Some(Seat::Two),
        // A misspelt field must not pass for a draw.
        None if fields.has("winner") => None,
        None | Some(_) => {
            return Err(Code::BadRequest.because("\"winner\" must be 1, 2, or null for a draw"));
        }
    };
    let game = on.id()?;
    Ok(Order::Result { game, winner })
}

#[derive(Deserialize)]
struct Player {
    name: String,
}

fn player(fields: &Fields) -> Result<Occupant, Refusal> {
    let Player { name } = fields.read()?;
    match name.parse() {
        Ok(level) => Ok(Occupant::Computer(level)),
        Err(_) => Ok(Occupant::Person(name.parse()?)),
    }
}

#[derive(Deserialize)]
struct Title {
    title: Option<String>,
}

fn title(fields: &Fields) -> Result<Order, Refusal> {
    let Title { title } = fields.read()?;
    Ok(Order::Title(title.map(Into::into)))
}

#[derive(Deserialize)]
struct Export {
    format: String,
    round: Option<u32>,
}

fn export(fields: &Fields) -> Parsed {
    let (Export { format, round }, on): (_, OnTournament) = read_both(fields)?;
    match (text::normalise(&format).as_str(), round) {
        ("csv", None) => request(tournaments::Request::Crosstable(on.id()?)),
        ("csv", Some(_)) => Err(Code::BadRequest.because("\"round\" is for the format games")),
        ("games", _) => request(tournaments::Request::Games(on.id()?, round)),
        _ => Err(Code::BadRequest.because("\"format\" must be csv or games")),
    }
}
