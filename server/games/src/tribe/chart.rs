//! Draws an expedition's map, and checks one that comes from a file. A match stores its whole map, so the numbers here
//! can change without harm to stored runs.

use parlor_protocol::{
    ParseError,
    tribe::{Chart, Foe, Item, Lair, Monster, Monster::*, Monsters, Move, Scenario, Tactic},
};

use super::world::{generated_map, holders, is_connected};
use crate::Dice;

/// Dealt among the six lesser monsters.
const LOOT: [Item; 6] = [
    Item::Sword,
    Item::Shield,
    Item::Elixir,
    Item::Elixir,
    Item::Coin,
    Item::Coin,
];
const LEAST_PRICE: u8 = 2;

/// A monster's way of fighting: its health, as a percentage of the usual, and its moves.
fn nature(monster: Monster) -> (usize, [(Tactic, usize); 4]) {
    use Tactic::*;
    match monster {
        M1 => (100, [(Strike, 7), (Strike, 13), (Strike, 7), (Sting, 25)]),
        M2 => (80, [(Sting, 10), (Strike, 28), (Sting, 10), (Strike, 17)]),
        M3 => (100, [(Howl, 4), (Strike, 8), (Strike, 8), (Strike, 20)]),
        M4 => (90, [(Strike, 10), (Feed, 17), (Strike, 25), (Strike, 13)]),
        M5 => (120, [(Strike, 10), (Storm, 10), (Crush, 28), (Rest, 0)]),
        M6 => (110, [(Strike, 16), (Crush, 31), (Strike, 6), (Crush, 11)]),
        M7 => (100, [(Howl, 3), (Sting, 15), (Storm, 10), (Crush, 28)]),
    }
}

/// A monster that is `depth` keys away, with its full health. Some are runts, and some giants.
fn raise(monster: Monster, depth: usize, dice: &mut Dice) -> (u8, [Move; 4]) {
    let (build, moves) = nature(monster);
    let (size, usual_health) = match monster {
        Monster::LAST => (100, 100),
        _ => ([85, 100, 100, 125][dice.below(4)], 50 + 14 * depth),
    };
    let health = (usual_health * build * size / 50_000 + dice.below(4)) * 5;
    let mut moves = moves.map(|(tactic, power)| {
        let power = match tactic {
            Tactic::Howl => power + dice.below(2),
            _ => power * (size + 7 * depth + dice.below(29) - 14) / 100,
        } as u8;
        Move { tactic, power }
    });
    moves.rotate_left(dice.below(4));
    // An opening storm would leave no stamina for the crush after it, whatever the answer.
    if moves[0].tactic == Tactic::Storm {
        moves.rotate_right(1);
    }
    (health as u8, moves)
}

/// A map with no par, which may be one that cannot be won.
///
/// The lesser monsters live in three pairs. The first pair's caves are open, and each pair holds the keys to the next,
/// so there are two ways to the artifact, and three caves that either leaves out.
pub fn draw(dice: &mut Dice) -> Scenario {
    let map = generated_map(dice);
    let (mut order, mut loot) = (Monster::ALL, LOOT);
    dice.shuffle(&mut order[..LOOT.len()]);
    dice.shuffle(&mut loot);

    let mut drops = [Monsters::default(); 7];
    for (place, &key) in order.iter().enumerate().skip(2) {
        drops[order[place - 2]].extend([key]);
        if dice.below(3) == 0 {
            drops[order[(place - 2) ^ 1]].extend([key]);
        }
    }

    let mut lairs = [Lair::default(); 7];
    let foes = Monster::ALL.map(|monster| {
        let place = order.iter().take_while(|&&it| it != monster).count();
        let (strength, moves) = raise(monster, place / 2, dice);
        lairs[monster] = Lair {
            strength: Some(strength),
            drops: drops[monster],
            hint: holders(&drops, monster),
        };
        let loot = loot.get(place).copied();
        Foe { moves, loot }
    });
    let prices = [0, dice.below(2), dice.below(2)].map(|more| LEAST_PRICE + more as u8);
    Scenario {
        map,
        lairs,
        heals: Vec::new(),
        chart: Some(Chart {
            foes,
            prices,
            par: 0,
        }),
    }
}

/// The caves that are open from the start: those whose keys nobody holds.
pub(super) fn first_keys(lairs: &[Lair; 7]) -> Monsters {
    let is_open = |&monster: &Monster| lairs[monster].hint.is_empty();
    Monster::ALL.into_iter().filter(is_open).collect()
}

/// Refuses a map that could not be played to its end, or whose numbers are far from those of a drawn one.
pub(super) fn check(scenario: &Scenario, chart: &Chart) -> Result<(), ParseError> {
    let require =
        |holds: bool, message: &str| holds.then_some(()).ok_or_else(|| ParseError::new(message));
    let Scenario { map, lairs, .. } = scenario;
    require(
        map.merchant.is_some() && is_connected(map),
        "an expedition's map has a merchant, and no part that is cut off",
    )?;
    require(
        lairs
            .iter()
            .all(|lair| matches!(lair.strength, Some(1..=200))),
        "in an expedition, each monster's health is given, from 1 to 200",
    )?;
    require(
        chart.prices.iter().all(|&price| price >= LEAST_PRICE),
        "a price is at least 2 coins",
    )?;
    let found = |item| {
        chart
            .foes
            .iter()
            .filter(|foe| foe.loot == Some(item))
            .count()
    };
    require(
        Item::ALL.into_iter().all(|item| found(item) <= 2),
        "at most two monsters keep the same item",
    )?;
    let makes = |foe: &Foe, tactic| foe.moves.iter().any(|it| it.tactic == tactic);
    let does_both = |foe| makes(foe, Tactic::Howl) && makes(foe, Tactic::Feed);
    require(
        !chart.foes.iter().any(does_both),
        "no monster both howls and feeds",
    )?;

    let drops = lairs.map(|lair| lair.drops);
    let is_told = |key: Monster| lairs[key].hint == holders(&drops, key);
    require(
        Monster::ALL.into_iter().all(is_told),
        "each cave's hint names the monsters that drop its key",
    )?;
    let mut keys = first_keys(lairs);
    for _ in Monster::ALL {
        let lesser = keys.iter().filter(|&key| key != Monster::LAST);
        keys.extend(lesser.flat_map(|key| drops[key].iter()));
    }
    require(
        keys.contains(Monster::LAST),
        "no chain of keys leads to the artifact",
    )
}
