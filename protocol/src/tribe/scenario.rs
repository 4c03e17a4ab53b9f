use serde::{Deserialize, Serialize};

use super::{Chart, Map, Monsters};

/// What a run showed of one monster. What it never showed is empty.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lair {
    /// Its full health, if it was fought.
    pub strength: Option<u8>,
    /// The keys that it dropped, if it was defeated.
    pub drops: Monsters,
    /// Who it said holds its key, if it was asked.
    pub hint: Monsters,
}

/// The map and the rolls that were seen in a run: enough to replay it, and nothing that leads to its seed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scenario {
    /// Where everything was.
    pub map: Map,
    /// What was seen of each monster, monster 1 first.
    pub lairs: [Lair; 7],
    /// The health that each elixir gave, in order.
    pub heals: Vec<u8>,
    /// An expedition's monsters, prices and par; `None` in the other variants.
    pub chart: Option<Chart>,
}
