//! Reads what follows a command's name, and makes its order.

use parlor_protocol::{
    Moderation, ParseError, PeopleRequest, Request, TournamentCommand, TournamentRequest,
    club::Ranking, text,
};

use super::{
    arguments::{optional, split},
    orders::{GameOrder, LobbyOrder},
};
use crate::{embedded::Way, mode::Mode};

pub type Reader<T> = fn(&str) -> Result<T, ParseError>;

pub fn invite(rest: &str) -> Result<LobbyOrder, ParseError> {
    let (word, host) = split(rest);
    Ok(LobbyOrder::Invite(match word.as_str() {
        "" => None,
        "internet" => Some(Way::Router),
        "via" => Some(Way::tunnel(host, None)?),
        _ => return Err(ParseError::expected("internet or via HOST", rest)),
    }))
}

pub fn mode(rest: &str) -> Result<GameOrder, ParseError> {
    let wrong = || {
        ParseError::new(
            "type mode hvh, mode hvr or mode rvr, and if you like a level: random, easy, medium, hard, best",
        )
    };
    let (name, level) = split(rest);
    let mode = match name.as_str() {
        "hvh" | "human" | "1" => Mode::HvH,
        "hvr" | "hvc" | "2" => Mode::HvR,
        "rvr" | "cvc" | "computer" | "3" => Mode::RvR,
        _ => return Err(wrong()),
    };
    let level = optional(level, str::parse).map_err(|_| wrong())?;
    Ok(GameOrder::Mode(mode, level))
}

pub fn checked<'a>(what: &str, message: &'a str) -> Result<&'a str, ParseError> {
    text::check_length(what, message).map(|()| message)
}

pub fn say(message: &str) -> Result<GameOrder, ParseError> {
    Ok(GameOrder::Say(checked("a chat message", message)?.into()))
}

pub fn send(request: impl Into<Request>) -> Result<LobbyOrder, ParseError> {
    Ok(LobbyOrder::Send(request.into()))
}

pub fn top(rest: &str) -> Result<LobbyOrder, ParseError> {
    let (game, variant) = split(rest);
    let variant = (!variant.is_empty()).then_some(variant);
    send(PeopleRequest::Leaderboard(Ranking::parse(&game, variant)?))
}

pub fn tournament(rest: &str, command: TournamentCommand) -> Result<LobbyOrder, ParseError> {
    let (id, _) = split(rest);
    send(TournamentRequest::Command(id.parse()?, command))
}

pub fn arbitrate(rest: &str, read: Reader<TournamentCommand>) -> Result<LobbyOrder, ParseError> {
    let (id, rest) = split(rest);
    send(TournamentRequest::Command(id.parse()?, read(rest)?))
}

pub fn moderate(order: Moderation) -> Result<LobbyOrder, ParseError> {
    send(PeopleRequest::Moderate(order))
}

pub fn report(rest: &str) -> Result<LobbyOrder, ParseError> {
    let (id, text) = split(rest);
    send(PeopleRequest::Report(
        id.parse()?,
        checked("a report", text)?.into(),
    ))
}

/// A name with spaces needs a colon after it.
pub fn rename(rest: &str) -> Result<LobbyOrder, ParseError> {
    let names = rest
        .split_once(": ")
        .or_else(|| rest.split_once([':', ' ']));
    let (name, new) =
        names.ok_or_else(|| ParseError::expected("a name, and then the new one", rest))?;
    moderate(Moderation::Rename {
        name: name.parse()?,
        new: new.parse()?,
    })
}

pub fn games(rest: &str) -> Result<LobbyOrder, ParseError> {
    let (id, round) = split(rest);
    let number = |word: &str| {
        word.parse()
            .map_err(|_| ParseError::expected("a round's number", word))
    };
    send(TournamentRequest::Games(
        id.parse()?,
        optional(round, number)?,
    ))
}

pub fn enter(rest: &str) -> Result<LobbyOrder, ParseError> {
    let (_, level) = split(rest);
    let level = optional(level, str::parse)?;
    tournament(
        rest,
        level.map_or(TournamentCommand::Enter, TournamentCommand::Add),
    )
}
