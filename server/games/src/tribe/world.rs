//! Lays out a run: the map, the chain of keys, and every roll that it can need.

use parlor_protocol::{
    ParseError, Variant,
    tribe::{Cell, Map, Monster, Monster::*, Monsters, Routes, Scenario},
};

use crate::Dice;

pub(super) const FIRST_KEYS: [Monster; 2] = [M1, M5];
const STRENGTHS: [u8; 5] = [30, 40, 50, 60, 70];
const HEALS: [u8; 6] = [15, 16, 17, 18, 19, 20];

/// Two elixirs to start with, and one for each coin that can be spent.
const MOST_ELIXIRS: usize = 8;

/// A run's secrets.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct World {
    pub strengths: [u8; 7],
    pub drops: [Monsters; 7],
    pub hints: [Monsters; 7],
    pub heals: [u8; MOST_ELIXIRS],
}

impl World {
    pub fn new(variant: Variant, layout: &mut Dice, rolls: &mut Dice) -> (Map, Self) {
        let (map, drops) = if variant == Variant::Generated {
            (generated_map(layout), generated_drops(layout))
        } else {
            let caves = [(4, 1), (3, 3), (5, 3), (5, 5), (1, 4), (3, 5), (4, 7)]
                .map(|(r, c)| Cell::new(r, c));
            let merchant = (variant == Variant::Merchant).then(|| Cell::new(7, 7));
            let drops: [&[Monster]; 7] =
                [&[M2, M3], &[M3, M6], &[M4], &[], &[M2, M6], &[M4, M7], &[]];
            (
                Map {
                    caves,
                    spring: Cell::new(7, 4),
                    merchant,
                },
                drops.map(|keys| keys.iter().copied().collect()),
            )
        };
        let world = Self {
            strengths: [(); 7].map(|()| STRENGTHS[rolls.below(STRENGTHS.len())]),
            heals: [(); MOST_ELIXIRS].map(|()| HEALS[rolls.below(HEALS.len())]),
            hints: Monster::ALL.map(|key| holders(&drops, key)),
            drops,
        };
        (map, world)
    }

    /// The world of a recorded run. What that run never saw cannot affect its replay.
    pub fn recorded(scenario: &Scenario) -> Result<Self, ParseError> {
        let Scenario {
            map,
            lairs,
            heals: seen,
            chart,
        } = scenario;
        let sites = Cell::all()
            .filter(|&cell| cell != Cell::START && map.site(cell).is_some())
            .count();
        if sites != map.caves.len() + 1 + usize::from(map.merchant.is_some()) {
            return Err(ParseError::new("two things on the map share a cell"));
        }
        let strengths = lairs.map(|lair| lair.strength.unwrap_or(STRENGTHS[0]));
        if let Some(chart) = chart {
            super::chart::check(scenario, chart)?;
        } else if let Some(strength) = strengths
            .iter()
            .find(|strength| !STRENGTHS.contains(strength))
        {
            return Err(ParseError::new(format!(
                "a monster's health is 30, 40, 50, 60 or 70, not {strength}"
            )));
        }
        if seen.len() > MOST_ELIXIRS || seen.iter().any(|&heal| heal > 20) {
            return Err(ParseError::new(
                "a run has at most 8 elixirs, and each heals at most 20",
            ));
        }
        let heals = std::array::from_fn(|i| seen.get(i).copied().unwrap_or(HEALS[0]));
        Ok(Self {
            strengths,
            drops: lairs.map(|lair| lair.drops),
            hints: lairs.map(|lair| lair.hint),
            heals,
        })
    }
}

/// The monsters that drop a key.
pub(super) fn holders(drops: &[Monsters; 7], key: Monster) -> Monsters {
    let holds = |&monster: &Monster| drops[monster].contains(key);
    Monster::ALL.into_iter().filter(holds).collect()
}

/// Whether the sites cut off no part of the desert, and can each be walked up to.
pub(super) fn is_connected(map: &Map) -> bool {
    let routes = Routes::from_cell(map, Cell::START);
    Cell::all().all(|cell| cell == Cell::START || routes.distance(cell) > 0)
}

/// Scatters the sites until the map is connected.
pub(super) fn generated_map(dice: &mut Dice) -> Map {
    let mut cells: Vec<Cell> = Cell::all().filter(|&cell| cell != Cell::START).collect();
    loop {
        dice.shuffle(&mut cells);
        let map = Map {
            caves: std::array::from_fn(|i| cells[i]),
            spring: cells[7],
            merchant: Some(cells[8]),
        };
        if is_connected(&map) {
            return map;
        }
    }
}

/// Opens the locked caves in a random order, the artifact's last, and hands each key to one or two
/// monsters that come before it.
///
/// Any such chain can be won with the worst dice. A fight costs at most 60 health, so the first two are
/// survived with the two elixirs. Their coins buy a shield, and after the spring the next two cost at most
/// 30 each. Their coins buy a second shield, and nothing gets through that.
fn generated_drops(dice: &mut Dice) -> [Monsters; 7] {
    let mut order = [M1, M5, M2, M3, M4, M6, M7];
    dice.shuffle(&mut order[..2]);
    dice.shuffle(&mut order[2..6]);
    let mut drops = [Monsters::default(); 7];
    for (place, &key) in order.iter().enumerate().skip(FIRST_KEYS.len()) {
        // Holders come from the three caves before, so that the artifact is never a single fight away.
        let earlier = &order[place.saturating_sub(3)..place];
        for _ in 0..2 {
            drops[earlier[dice.below(earlier.len())]].extend([key]);
        }
    }
    drops
}
