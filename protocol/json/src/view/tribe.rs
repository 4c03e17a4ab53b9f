use parlor_protocol::{
    Note, Scene, Seat,
    tribe::{self, Cell, MAX_HEALTH, Mode, Monster, Monsters, Position, Routes},
};
use serde::Serialize;

use super::expedition::{Expedition, Foe, Round};

/// The row and the column, from 1.
type Coordinates = [u8; 2];

fn coordinates(cell: Cell) -> Coordinates {
    [cell.row(), cell.column()]
}

pub fn number(monster: Monster) -> u8 {
    monster as u8 + 1
}

pub fn numbers(monsters: Monsters) -> Vec<u8> {
    monsters.iter().map(number).collect()
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TribeFields"))]
pub struct View {
    turn: u8,
    side: u8,
    #[cfg_attr(test, ts(type = r#""explore" | "fight" | "shop" | "over""#))]
    mode: &'static str,
    soldier: Soldier,
    caves: Vec<Cave>,
    spring: Spring,
    merchant: Option<Merchant>,
    fight: Option<Fight>,
    /// By row and column: the first `move` of the shortest way there.
    routes: Vec<Vec<Option<&'static str>>>,
    menu: Vec<Action>,
    legal: Vec<Action>,
    last: Option<Action>,
    /// What the player is to do now.
    task: String,
    /// The state's `messages`, with the monsters called by their names.
    story: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    expedition: Option<Expedition>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Soldier {
    cell: Coordinates,
    health: u8,
    max_health: u8,
    elixirs: u8,
    defence: u8,
    coins: u8,
    keys: Vec<u8>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Cave {
    monster: u8,
    cell: Coordinates,
    state: &'static str,
    artifact: bool,
    strength: Option<u8>,
    key_with: Vec<u8>,
    name: &'static str,
    /// `key_with` in words, while the cave is locked.
    key_text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    foe: Option<Foe>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Spring {
    cell: Coordinates,
    spent: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Merchant {
    cell: Coordinates,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Fight {
    monster: u8,
    health: u8,
    strength: u8,
}

impl View {
    pub fn new(scene: &Scene<Position, tribe::Action>, notes: &[Note]) -> Self {
        let position = &scene.position;
        let status = position.status;
        let (mode, fight) = match status.mode {
            Mode::Explore => ("explore", None),
            Mode::Fight { monster, health } => {
                let fight = Fight {
                    monster: number(monster),
                    health,
                    strength: position.strengths[monster].unwrap_or(health),
                };
                ("fight", Some(fight))
            }
            Mode::Shop => ("shop", None),
            Mode::Over => ("over", None),
        };
        let from_here = |&action: &tribe::Action| Action {
            to: status.cell.step(action).map(coordinates),
            key: position.key(action),
            text: parlor_words::forecast(position, action),
            warning: parlor_words::last_warning(position, action),
            round: position
                .expedition
                .and_then(|it| it.forecast(action))
                .map(Round::from),
            price: position
                .expedition
                .and_then(|it| Some(it.chart.offer(action)?.1)),
            stamina: position
                .expedition
                .and(parlor_words::stamina_change(action)),
            ..action.into()
        };
        let caves = Monster::ALL.map(|monster| Cave::new(position, monster));
        Self {
            turn: Seat::One.number(),
            side: Cell::SIDE,
            mode,
            soldier: Soldier {
                cell: coordinates(status.cell),
                health: status.health,
                max_health: MAX_HEALTH,
                elixirs: status.elixirs,
                defence: status.defence,
                coins: status.coins,
                keys: numbers(status.keys),
            },
            caves: caves.into(),
            spring: Spring {
                cell: coordinates(position.map.spring),
                spent: position.spring_spent,
            },
            merchant: position.map.merchant.map(|cell| Merchant {
                cell: coordinates(cell),
            }),
            fight,
            routes: routes(position),
            menu: position.menu().iter().map(from_here).collect(),
            legal: scene.legal.iter().map(from_here).collect(),
            last: scene.last.map(|action| Action {
                key: position.key(action),
                ..action.into()
            }),
            task: parlor_words::run_task(position),
            story: notes.iter().map(parlor_words::note).collect(),
            expedition: Expedition::of(position),
        }
    }
}

fn routes(position: &Position) -> Vec<Vec<Option<&'static str>>> {
    let routes = Routes::new(position);
    let first_move = |row, column| Some(routes.first_step(Cell::new(row, column))?.as_str());
    let row = |row| {
        (1..=Cell::SIDE)
            .map(|column| first_move(row, column))
            .collect()
    };
    (1..=Cell::SIDE).map(row).collect()
}

impl Cave {
    fn new(position: &Position, monster: Monster) -> Self {
        let state = if position.cleared.contains(monster) {
            "cleared"
        } else if position.status.keys.contains(monster) {
            "open"
        } else {
            "locked"
        };
        Self {
            monster: number(monster),
            cell: coordinates(position.map.caves[monster]),
            state,
            artifact: monster == Monster::LAST,
            strength: position.strengths[monster],
            key_with: numbers(position.hints[monster]),
            name: monster.name(),
            key_text: parlor_words::key_hint(position, monster),
            foe: Foe::of(position, monster),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TribeAction"))]
pub struct Action {
    r#move: &'static str,
    key: char,
    /// The cell that a step aims at.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    to: Option<Coordinates>,
    /// In an expedition: what it would come to, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    text: Option<String>,
    /// The same for a round of a fight, as data.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    round: Option<Round>,
    /// What it does to the soldier's stamina, such as `+1`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    stamina: Option<&'static str>,
    /// What to ask first, if it would kill him.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    warning: Option<String>,
    /// In coins.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    price: Option<u8>,
}

impl From<tribe::Action> for Action {
    fn from(action: tribe::Action) -> Self {
        Self {
            r#move: action.as_str(),
            key: action.key(),
            to: None,
            text: None,
            round: None,
            stamina: None,
            warning: None,
            price: None,
        }
    }
}
