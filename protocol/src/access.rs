//! What a server allows one connection.

use serde::{Deserialize, Serialize};

use crate::Variant;

/// What a server allows one connection, in whatever match. The default is an ordinary player's.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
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
pub enum Role {
    /// Has proved a name.
    #[default]
    Player,
    /// Has given no name, and can only look and watch.
    Guest,
    /// Sits at the server's own keyboard.
    Owner,
    /// Has proved a name that the owner has trusted with keeping order.
    Moderator,
}

impl Role {
    /// Whether it may give orders about people, and act as any tournament's arbiter.
    pub fn moderates(self) -> bool {
        match self {
            Self::Owner | Self::Moderator => true,
            Self::Player | Self::Guest => false,
        }
    }
}

/// Whether someone may write what others read.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Voice {
    /// They may.
    #[default]
    Free,
    /// They are muted.
    Muted,
    /// The server has no chat.
    ChatOff,
}

/// Whether someone may ask for analysis.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Coach {
    /// They may.
    #[default]
    Open,
    /// Not in these variants, in which they are playing a person, with a clock or in a tournament.
    ClosedFor(Vec<Variant>),
    /// The server has no coach.
    Off,
}
