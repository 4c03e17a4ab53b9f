//! Playing, watching and looking back at one match.

use serde::{Deserialize, Serialize};

use crate::{
    Action, Analysis, Id, MatchState, Name, Offer, Ply, Record, Roster, Seat, Text, Update, Who,
    commentary::Commentary,
};

/// A request about one match.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum MatchRequest {
    /// Changes it.
    Command(Command),
    /// Enters it without taking a seat.
    Watch,
    /// Stops getting its events. A match that never began is called off.
    Leave,
    /// Asks for past positions.
    History {
        /// The first ply.
        from: u32,
        /// The most plies.
        limit: u32,
    },
    /// Writes to the others in it.
    Chat(Text),
    /// Asks for one [`MatchEvent::Analysis`] for each ply of the range, in place of any asked for before.
    Analyse {
        /// The first ply.
        from: u32,
        /// The last ply.
        to: u32,
    },
    /// Asks for its [`Record`].
    Export,
}

impl MatchRequest {
    pub(super) fn is_open_to_guests(&self) -> bool {
        match self {
            Self::Watch | Self::Leave | Self::History { .. } | Self::Export => true,
            Self::Command(_) | Self::Chat(_) | Self::Analyse { .. } => false,
        }
    }

    pub(super) fn is_repeatable(&self) -> bool {
        match self {
            Self::Command(command) => command.is_repeatable(),
            Self::Watch
            | Self::Leave
            | Self::History { .. }
            | Self::Analyse { .. }
            | Self::Export => true,
            Self::Chat(_) => false,
        }
    }
}

/// Something that changes a match.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    /// Refused as stale unless `rev`, if given, is the match's current one.
    Move {
        /// What to play.
        play: Play,
        /// The revision that the sender was looking at.
        rev: Option<u32>,
    },
    /// Takes the open seat.
    Join,
    /// Gives the game up.
    Resign,
    /// Calls the match off.
    Abort,
    /// Does it at once, offers it, or accepts the other player's offer of it.
    Propose(OfferKind),
    /// Turns down an offer or a challenge.
    Decline,
    /// Changes who sits in one seat.
    Seat(Seat, Who),
    /// Takes the win from an opponent who has stayed away.
    Claim,
    /// Changes both seats as one step.
    Seats([Who; 2]),
}

impl Command {
    fn is_repeatable(&self) -> bool {
        match self {
            // A move that names its `rev` is stale the second time.
            Self::Move { rev, .. } => rev.is_some(),
            Self::Join => true,
            Self::Resign
            | Self::Abort
            | Self::Propose(_)
            | Self::Decline
            | Self::Seat(..)
            | Self::Claim
            | Self::Seats(_) => false,
        }
    }
}

/// An action, typed or still as someone wrote it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Play {
    /// One of a view's legal actions.
    Action(Action),
    /// For the server to read, in the position that it has.
    Text(String),
}

impl Play {
    /// Someone's text, cut to fit in a request. No action is anywhere near that long.
    pub fn text(text: &str) -> Self {
        Self::Text(crate::text::squeeze(text).chars().take(200).collect())
    }
}

word_enum! {
    /// What one of two people can propose to the other.
    OfferKind, "an offer" {
        /// Take back the asker's last turn.
        Undo = "undo",
        /// Go back to the start.
        Reset = "reset",
        /// End with half a point each.
        Draw = "draw",
        /// Add [`Clock::GIFT`](crate::Clock::GIFT) to the other's clock. That makes the game casual, so in a rated
        /// one it waits to be accepted.
        MoreTime = "more_time",
        /// Play again, with the seats swapped.
        Rematch = "rematch",
    }
}

/// An event about one match.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum MatchEvent {
    /// Its position or result has changed.
    Update(Update),
    /// All of it.
    Snapshot(Box<MatchState>),
    /// Someone has come or gone.
    Roster(Id, Box<Roster>),
    /// The offer that now stands.
    Offer(Id, Option<Offer>),
    /// A message from someone in it.
    Chat {
        /// The match.
        id: Id,
        /// Who wrote it.
        from: Name,
        /// What they wrote.
        text: Text,
        /// Its place in the match's chat. A line that comes again has the same.
        number: u32,
        /// How far the game was.
        ply: u32,
        /// It was written before the receiver entered the match.
        earlier: bool,
    },
    /// No more of its events will come.
    Left(Id),
    /// Past positions, oldest first.
    History(Id, Vec<Ply>),
    /// The coach's view of one ply.
    Analysis(Analysis),
    /// All of it, to export.
    Record(Box<Record>),
    /// For its spectators, if it has commentary.
    Commentary(Box<Commentary>),
}

impl MatchEvent {
    /// The match that it is about.
    pub fn id(&self) -> Id {
        match self {
            Self::Update(update) => update.id,
            Self::Snapshot(state) => state.id(),
            Self::Analysis(analysis) => analysis.id,
            Self::Record(record) => record.id,
            Self::Commentary(commentary) => commentary.id,
            Self::Roster(id, _)
            | Self::Offer(id, _)
            | Self::Chat { id, .. }
            | Self::Left(id)
            | Self::History(id, _) => *id,
        }
    }
}
