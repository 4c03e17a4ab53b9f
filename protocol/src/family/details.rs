//! What the released events have no room for: more about a match, about the lobby, and about what their
//! receiver is allowed. This family has only pushes.

use serde::{Deserialize, Serialize};

use crate::{
    Game, Id, Name, Seat, Variant, View,
    club::{Terms, TournamentInfo},
};

/// From server to client.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Event {
    /// Comes just before each snapshot of this match, and whenever it changes.
    Match(Id, Details),
    /// Comes after the welcome, and whenever it changes.
    Access(Access),
    /// Comes just before each page of the lobby.
    Lobby(LobbyDetails),
}

impl Event {
    /// The match that this event is about.
    pub fn match_id(&self) -> Option<Id> {
        match self {
            Self::Match(id, _) => Some(*id),
            Self::Access(_) | Self::Lobby(_) => None,
        }
    }
}

/// More about a match. The default stands in where a server does not speak this family.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Details {
    /// The person who has lent each seat to a computer. It is still theirs.
    pub lenders: [Option<Name>; 2],
    /// Whether the result goes into the ratings, as things stand.
    pub rated: bool,
    /// Each player's rating, before this game if it has changed them. `None` for one who has none.
    pub ratings: [Option<i32>; 2],
    /// What the result did to the ratings.
    pub rating_changes: Option<[i32; 2]>,
    /// For a seat whose player is away: how long until the other may claim the win, when this was sent.
    pub claimable_in_ms: [Option<u32>; 2],
    /// How much longer the clock on turn stands still, when this was sent: a first turn begins with free time.
    pub free_ms: u32,
    /// The round trip to each player, where the server has measured it.
    pub round_trips_ms: [Option<u32>; 2],
}

impl Details {
    /// Who has lent this seat to a computer.
    pub fn lender(&self, seat: Seat) -> Option<&Name> {
        self.lenders[seat].as_ref()
    }
}

/// What a server allows one connection, in whatever match. The default is an ordinary player's.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Access {
    /// Who the server takes this connection for.
    pub role: Role,
    /// Whether it may chat.
    pub voice: Voice,
    /// Whether it may ask for analysis.
    pub coach: Coach,
}

/// Who is at the other end of a connection.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Role {
    /// Has proved a name.
    #[default]
    Player,
    /// Has given no name, and can only look and watch.
    Guest,
    /// Sits at the server's own keyboard.
    Owner,
}

/// Whether someone may write what others read.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Voice {
    /// They may.
    #[default]
    Free,
    /// The server's owner has muted them.
    Muted,
    /// The server has no chat.
    ChatOff,
}

/// Whether someone may ask for analysis.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Coach {
    /// They may.
    #[default]
    Open,
    /// Not in these variants, in which they are playing a person, with a clock or in a tournament.
    ClosedFor(Vec<Variant>),
    /// The server has no coach.
    Off,
}

/// More about the lobby.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LobbyDetails {
    /// Who is waiting for a quick match, and for what.
    pub seeks: Vec<(Name, Terms)>,
    /// The page's matches that are rated.
    pub rated: Vec<Id>,
    /// The ratings of those who are online and play on this page, or wait for a quick match.
    pub ratings: Vec<(Name, Game, i32)>,
    /// The newest tournaments that are open or running.
    pub tournaments: Vec<TournamentInfo>,
    /// The positions of the page's first few matches that are being played.
    pub boards: Vec<(Id, View)>,
}

impl LobbyDetails {
    /// This person's rating in this game, if it is listed.
    pub fn rating(&self, name: &Name, game: Game) -> Option<i32> {
        let mut rows = self.ratings.iter();
        let row = rows.find(|row| row.0 == *name && row.1 == game)?;
        Some(row.2)
    }
}
