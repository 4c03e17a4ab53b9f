//! Save the Tribe: its map, what the player knows, and the actions.

mod map;
mod position;
mod scenario;

pub use map::{Cell, Map, Monster, Monsters, Site};
pub use position::{Mode, Position, Status};
pub use scenario::{Lair, Scenario};

/// The soldier's full health.
pub const MAX_HEALTH: u8 = 100;

word_enum! {
    Action, "an action" {
        Up = "up",
        Down = "down",
        Left = "left",
        Right = "right",
        Attack = "attack",
        Escape = "escape",
        Elixir = "elixir",
        BuyElixir = "buy elixir",
        BuyShield = "buy shield",
        Leave = "leave",
    }
}

impl Action {
    pub const STEPS: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The key that stands for this action while it is on offer.
    pub const fn key(self) -> char {
        match self {
            Self::Up => 'w',
            Self::Down => 's',
            Self::Left => 'a',
            Self::Right => 'd',
            Self::Attack | Self::BuyElixir => '1',
            Self::Escape | Self::BuyShield => '2',
            Self::Elixir | Self::Leave => '3',
        }
    }
}
