//! Save the Tribe: its map, what the player knows, and the actions.

mod map;
mod position;
mod routes;
mod scenario;

pub use map::{Cell, Map, Monster, Monsters, Site};
pub use position::{Mode, Position, Status};
pub use routes::Routes;
pub use scenario::{Lair, Scenario};

/// The soldier's full health.
pub const MAX_HEALTH: u8 = 100;

word_enum! {
    /// One ply of a run. [`Mode::menu`] says which belong where.
    Action, "an action" {
        /// A step towards row 1.
        Up = "up",
        /// A step towards row 7.
        Down = "down",
        /// A step towards column 1.
        Left = "left",
        /// A step towards column 7.
        Right = "right",
        /// Strikes the monster, which strikes back if it lives.
        Attack = "attack",
        /// Ends the fight, and leaves the monster at full health.
        Escape = "escape",
        /// Drinks an elixir in a fight. The monster does not strike.
        Elixir = "elixir",
        /// Pays one coin for an elixir.
        BuyElixir = "buy elixir",
        /// Pays two coins for 5 defence.
        BuyShield = "buy shield",
        /// Leaves the merchant.
        Leave = "leave",
    }
}

impl Action {
    /// The four actions that walk.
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
