//! What an expedition's view has beside that of any run.

use parlor_protocol::tribe::{self, Item, MAX_STAMINA, Monster, Position, Reply};
use serde::Serialize;

use super::tribe::numbers;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Expedition {
    might: u8,
    stamina: u8,
    max_stamina: u8,
    score: u16,
    par: u16,
    wares: Vec<Ware>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Ware {
    item: &'static str,
    price: u8,
}

impl Expedition {
    pub fn of(position: &Position) -> Option<Self> {
        let expedition = position.expedition?;
        let wares = Item::WARES.into_iter().zip(expedition.chart.prices);
        let wares = wares.map(|((item, _), price)| Ware {
            item: item.as_str(),
            price,
        });
        Some(Self {
            might: expedition.might,
            stamina: expedition.stamina,
            max_stamina: MAX_STAMINA,
            score: expedition.score,
            par: expedition.chart.par,
            wares: wares.collect(),
        })
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Foe {
    /// The next first.
    moves: Vec<Move>,
    drops: Vec<u8>,
    loot: Option<&'static str>,
    /// Those two in words.
    spoils: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "MonsterMove"))]
struct Move {
    kind: &'static str,
    power: u8,
    text: String,
}

impl Foe {
    pub fn of(position: &Position, monster: Monster) -> Option<Self> {
        let foe = position.expedition?.chart.foes[monster];
        let moves = foe.moves.map(|it| Move {
            kind: it.tactic.as_str(),
            power: it.power,
            text: it.to_string(),
        });
        Some(Self {
            moves: moves.into(),
            drops: numbers(position.drops(monster)),
            loot: foe.loot.map(Item::as_str),
            spoils: parlor_words::spoils(position, monster),
        })
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "FightRound"))]
pub struct Round {
    dealt: u8,
    taken: u8,
    /// What becomes of the monster's move.
    #[cfg_attr(test, ts(type = r#""falls" | "stopped" | "made""#))]
    reply: &'static str,
}

impl From<tribe::Round> for Round {
    fn from(round: tribe::Round) -> Self {
        Self {
            dealt: round.dealt,
            taken: round.taken(),
            reply: match round.reply {
                Reply::Falls => "falls",
                Reply::Stopped(_) => "stopped",
                Reply::Made(_) => "made",
            },
        }
    }
}
