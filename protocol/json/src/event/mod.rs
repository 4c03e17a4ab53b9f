//! The events as they are written. A field's name and place here are its name and place in the line.

mod about;
mod can;
mod club;
mod lobby;
mod plies;
mod qr;
mod study;
mod tournaments;

pub use about::Games;
pub use can::{Can, Seats, Viewer};
use parlor_protocol::{
    Clock, Event as Core, Id, Name, Refusal, Text,
    family::{
        AnyEvent,
        details::LobbyDetails,
        devices,
        study::Event as Study,
        tournaments::{Details as TournamentDetails, Event as TournamentEvent, Seen},
    },
};
use serde::Serialize;

use crate::{
    TournamentFile,
    known::Known,
    record, view,
    word::{GameAndVariant, Word},
};

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event<'a> {
    Welcome {
        /// A guest has none.
        name: Option<&'a Name>,
        #[serde(skip_serializing_if = "Option::is_none")]
        links: Option<&'a [String]>,
    },
    Disconnected {
        message: &'a str,
    },
    Reconnected,
    Ok,
    Error {
        code: &'a str,
        message: &'a str,
    },
    Can {
        r#match: Id,
        #[serde(flatten)]
        can: Can,
    },
    Offer {
        r#match: Id,
        kind: Option<&'static str>,
        from: Option<&'a Name>,
        #[serde(flatten)]
        can: Option<Can>,
    },
    Chat {
        r#match: Id,
        from: &'a Name,
        text: &'a Text,
    },
    Left {
        r#match: Id,
    },
    Matches(lobby::Lobby<'a>),
    History {
        r#match: Id,
        plies: Vec<plies::Ply<'a>>,
    },
    Analysis(plies::Analysis),
    Solving {
        percent: u8,
    },
    Export {
        r#match: Id,
        text: String,
        list: Option<String>,
    },
    Challenge {
        r#match: Id,
        from: &'a Name,
        clock: Option<Word<Clock>>,
        #[serde(flatten)]
        variant: GameAndVariant,
    },
    Notice {
        text: &'a Text,
    },
    Leaderboard(club::Leaderboard<'a>),
    Profile(club::Profile<'a>),
    Tournaments {
        tournaments: Vec<tournaments::Summary<'a>>,
    },
    Tournament(tournaments::Tournament<'a>),
    #[serde(rename = "export")]
    TournamentExport {
        tournament: Id,
        format: &'static str,
        file: String,
        text: String,
    },
    Results {
        results: Vec<club::Played<'a>>,
    },
    DeviceCode {
        name: &'a Name,
        code: &'a Text,
        expires_s: u32,
    },
    Line(study::Line<'a>),
    Explored(study::Explored<'a>),
    Judged(study::Judged),
    Puzzle(Box<study::Puzzle<'a>>),
    Cards {
        cards: Vec<view::Card>,
    },
    Qr {
        rows: Vec<String>,
    },
    Games(Games),
    Rules(about::Rules),
    Lesson(about::Lesson),
}

/// What is needed beside an event to write it.
pub struct Context<'a> {
    pub viewer: &'a Viewer,
    /// The event's match, with the event taken in.
    pub known: Option<Known<'a>>,
    pub lobby: &'a LobbyDetails,
    pub tournament: &'a TournamentDetails,
}

impl<'a> Event<'a> {
    /// `None` for an event that has no line of its own.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn new(event: &'a AnyEvent, context: &Context<'a>) -> Option<Self> {
        match event {
            AnyEvent::Core(event) => Self::core(event, context),
            AnyEvent::Devices(event) => Self::devices(event),
            AnyEvent::Study(event) => Self::study(event),
            AnyEvent::Tournaments(event) => Self::tournaments(event),
            // Only the host's own screen can moderate.
            AnyEvent::Moderation(_) => None,
            // Details become fields of the event that follows them.
            AnyEvent::Details(_) | AnyEvent::Families(_) => None,
            _ => None,
        }
    }

    fn core(event: &'a Core, context: &Context<'a>) -> Option<Self> {
        let Context {
            viewer,
            known,
            lobby,
            tournament: details,
        } = *context;
        Some(match event {
            Core::Greeting { .. } | Core::Welcome(_) | Core::Ping => return None,
            Core::Done => Self::Ok,
            Core::Error(refusal) => refusal.into(),
            // These are told as a `state`, which writes itself.
            Core::Snapshot(_) | Core::Update(_) | Core::Roster(..) => return None,
            Core::Offer(id, offer) => Self::Offer {
                r#match: *id,
                kind: offer.as_ref().map(|offer| offer.kind.as_str()),
                from: offer.as_ref().map(|offer| &offer.from),
                can: known.map(|known| Can::new(known, viewer)),
            },
            Core::Chat { id, from, text } => Self::Chat {
                r#match: *id,
                from,
                text,
            },
            Core::Left(id) => Self::Left { r#match: *id },
            Core::Lobby(page) => Self::Matches(lobby::Lobby::new(page, lobby)),
            Core::History(id, plies) => Self::History {
                r#match: *id,
                plies: plies.iter().map(Into::into).collect(),
            },
            Core::Analysis(analysis) => Self::Analysis(analysis.into()),
            Core::Solving(percent) => Self::Solving { percent: *percent },
            Core::Record(game) => Self::Export {
                r#match: game.id,
                text: record::write(game),
                list: record::write_list(game),
            },
            Core::Challenge { id, from, terms } => Self::Challenge {
                r#match: *id,
                from,
                clock: terms.clock.map(Word),
                variant: terms.variant.into(),
            },
            Core::Notice(text) => Self::Notice { text },
            Core::Leaderboard(board) => Self::Leaderboard(board.into()),
            Core::Profile(profile) => Self::Profile(profile.as_ref().into()),
            Core::Tournaments(all) => Self::Tournaments {
                tournaments: all.iter().map(Into::into).collect(),
            },
            Core::Tournament(tournament) => {
                let seen = Seen::new(tournament, details);
                Self::Tournament(tournaments::Tournament::new(seen, viewer))
            }
        })
    }

    fn tournaments(event: &'a TournamentEvent) -> Option<Self> {
        if let TournamentEvent::Results(results) = event {
            let results = results.iter().map(Into::into).collect();
            return Some(Self::Results { results });
        }
        TournamentFile::of(event).map(|file| Self::TournamentExport {
            tournament: file.tournament,
            format: file.format,
            file: file.name,
            text: file.text,
        })
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn study(event: &'a Study) -> Option<Self> {
        match event {
            Study::Line(line) => Some(Self::Line(line.as_ref().into())),
            Study::Explored(exploration) => Some(Self::Explored(exploration.into())),
            Study::Judged(judgement) => Some(Self::Judged(judgement.into())),
            Study::Puzzle(puzzle) => Some(Self::Puzzle(Box::new(puzzle.as_ref().into()))),
            _ => None,
        }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn devices(event: &'a devices::Event) -> Option<Self> {
        match event {
            devices::Event::Code {
                name,
                code,
                seconds,
            } => Some(Self::DeviceCode {
                name,
                code,
                expires_s: *seconds,
            }),
            _ => None,
        }
    }
}

impl<'a> From<&'a Refusal> for Event<'a> {
    fn from(refusal: &'a Refusal) -> Self {
        Self::Error {
            code: refusal.code.as_str(),
            message: refusal.message.as_str(),
        }
    }
}
