//! Opening, following and running tournaments.

use serde::{Deserialize, Serialize};

use crate::{
    Id, Level, Occupant, Seat, Text,
    season::Season,
    tournament::{ExportedGame, Plan, Programme, Tournament, TournamentInfo},
};

/// A request about tournaments.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum TournamentRequest {
    /// Asks for the [`Programme`].
    List,
    /// Makes a tournament, and follows it. The reply is the tournament.
    Open(Plan),
    /// Follows or changes a tournament.
    Command(Id, TournamentCommand),
    /// Asks for [`TournamentEvent::Crosstable`].
    Crosstable(Id),
    /// Asks for [`TournamentEvent::Games`]: those of one round, counted from 1, or all.
    Games(Id, Option<u32>),
    /// Like `Open`, with the settings of this one, which is over.
    Again(Id),
    /// Asks for the season of this name.
    Season(Text),
    /// Asks for [`TournamentEvent::SeasonTable`].
    SeasonTable(Text),
}

impl TournamentRequest {
    pub(super) fn is_open_to_guests(&self) -> bool {
        match self {
            Self::List
            | Self::Crosstable(_)
            | Self::Games(..)
            | Self::Season(_)
            | Self::SeasonTable(_) => true,
            Self::Command(_, command) => command.only_looks(),
            Self::Open(_) | Self::Again(_) => false,
        }
    }

    pub(super) fn is_repeatable(&self) -> bool {
        match self {
            Self::List
            | Self::Crosstable(_)
            | Self::Games(..)
            | Self::Season(_)
            | Self::SeasonTable(_) => true,
            Self::Command(_, command) => command.is_repeatable(),
            Self::Open(_) | Self::Again(_) => false,
        }
    }
}

/// What can be asked of a tournament.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum TournamentCommand {
    /// Answers with the tournament, and pushes it whenever it changes.
    Follow,
    /// Stops those pushes.
    Unfollow,
    /// Enters the asker as a player.
    Enter,
    /// The organiser enters a computer.
    Add(Level),
    /// Takes the asker out of it.
    Withdraw,
    /// The organiser starts the first round.
    Start,
    /// The organiser calls it off before it starts.
    Cancel,
    /// Sets or corrects what a game counts as, also after the tournament. One that is being played is called off.
    Result {
        /// The match.
        game: Id,
        /// `None` for a draw.
        winner: Option<Seat>,
    },
    /// Puts a player out, who loses a game that they are playing.
    Remove(Occupant),
    /// Lets a removed player back in.
    Readmit(Occupant),
    /// Holds the next round back.
    Pause,
    /// Lets it begin.
    Resume,
    /// Changes the title; `None` leaves it to the server.
    Title(Option<Text>),
    /// Makes it part of the season of this name, or of none.
    Season(Option<Text>),
}

impl TournamentCommand {
    fn is_repeatable(&self) -> bool {
        match self {
            Self::Follow
            | Self::Unfollow
            | Self::Enter
            | Self::Add(_)
            | Self::Withdraw
            | Self::Start
            | Self::Cancel => true,
            // Another arbiter may have decided otherwise since.
            Self::Result { .. }
            | Self::Remove(_)
            | Self::Readmit(_)
            | Self::Pause
            | Self::Resume
            | Self::Title(_)
            | Self::Season(_) => false,
        }
    }

    fn only_looks(&self) -> bool {
        match self {
            Self::Follow | Self::Unfollow => true,
            Self::Enter
            | Self::Add(_)
            | Self::Withdraw
            | Self::Start
            | Self::Cancel
            | Self::Result { .. }
            | Self::Remove(_)
            | Self::Readmit(_)
            | Self::Pause
            | Self::Resume
            | Self::Title(_)
            | Self::Season(_) => false,
        }
    }
}

/// An event about tournaments.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum TournamentEvent {
    /// The server's tournaments and seasons.
    List(Programme),
    /// All of a tournament.
    State(Box<Tournament>),
    /// The same, to make a crosstable of.
    Crosstable(Box<Tournament>),
    /// A tournament's games, in order of round and board.
    Games {
        /// The tournament.
        info: Box<TournamentInfo>,
        /// Unfinished ones too.
        games: Vec<ExportedGame>,
    },
    /// A season.
    Season(Box<Season>),
    /// The same, to make a spreadsheet of.
    SeasonTable(Box<Season>),
}
