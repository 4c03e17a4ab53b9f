//! Commands about one match.

use parlor_protocol::{Command, Id, MAX_PLIES, OfferKind, Play, Request, Who};
use serde::Deserialize;

use super::common::{Entry, OnMatch, Parsed, read_both, request};
use crate::{fields::Fields, word::Word};

pub const COMMANDS: &[Entry] = &[
    ("move", play),
    ("join", |fields| change(fields, Command::Join)),
    ("resign", |fields| change(fields, Command::Resign)),
    ("abort", |fields| change(fields, Command::Abort)),
    ("claim", |fields| change(fields, Command::Claim)),
    ("undo", |fields| propose(fields, OfferKind::Undo)),
    ("reset", |fields| propose(fields, OfferKind::Reset)),
    ("draw", |fields| propose(fields, OfferKind::Draw)),
    ("rematch", |fields| propose(fields, OfferKind::Rematch)),
    ("decline", |fields| change(fields, Command::Decline)),
    ("seat", seat),
    ("watch", |fields| ask(fields, Request::Watch)),
    ("leave", |fields| ask(fields, Request::Leave)),
    ("export", |fields| ask(fields, Request::Export)),
    ("history", history),
    ("chat", chat),
    ("analyse", analyse),
];

fn ask(fields: &Fields, about: fn(Id) -> Request) -> Parsed {
    request(about(fields.read::<OnMatch>()?.id()?))
}

fn change(fields: &Fields, command: Command) -> Parsed {
    request(Request::Match(fields.read::<OnMatch>()?.id()?, command))
}

fn propose(fields: &Fields, kind: OfferKind) -> Parsed {
    change(fields, Command::Propose(kind))
}

#[derive(Deserialize)]
struct Move {
    r#move: String,
    rev: Option<u32>,
}

fn play(fields: &Fields) -> Parsed {
    let (Move { r#move, rev }, on): (_, OnMatch) = read_both(fields)?;
    let play = Play::text(&r#move);
    request(Request::Match(on.id()?, Command::Move { play, rev }))
}

#[derive(Deserialize)]
struct Seating {
    seat: u8,
    who: Word<Who>,
}

fn seat(fields: &Fields) -> Parsed {
    let (Seating { seat, who }, on): (_, OnMatch) = read_both(fields)?;
    let command = Command::Seat(seat.to_string().parse()?, who.value());
    request(Request::Match(on.id()?, command))
}

#[derive(Deserialize)]
struct History {
    from: Option<u32>,
    limit: Option<u32>,
}

fn history(fields: &Fields) -> Parsed {
    let (History { from, limit }, on): (_, OnMatch) = read_both(fields)?;
    request(Request::History {
        id: on.id()?,
        from: from.unwrap_or(1),
        limit: limit.unwrap_or(u32::MAX),
    })
}

#[derive(Deserialize)]
struct Chat {
    text: String,
}

fn chat(fields: &Fields) -> Parsed {
    let (Chat { text }, on): (_, OnMatch) = read_both(fields)?;
    request(Request::Chat(on.id()?, text.into()))
}

#[derive(Deserialize)]
struct Analyse {
    from: Option<u32>,
    to: Option<u32>,
}

fn analyse(fields: &Fields) -> Parsed {
    let (Analyse { from, to }, on): (_, OnMatch) = read_both(fields)?;
    request(Request::Analyse {
        id: on.id()?,
        from: from.unwrap_or(MAX_PLIES),
        to: to.unwrap_or(MAX_PLIES),
    })
}
