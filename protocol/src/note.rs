use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{
    Seat,
    morris::Points,
    onitama::Square,
    text,
    tribe::{Action, Item, Monster, Monsters, Move, Reply, Round, Tactic},
};

/// Something that an action caused. It travels as a few bytes and is put into words by `Display`.
///
/// Programs are sent `{}`, which calls a monster by its number. People are shown `{:#}`, which calls it by its name.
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
        /// The keys that it dropped; in an expedition, only those that the soldier lacked.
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
    /// An expedition: a round of a fight.
    Round {
        /// With whom.
        monster: Monster,
        /// What each side did.
        round: Round,
    },
    /// An expedition: the soldier met the merchant, whose prices are on the chart.
    Wares,
    /// An expedition: he bought this.
    Bought(Item),
    /// An expedition: he found this in a cave.
    Found(Item),
}

fn tell_round(f: &mut fmt::Formatter<'_>, monster: &str, round: Round) -> fmt::Result {
    match round.answer {
        Action::Block => f.write_str("You raise your guard")?,
        Action::Bash => write!(f, "You bash {monster} for {}", round.dealt)?,
        _ => write!(f, "You hit {monster} for {}", round.dealt)?,
    }
    match round.reply {
        Reply::Falls => f.write_str("."),
        Reply::Stopped(tactic) => write!(f, ", and stop its {tactic}."),
        Reply::Made(Move { tactic, power }) => match tactic {
            Tactic::Strike => write!(f, ". It strikes for {power}."),
            Tactic::Sting => write!(f, ". It stings for {power}."),
            Tactic::Crush => write!(f, ". It crushes you for {power}."),
            Tactic::Storm => write!(f, ". Its storm takes {power}, and your stamina."),
            Tactic::Howl => write!(f, ". It howls, and its blows gain {power}."),
            Tactic::Feed => write!(f, ". It feeds, and heals {power}."),
            Tactic::Rest => f.write_str(" while it rests."),
        },
    }
}

fn tell_gain(f: &mut fmt::Formatter<'_>, verb: &str, item: Item) -> fmt::Result {
    let effect = item.effect();
    match item {
        Item::Elixir => write!(f, "You {verb} an elixir."),
        Item::Shield => write!(f, "You {verb} a shield: +{effect} defence."),
        Item::Sword => write!(f, "You {verb} a sword: +{effect} might."),
        Item::Coin => write!(f, "You {verb} a second coin."),
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has_names = f.alternate();
        let called = |[the, monster]: [&str; 2], it: Monster| match has_names {
            true => format!("{the} {}", it.name()),
            false => format!("{monster} {it}"),
        };
        let subject = |monster| called(["The", "Monster"], monster);
        let object = |monster| called(["the", "monster"], monster);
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
                let numbers = text::list(holders.iter(), "or");
                write!(
                    f,
                    "Cave {monster} is locked. Its key is with monster {numbers}"
                )?;
                if has_names {
                    write!(f, ": {}", text::list(holders.iter().map(object), "or"))?;
                }
                f.write_str(".")
            }
            Self::Cleared(monster) => {
                write!(f, "Cave {monster} has been cleared. Only sand is left.")
            }
            Self::Fight { monster, health } => {
                write!(
                    f,
                    "{} rises to fight, with health {health}.",
                    subject(monster)
                )
            }
            Self::Blow {
                monster,
                left,
                taken: 0,
            } => {
                write!(
                    f,
                    "You cut {} down to {left}. Its blow glances off your shields.",
                    object(monster)
                )
            }
            Self::Blow {
                monster,
                left,
                taken,
            } => {
                write!(
                    f,
                    "You cut {} down to {left}. It strikes back for {taken}.",
                    object(monster)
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
                write!(f, "{} is defeated.", subject(monster))?;
                if loot.is_empty() {
                    Ok(())
                } else {
                    write!(f, " You take {}.", text::list(loot, "and"))
                }
            }
            Self::Escape(monster) => write!(
                f,
                "You escape. Behind you, {} heals its wounds.",
                object(monster)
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
            Self::Round { monster, round } => tell_round(f, &object(monster), round),
            Self::Wares => f.write_str("The merchant lays out elixirs, shields and swords."),
            Self::Bought(item) => tell_gain(f, "buy", item),
            Self::Found(item) => tell_gain(f, "find", item),
        }
    }
}
