//! What the `expedition` variant adds to a run. None of it is secret.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::Action;
use crate::{ParseError, notation::number, text};

/// The most stamina that the soldier can have.
pub const MAX_STAMINA: u8 = 3;

word_enum! {
    /// A kind of thing that a monster does in a round.
    Tactic, "a monster's move" {
        /// A plain blow.
        Strike = "strike",
        /// A blow that no block stops.
        Sting = "sting",
        /// A blow that no bash stops.
        Crush = "crush",
        /// A blow that also takes all the soldier's stamina.
        Storm = "storm",
        /// Makes each of its later blows harder.
        Howl = "howl",
        /// Heals it.
        Feed = "feed",
        /// It does nothing, and takes double damage.
        Rest = "rest",
    }
}

impl Tactic {
    /// Whether it costs the soldier health.
    pub const fn is_blow(self) -> bool {
        matches!(self, Self::Strike | Self::Sting | Self::Crush | Self::Storm)
    }
}

/// What a monster does in one round, written `sting 18` or `rest`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Move {
    /// Its kind.
    pub tactic: Tactic,
    /// The health that it takes or gives, or what a howl adds.
    pub power: u8,
}

impl Move {
    /// What stands in the place of a move that is still to be read.
    pub const REST: Self = Self {
        tactic: Tactic::Rest,
        power: 0,
    };
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.tactic {
            Tactic::Rest => self.tactic.fmt(f),
            tactic => f.pad(&format!("{tactic} {}", self.power)),
        }
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(s: &str) -> Result<Self, ParseError> {
        let line = text::normalise(s);
        let (tactic, power) = line.split_once(' ').unwrap_or((&line, ""));
        match (tactic.parse()?, power) {
            (Tactic::Rest, "") => Ok(Self::REST),
            (tactic, power) => Ok(Self {
                tactic,
                power: number(power, 0..=u8::MAX, "a move's power")?,
            }),
        }
    }
}

word_enum! {
    /// Something to be found in a cave, or bought.
    Item, "an item" {
        /// Heals in a fight.
        Elixir = "elixir",
        /// Softens each blow of a monster's.
        Shield = "shield",
        /// Adds to each blow of the soldier's.
        Sword = "sword",
        /// One beside the coin that every monster has.
        Coin = "coin",
    }
}

impl Item {
    /// What the merchant sells, each with the action that buys it.
    pub const WARES: [(Self, Action); 3] = [
        (Self::Elixir, Action::BuyElixir),
        (Self::Shield, Action::BuyShield),
        (Self::Sword, Action::BuySword),
    ];

    /// The health that an elixir gives, and what a shield or a sword changes a blow by.
    pub const fn effect(self) -> u8 {
        match self {
            Self::Elixir => 20,
            Self::Shield | Self::Sword => 3,
            Self::Coin => 1,
        }
    }
}

/// How one monster fights, and what it keeps.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Foe {
    /// It makes them in this order, round and round.
    pub moves: [Move; 4],
    /// What it drops beside its keys and its coin.
    pub loot: Option<Item>,
}

/// The part of an expedition's map that the other variants lack.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Chart {
    /// A [`Monster`](super::Monster) indexes it.
    pub foes: [Foe; 7],
    /// In coins, in the order of [`Item::WARES`].
    pub prices: [u8; 3],
    /// The highest score that the map allows; 0 until the engine has worked it out.
    pub par: u16,
}

impl Chart {
    /// What an action buys, and for how much.
    pub fn offer(&self, action: Action) -> Option<(Item, u8)> {
        let mut wares = Item::WARES.into_iter().zip(self.prices);
        wares.find_map(|((item, buy), price)| (buy == action).then_some((item, price)))
    }
}

/// What becomes of a monster's move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Reply {
    /// The monster is defeated before it.
    Falls,
    /// A block or a bash stops it.
    Stopped(Tactic),
    /// It is made, with this effect.
    Made(Move),
}

/// One round of a fight.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Round {
    /// One of [`Action::ANSWERS`].
    pub answer: Action,
    /// The health that the monster loses.
    pub dealt: u8,
    /// What it does then.
    pub reply: Reply,
}

impl Round {
    /// The health that the soldier loses.
    pub fn taken(self) -> u8 {
        match self.reply {
            Reply::Made(made) if made.tactic.is_blow() => made.power,
            Reply::Made(_) | Reply::Stopped(_) | Reply::Falls => 0,
        }
    }
}

/// How an expedition stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Expedition {
    /// Each monster's moves begin with its next, and each blow's power is what the soldier would lose to it now.
    pub chart: Chart,
    /// What a blow of the soldier's takes.
    pub might: u8,
    /// What he has for blocks and bashes, or will begin the next fight with.
    pub stamina: u8,
    /// What the run would score if it were won now, less the artifact's points until it is.
    pub score: u16,
    /// In a fight, what each of [`Action::ANSWERS`] would come to, if he has the stamina for it.
    pub forecasts: [Option<Round>; 3],
}

impl Expedition {
    /// What an action in a fight would come to.
    pub fn forecast(&self, action: Action) -> Option<Round> {
        let mut rounds = self.forecasts.into_iter().flatten();
        rounds.find(|round| round.answer == action)
    }

    /// The score, beside par.
    pub fn points(&self) -> Points {
        Points {
            score: self.score,
            par: self.chart.par,
        }
    }
}

/// An expedition's score, and the best that its map allows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Points {
    /// What the run scored.
    pub score: u16,
    /// What it could have scored.
    pub par: u16,
}

impl Points {
    /// How far below par it is. Runs on different maps are compared by this.
    pub fn shortfall(self) -> u16 {
        self.par.saturating_sub(self.score)
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.shortfall() {
            0 => format!("{}, par", self.score),
            short => format!("{}, {short} short of par", self.score),
        })
    }
}
