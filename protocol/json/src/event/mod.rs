//! The events as they are written. A field's name here is its name in the line.

mod about;
mod can;
mod club;
mod commentary;
mod lobby;
mod moderation;
mod plies;
mod qr;
pub mod run;
mod season;
mod study;
mod tournaments;

pub use about::Games;
pub use can::{Can, Seats, Viewer};
pub use lobby::Turn;
use parlor_protocol::{
    self as protocol, Id, LobbyEvent, MatchEvent, Name, OfferKind, PeopleEvent, Refusal,
    StudyEvent, Text, TournamentEvent,
};
use serde::Serialize;

use crate::{known::Known, view, word::Word};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "OtherEvent"))]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event<'a> {
    Welcome {
        /// A guest has none.
        name: Option<&'a Name>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        links: Option<&'a [String]>,
        /// What to say beside the first link, if a browser will warn of it.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        link_warning: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        public_url: Option<&'a str>,
    },
    Ready,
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
        kind: Option<Word<OfferKind>>,
        from: Option<&'a Name>,
        offer_text: Option<String>,
        #[serde(flatten)]
        can: Can,
    },
    Chat {
        r#match: Id,
        from: &'a Name,
        text: &'a Text,
        number: u32,
        ply: u32,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        earlier: bool,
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
    Commentary(commentary::Commentary),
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
        size: Option<u8>,
        #[cfg_attr(test, ts(type = r#""cards" | "pool" | "position" | null"#))]
        chosen: Option<&'static str>,
        seat: u8,
        #[serde(flatten)]
        terms: lobby::Terms,
    },
    ChallengeEnded {
        r#match: Id,
    },
    Seek {
        terms: Option<lobby::Terms>,
    },
    Notice {
        text: &'a Text,
    },
    Leaderboard(club::Leaderboard<'a>),
    Profile(club::Profile<'a>),
    Tournaments {
        tournaments: Vec<tournaments::Summary<'a>>,
        seasons: &'a [Text],
        featured: Option<Id>,
    },
    Tournament(Box<tournaments::Tournament<'a>>),
    Season(season::Season<'a>),
    #[serde(rename = "export")]
    TournamentExport {
        tournament: Id,
        #[serde(flatten)]
        file: tournaments::File,
    },
    #[serde(rename = "export")]
    SeasonExport {
        season: &'a Text,
        #[serde(flatten)]
        file: tournaments::File,
    },
    Results {
        results: Vec<club::Played<'a>>,
    },
    Turns {
        turns: Vec<Turn<'a>>,
    },
    Ended(lobby::Ended<'a>),
    DeviceCode {
        name: &'a Name,
        code: &'a Text,
        expires_s: u32,
    },
    Devices {
        devices: Vec<club::Device>,
    },
    #[serde(rename = "ok")]
    Receipt {
        text: &'a Text,
    },
    Blocked {
        names: &'a [Name],
    },
    Download {
        file: &'static str,
        text: String,
        next: Option<Word<u64>>,
    },
    Moderator {
        moderator: bool,
    },
    Moderation(moderation::Overview<'a>),
    Transcript(moderation::Transcript<'a>),
    Notifications {
        key: &'a Text,
        endpoint: Option<&'a Text>,
    },
    Line(Box<study::Line<'a>>),
    Study(study::Saved<'a>),
    Studies {
        studies: Vec<study::Saved<'a>>,
    },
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
}

impl<'a> Event<'a> {
    /// `None` for an event that has no line of its own.
    pub fn new(event: &'a protocol::Event, context: &Context<'a>) -> Option<Self> {
        match event {
            protocol::Event::Match(event) => Self::of_match(event, context),
            protocol::Event::Lobby(event) => Some(Self::lobby(event, context.viewer)),
            protocol::Event::People(event) => Self::people(event),
            protocol::Event::Tournament(event) => Self::tournament(event, context.viewer),
            protocol::Event::Study(event) => Some(Self::study(event)),
            protocol::Event::Ready => Some(Self::Ready),
            protocol::Event::Done => Some(Self::Ok),
            protocol::Event::Error(refusal) => Some(refusal.into()),
            protocol::Event::Greeting { .. }
            | protocol::Event::Welcome(_)
            | protocol::Event::Ping => None,
        }
    }

    fn of_match(event: &'a MatchEvent, context: &Context<'a>) -> Option<Self> {
        let r#match = event.id();
        Some(match event {
            // These are told as a `state`, which writes itself.
            MatchEvent::Snapshot(_) | MatchEvent::Update(_) | MatchEvent::Roster(..) => {
                return None;
            }
            MatchEvent::Offer(_, offer) => Self::Offer {
                r#match,
                kind: offer.as_ref().map(|offer| Word(offer.kind)),
                from: offer.as_ref().map(|offer| &offer.from),
                offer_text: offer.as_ref().map(parlor_words::offer),
                can: context
                    .known
                    .map_or_else(Can::default, |known| Can::new(known, context.viewer)),
            },
            MatchEvent::Chat {
                from,
                text,
                number,
                ply,
                earlier,
                ..
            } => Self::Chat {
                r#match,
                from,
                text,
                number: *number,
                ply: *ply,
                earlier: *earlier,
            },
            MatchEvent::Left(_) => Self::Left { r#match },
            MatchEvent::History(_, plies) => Self::History {
                r#match,
                plies: plies::that_fit(plies, plies::HISTORY_BYTES),
            },
            MatchEvent::Analysis(analysis) => Self::Analysis(analysis.into()),
            MatchEvent::Commentary(latest) => {
                let state = context.known.map(|known| known.state);
                Self::Commentary(commentary::Commentary::new(latest, state))
            }
            MatchEvent::Record(game) => Self::Export {
                r#match,
                text: parlor_records::write(game),
                list: parlor_records::write_list(game),
            },
        })
    }

    fn lobby(event: &'a LobbyEvent, viewer: &Viewer) -> Self {
        match event {
            LobbyEvent::Page(page) => Self::Matches(page.as_ref().into()),
            LobbyEvent::Challenge(challenge) => Self::Challenge {
                r#match: challenge.id,
                from: &challenge.from,
                size: challenge.size,
                chosen: challenge.chosen.map(|it| it.as_str()),
                seat: challenge.seat.number(),
                terms: challenge.terms.into(),
            },
            LobbyEvent::ChallengeEnded(id) => Self::ChallengeEnded { r#match: *id },
            LobbyEvent::Seek(terms) => Self::Seek {
                terms: terms.map(Into::into),
            },
            LobbyEvent::Turns(turns) => Self::Turns {
                turns: turns.iter().map(Into::into).collect(),
            },
            LobbyEvent::Ended(state) => Self::Ended(lobby::Ended::new(state, &viewer.name)),
            LobbyEvent::Results(results) => Self::Results {
                results: results.iter().map(Into::into).collect(),
            },
        }
    }

    fn people(event: &'a PeopleEvent) -> Option<Self> {
        Some(match event {
            PeopleEvent::Notice(text) => Self::Notice { text },
            PeopleEvent::Leaderboard(board) => Self::Leaderboard(board.into()),
            PeopleEvent::Profile(profile) => Self::Profile(profile.as_ref().into()),
            PeopleEvent::Code {
                name,
                code,
                seconds,
            } => Self::DeviceCode {
                name,
                code,
                expires_s: *seconds,
            },
            PeopleEvent::Devices(all) => Self::Devices {
                devices: all.iter().map(Into::into).collect(),
            },
            PeopleEvent::Notifications { key, endpoint } => Self::Notifications {
                key,
                endpoint: endpoint.as_ref(),
            },
            // It shows in each match's `can`.
            PeopleEvent::Access(_) => return None,
            PeopleEvent::Receipt(text) => Self::Receipt { text },
            PeopleEvent::Blocked(names) => Self::Blocked { names },
            PeopleEvent::Download { lines, next } => Self::Download {
                file: parlor_words::DOWNLOAD_FILE,
                text: lines
                    .iter()
                    .flat_map(|line| [line.as_str(), "\n"])
                    .collect(),
                next: next.map(Word),
            },
            PeopleEvent::Overview(overview) => Self::Moderation(overview.as_ref().into()),
            PeopleEvent::Transcript(transcript) => Self::Transcript(transcript.as_ref().into()),
        })
    }

    fn tournament(event: &'a TournamentEvent, viewer: &Viewer) -> Option<Self> {
        Some(match event {
            TournamentEvent::List(programme) => Self::Tournaments {
                tournaments: programme.tournaments.iter().map(Into::into).collect(),
                seasons: &programme.seasons,
                featured: programme.featured,
            },
            TournamentEvent::State(tournament) => {
                Self::Tournament(tournaments::Tournament::new(tournament, viewer).into())
            }
            TournamentEvent::Season(season) => Self::Season(season.as_ref().into()),
            TournamentEvent::Crosstable(whole) => Self::TournamentExport {
                tournament: whole.info.id,
                file: tournaments::File::of(event)?,
            },
            TournamentEvent::Games { info, .. } => Self::TournamentExport {
                tournament: info.id,
                file: tournaments::File::of(event)?,
            },
            TournamentEvent::SeasonTable(season) => Self::SeasonExport {
                season: &season.title,
                file: tournaments::File::of(event)?,
            },
        })
    }

    fn study(event: &'a StudyEvent) -> Self {
        match event {
            StudyEvent::Line(line) => {
                let too_long = Self::Error {
                    code: parlor_protocol::Code::Limit.as_str(),
                    message: "this game's positions come to over 4 MiB; study a part of it, from a position",
                };
                study::Line::new(line)
                    .map(Box::new)
                    .map_or(too_long, Self::Line)
            }
            StudyEvent::Explored(exploration) => Self::Explored(exploration.into()),
            StudyEvent::Judged(judgement) => Self::Judged(judgement.into()),
            StudyEvent::Puzzle(puzzle) => Self::Puzzle(Box::new(puzzle.as_ref().into())),
            StudyEvent::Saved(saved) => Self::Study(saved.into()),
            StudyEvent::Studies(all) => Self::Studies {
                studies: all.iter().map(Into::into).collect(),
            },
            StudyEvent::Solving(percent) => Self::Solving { percent: *percent },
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
