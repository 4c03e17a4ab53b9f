//! What a request costs a server, so that it can pace those who ask for much.

use super::{
    Command, LobbyRequest, MatchRequest, PeopleRequest, Request, StudyRequest, TournamentRequest,
};
use crate::{
    Variant,
    study::{MAX_PLIES, Source},
};

/// Nobody's move waits for what else they, or their neighbours, have asked for.
const FREE: u32 = 0;
/// About the work of one move.
const LIGHT: u32 = 1;
/// It reads the database, or looks through many matches.
const LOOKUP: u32 = 10;
/// It replays a whole game, or reads many.
const HEAVY: u32 = 200;

impl Request {
    /// The work that it asks for, where 1 is about that of a move. A long reply is charged for besides, and the
    /// engine's time is shared out where it is spent.
    pub fn cost(&self) -> u32 {
        match self {
            Self::Match(_, request) => request.cost(),
            Self::Lobby(request) => request.cost(),
            Self::People(request) => request.cost(),
            Self::Tournament(request) => request.cost(),
            Self::Study(request) => request.cost(),
            Self::Pong => FREE,
        }
    }
}

impl MatchRequest {
    fn cost(&self) -> u32 {
        match self {
            Self::Command(Command::Move { .. }) => FREE,
            Self::Command(_) | Self::Watch | Self::Leave | Self::Chat(_) => LIGHT,
            Self::History { limit: 0 | 1, .. } => LIGHT,
            Self::History { .. } | Self::Analyse { .. } | Self::Export => LOOKUP,
        }
    }
}

impl LobbyRequest {
    fn cost(&self) -> u32 {
        match self {
            // Its par is worked out.
            Self::Create(setup) if setup.variant == Variant::Expedition => HEAVY,
            Self::Create(_) | Self::Seek(_) => LIGHT,
            Self::List { .. } | Self::Tv | Self::Results => LOOKUP,
            Self::Turns => HEAVY,
        }
    }
}

impl PeopleRequest {
    fn cost(&self) -> u32 {
        match self {
            Self::Download(_) | Self::Erase(_) => HEAVY,
            Self::Leaderboard(_)
            | Self::Profile { .. }
            | Self::Code(_)
            | Self::Devices
            | Self::RemoveDevice(_)
            | Self::Notifications(_)
            | Self::Block(_)
            | Self::Unblock(_)
            | Self::Report(..)
            | Self::Overview
            | Self::Transcript(_)
            | Self::Moderate(_) => LOOKUP,
        }
    }
}

impl TournamentRequest {
    fn cost(&self) -> u32 {
        match self {
            Self::List
            | Self::Open(_)
            | Self::Again(_)
            | Self::Command(..)
            | Self::Crosstable(_) => LOOKUP,
            Self::Games(..) | Self::Season(_) | Self::SeasonTable(_) => HEAVY,
        }
    }
}

impl StudyRequest {
    fn cost(&self) -> u32 {
        match self {
            Self::Stop => LIGHT,
            Self::Explore { .. } | Self::Puzzle(_) | Self::Answer(..) | Self::Reveal(_) => LOOKUP,
            Self::Hint(_) | Self::List | Self::Share(..) | Self::Delete(_) => LOOKUP,
            Self::Open(source) | Self::Review(source) => source.cost(),
            Self::Save(draft) => draft.source.cost().saturating_add(HEAVY),
        }
    }
}

impl Source {
    fn cost(&self) -> u32 {
        /// No action is written in fewer bytes, with the space after it.
        const ACTION: usize = 2;
        let actions = match self {
            Self::Match(_) | Self::Study(_) => return HEAVY,
            Self::Moves { moves, .. } => moves.len(),
            // The rest of a longer text is comments, or is refused.
            Self::Text { text, .. } => (text.len() / ACTION).min(MAX_PLIES as usize),
        };
        u32::try_from(actions / 4).map_or(u32::MAX, |replay| replay.saturating_add(LOOKUP))
    }
}
