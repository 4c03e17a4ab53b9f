//! What an action caused, as data.

use parlor_protocol::{Note as Wire, onitama::Square};
use serde::Serialize;

use super::{
    expedition::Round,
    morris::Letters,
    tribe::{number, numbers},
};
use crate::word::Word;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Note {
    Mill {
        seat: u8,
        points: Letters,
    },
    Capture {
        seat: u8,
        square: Word<Square>,
        master: bool,
    },
    Hint {
        monster: u8,
        holders: Vec<u8>,
    },
    Cleared {
        monster: u8,
    },
    Fight {
        monster: u8,
        health: u8,
    },
    Blow {
        monster: u8,
        left: u8,
        taken: u8,
    },
    Kill {
        monster: u8,
        keys: Vec<u8>,
        coin: bool,
    },
    Escape {
        monster: u8,
    },
    Healed {
        amount: u8,
    },
    Spring,
    DrySpring,
    Shop,
    BoughtElixir,
    BoughtShield,
    CannotAfford {
        price: u8,
    },
    LeftShop,
    Artifact,
    Death,
    Round {
        monster: u8,
        #[serde(flatten)]
        round: Round,
    },
    Bought {
        item: &'static str,
    },
    Found {
        item: &'static str,
    },
}

impl From<Wire> for Note {
    fn from(note: Wire) -> Self {
        match note {
            Wire::Mill { seat, points } => Self::Mill {
                seat: seat.number(),
                points: Letters(points),
            },
            Wire::Capture {
                seat,
                square,
                master,
            } => Self::Capture {
                seat: seat.number(),
                square: Word(square),
                master,
            },
            Wire::Hint { monster, holders } => Self::Hint {
                monster: number(monster),
                holders: numbers(holders),
            },
            Wire::Cleared(monster) => Self::Cleared {
                monster: number(monster),
            },
            Wire::Fight { monster, health } => Self::Fight {
                monster: number(monster),
                health,
            },
            Wire::Blow {
                monster,
                left,
                taken,
            } => Self::Blow {
                monster: number(monster),
                left,
                taken,
            },
            Wire::Kill {
                monster,
                keys,
                coin,
            } => Self::Kill {
                monster: number(monster),
                keys: numbers(keys),
                coin,
            },
            Wire::Escape(monster) => Self::Escape {
                monster: number(monster),
            },
            Wire::Healed(amount) => Self::Healed { amount },
            Wire::Spring => Self::Spring,
            Wire::DrySpring => Self::DrySpring,
            Wire::Shop | Wire::Wares => Self::Shop,
            Wire::BoughtElixir => Self::BoughtElixir,
            Wire::BoughtShield => Self::BoughtShield,
            Wire::CannotAfford { price } => Self::CannotAfford { price },
            Wire::LeftShop => Self::LeftShop,
            Wire::Artifact => Self::Artifact,
            Wire::Death => Self::Death,
            Wire::Round { monster, round } => Self::Round {
                monster: number(monster),
                round: round.into(),
            },
            Wire::Bought(item) => Self::Bought {
                item: item.as_str(),
            },
            Wire::Found(item) => Self::Found {
                item: item.as_str(),
            },
        }
    }
}
