//! Commands about one match.

use parlor_protocol::{Command, MAX_PLIES, MatchRequest, OfferKind, Play, Request, Who};
use serde::Deserialize;

use super::common::{OnMatch, commands};
use crate::word::Word;

commands! {
    "move" (it: Move, on: OnMatch) => {
        Request::command(on.id()?, Command::Move { play: Play::text(&it.r#move), rev: it.rev })
    },
    "join" (on: OnMatch) => Request::command(on.id()?, Command::Join),
    "resign" (on: OnMatch) => Request::command(on.id()?, Command::Resign),
    "abort" (on: OnMatch) => Request::command(on.id()?, Command::Abort),
    "claim" (on: OnMatch) => Request::command(on.id()?, Command::Claim),
    "undo" (on: OnMatch) => Request::command(on.id()?, Command::Propose(OfferKind::Undo)),
    "reset" (on: OnMatch) => Request::command(on.id()?, Command::Propose(OfferKind::Reset)),
    "draw" (on: OnMatch) => Request::command(on.id()?, Command::Propose(OfferKind::Draw)),
    "more_time" (on: OnMatch) => Request::command(on.id()?, Command::Propose(OfferKind::MoreTime)),
    "rematch" (on: OnMatch) => Request::command(on.id()?, Command::Propose(OfferKind::Rematch)),
    "decline" (on: OnMatch) => Request::command(on.id()?, Command::Decline),
    "seat" (it: Seating, on: OnMatch) => {
        let seat = it.seat.to_string().parse()?;
        Request::command(on.id()?, Command::Seat(seat, it.who.value()))
    },
    "watch" (on: OnMatch) => Request::watch(on.id()?),
    "leave" (on: OnMatch) => Request::Match(on.id()?, MatchRequest::Leave),
    "export" (on: OnMatch) => Request::Match(on.id()?, MatchRequest::Export),
    "chat" (chat: Chat, on: OnMatch) => Request::Match(on.id()?, MatchRequest::Chat(chat.text.into())),
    "history" (plies: History, on: OnMatch) => {
        let (from, limit) = (plies.from.unwrap_or(1), plies.limit.unwrap_or(u32::MAX));
        Request::Match(on.id()?, MatchRequest::History { from, limit })
    },
    "analyse" (plies: Analyse, on: OnMatch) => {
        let (from, to) = (plies.from.unwrap_or(MAX_PLIES), plies.to.unwrap_or(MAX_PLIES));
        Request::Match(on.id()?, MatchRequest::Analyse { from, to })
    },
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct Move {
    r#move: String,
    rev: Option<u32>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct Seating {
    seat: u8,
    who: Word<Who>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct Chat {
    text: String,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct History {
    from: Option<u32>,
    limit: Option<u32>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct Analyse {
    from: Option<u32>,
    to: Option<u32>,
}
