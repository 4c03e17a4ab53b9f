use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{
    Seat,
    morris::Points,
    onitama::Square,
    text,
    tribe::{Monster, Monsters},
};

/// Something that an action caused. It travels as a few bytes and is put into words by `Display`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Note {
    /// Morris: a put or move closed a mill.
    Mill {
        /// Whose mill it is.
        seat: Seat,
        /// Its three points, or five where two mills closed at once.
        points: Points,
    },
    /// Onitama: a piece was captured.
    Capture {
        /// Who captured it.
        seat: Seat,
        /// Where it stood.
        square: Square,
        /// Whether it was the master.
        master: bool,
    },
    /// Tribe: a locked cave told where its key is.
    Hint {
        /// Whose cave it is.
        monster: Monster,
        /// The monsters that drop its key.
        holders: Monsters,
    },
    /// Tribe: the soldier met the cave of a defeated monster.
    Cleared(Monster),
    /// Tribe: a fight began.
    Fight {
        /// With whom.
        monster: Monster,
        /// The monster's full health.
        health: u8,
    },
    /// Tribe: the monster survived an attack, and struck back.
    Blow {
        /// Which one.
        monster: Monster,
        /// The health that it has left.
        left: u8,
        /// The health that the soldier lost.
        taken: u8,
    },
    /// Tribe: an attack defeated the monster.
    Kill {
        /// Which one.
        monster: Monster,
        /// The keys that it dropped.
        keys: Monsters,
        /// Whether it dropped a coin.
        coin: bool,
    },
    /// Tribe: the soldier fled from this monster.
    Escape(Monster),
    /// Tribe: an elixir gave this much health.
    Healed(u8),
    /// Tribe: the spring healed the soldier.
    Spring,
    /// Tribe: the spring had been spent.
    DrySpring,
    /// Tribe: the soldier met the merchant.
    Shop,
    /// Tribe: he bought an elixir.
    BoughtElixir,
    /// Tribe: he bought a shield.
    BoughtShield,
    /// Tribe: he had too few coins, which ended the visit.
    CannotAfford {
        /// The coins that it would have taken.
        price: u8,
    },
    /// Tribe: he left the merchant.
    LeftShop,
    /// Tribe: he found the artifact, and won.
    Artifact,
    /// Tribe: his health reached 0.
    Death,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Mill { seat, .. } => write!(f, "Player {seat} closes a mill."),
            Self::Capture {
                seat,
                square,
                master,
            } => {
                write!(
                    f,
                    "Player {seat} captures {} on {square}.",
                    if master { "the master" } else { "a monk" }
                )
            }
            Self::Hint { monster, holders } => {
                write!(
                    f,
                    "Cave {monster} is locked. Its key is with monster {}.",
                    text::list(holders.iter(), "or")
                )
            }
            Self::Cleared(monster) => {
                write!(f, "Cave {monster} has been cleared. Only sand is left.")
            }
            Self::Fight { monster, health } => {
                write!(f, "Monster {monster} rises to fight, with health {health}.")
            }
            Self::Blow {
                monster,
                left,
                taken: 0,
            } => {
                write!(
                    f,
                    "You cut monster {monster} down to {left}. Its blow glances off your shields."
                )
            }
            Self::Blow {
                monster,
                left,
                taken,
            } => {
                write!(
                    f,
                    "You cut monster {monster} down to {left}. It strikes back for {taken}."
                )
            }
            Self::Kill {
                monster,
                keys,
                coin,
            } => {
                let loot: Vec<String> = keys
                    .iter()
                    .map(|key| format!("key {key}"))
                    .chain(coin.then(|| "a coin".into()))
                    .collect();
                write!(f, "Monster {monster} is defeated.")?;
                if loot.is_empty() {
                    Ok(())
                } else {
                    write!(f, " You take {}.", text::list(loot, "and"))
                }
            }
            Self::Escape(monster) => write!(
                f,
                "You escape. Behind you, monster {monster} heals its wounds."
            ),
            Self::Healed(amount) => write!(f, "You drink an elixir and gain {amount} health."),
            Self::Spring => f.write_str("The spring heals you to 100, and sinks into the sand."),
            Self::DrySpring => f.write_str("The spring has run dry."),
            Self::Shop => {
                f.write_str("The merchant offers an elixir for 1 coin, and a shield for 2.")
            }
            Self::BoughtElixir => f.write_str("You buy an elixir."),
            Self::BoughtShield => f.write_str("You buy a shield. Your defence rises by 5."),
            Self::CannotAfford { price } => {
                write!(
                    f,
                    "You cannot afford it: the price is {price}. The merchant shows you out."
                )
            }
            Self::LeftShop => f.write_str("You leave the merchant."),
            Self::Artifact => f.write_str("At the back of the cave, the artifact is glowing."),
            Self::Death => f.write_str("Your strength is gone."),
        }
    }
}
