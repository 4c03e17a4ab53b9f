//! Save the Tribe: its map, what the player knows, and the actions.

mod expedition;
mod map;
mod position;
mod routes;
mod scenario;

pub use expedition::{
    Chart, Expedition, Foe, Item, MAX_STAMINA, Move, Points, Reply, Round, Tactic,
};
pub use map::{Cell, Map, Monster, Monsters, Site};
pub use position::{Mode, Position, Status};
pub use routes::Routes;
pub use scenario::{Lair, Scenario};

/// The soldier's full health.
pub const MAX_HEALTH: u8 = 100;

word_enum! {
    /// One ply of a run. [`Position::menu`] says which belong where.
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
        /// Pays for an elixir.
        BuyElixir = "buy elixir",
        /// Pays for more defence.
        BuyShield = "buy shield",
        /// Leaves the merchant.
        Leave = "leave",
        /// In an expedition: spends 1 stamina to stop a blow.
        Block = "block",
        /// In an expedition: spends 2 stamina to strike, and to stop the monster's move.
        Bash = "bash",
        /// In an expedition: pays for harder blows.
        BuySword = "buy sword",
    }
}

impl Action {
    /// The four actions that walk.
    pub const STEPS: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The three actions that take a round of an expedition's fight.
    pub const ANSWERS: [Self; 3] = [Self::Attack, Self::Block, Self::Bash];

    /// The key that stands for this action where it first came. [`Position::key`] has the one for a given run.
    pub const fn key(self) -> char {
        match self {
            Self::Up => 'w',
            Self::Down => 's',
            Self::Left => 'a',
            Self::Right => 'd',
            Self::Attack | Self::BuyElixir => '1',
            Self::Escape | Self::BuyShield | Self::Block => '2',
            Self::Elixir | Self::Leave | Self::Bash | Self::BuySword => '3',
        }
    }
}
