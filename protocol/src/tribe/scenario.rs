use serde::{Deserialize, Serialize};

use super::{Map, Monsters};

/// What a run showed of one monster. What it never showed is empty.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lair {
    pub strength: Option<u8>,
    pub drops: Monsters,
    pub hint: Monsters,
}

/// The map and the rolls that were seen in a run: enough to replay it, and nothing that leads to its seed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scenario {
    pub map: Map,
    pub lairs: [Lair; 7],
    /// The health that each elixir gave, in order.
    pub heals: Vec<u8>,
}
