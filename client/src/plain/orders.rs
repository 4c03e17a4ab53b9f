//! What a typed line asks for.

use parlor_protocol::{Command, Id, Level, Name, PeopleRequest, Request, club::Terms};

use super::study::StudyOrder;
use crate::{embedded::Way, mode::Mode};

/// What a line asks for in a game.
#[derive(Debug, Clone, PartialEq)]
pub enum GameOrder {
    Help,
    Rules,
    Board,
    History,
    Moves,
    Hint,
    Explore,
    Review,
    /// After a win against the computer.
    Harder,
    /// After a run of Save the Tribe.
    Today,
    Undo,
    Reset,
    Accept,
    Mode(Mode, Option<Level>),
    Say(String),
    Report(String),
    /// Send this, and show its reply.
    Ask(PeopleRequest),
    Send(Command),
    Next,
    Quit,
}

/// What a line asks for in the lobby.
#[derive(Debug, Clone, PartialEq)]
pub enum LobbyOrder {
    Help,
    List,
    Tv,
    Older,
    Next,
    /// Show how friends get here, after opening this way in.
    Invite(Option<Way>),
    /// Enter a match, or else show a tournament.
    Visit(Id, Purpose),
    Rename(Name),
    Download,
    Erase(Name),
    Replay(Id),
    Study(StudyOrder),
    Decline(Id),
    Seek(Option<Terms>),
    /// Send this, and show its reply.
    Send(Request),
    Quit,
}

/// What the user has come to a server or a match for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Purpose {
    Play,
    Watch,
}
