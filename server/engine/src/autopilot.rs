//! Plays Save the Tribe from what a player can see, and plans for the worst dice. An expedition has none.

use parlor_games::{
    Rules,
    tribe::{BLOW, SHIELD_PRICE, Tribe},
};
use parlor_protocol::tribe::{Action, Mode, Monster, Position, Routes};

use crate::expedition;

/// The strongest monster survives six blows, and answers each.
const MOST_BLOWS_TAKEN: u8 = 6;
const LEAST_HEAL: u8 = 15;

/// The next action of a run that is not over.
pub fn play(run: &Tribe) -> Action {
    match run.chart() {
        Some(_) => expedition::advise(run).action,
        None => choose(&run.position()),
    }
}

/// The same for any variant but `expedition`.
pub fn choose(seen: &Position) -> Action {
    let status = seen.status;
    let blow = BLOW.saturating_sub(status.defence);
    let wants_shield = status.coins >= SHIELD_PRICE && blow > 0;
    match status.mode {
        Mode::Fight { health, .. } if health <= BLOW || status.health > blow => Action::Attack,
        Mode::Fight { .. } if status.elixirs > 0 => Action::Elixir,
        Mode::Fight { .. } => Action::Escape,
        Mode::Shop if wants_shield => Action::BuyShield,
        Mode::Shop | Mode::Over => Action::Leave,
        Mode::Explore => {
            let cave = next_cave(seen);
            let reserve =
                u16::from(status.health) + u16::from(status.elixirs) * u16::from(LEAST_HEAL);
            let risky = status.keys.contains(cave) && reserve <= (MOST_BLOWS_TAKEN * blow).into();
            // The spring must carry the soldier to the next shield, so the shield comes first if more fights
            // may follow.
            let last_chance = cave == Monster::LAST && !seen.spring_spent;
            let goal = match seen.map.merchant {
                Some(merchant) if risky && wants_shield && !last_chance => merchant,
                _ if risky && !seen.spring_spent => seen.map.spring,
                _ => seen.map.caves[cave],
            };
            Routes::new(seen).first_step(goal).unwrap_or(Action::Down)
        }
    }
}

/// Follows the hints back from the artifact to the first cave that can be fought, or has yet to be asked.
fn next_cave(seen: &Position) -> Monster {
    let mut caves = vec![Monster::LAST];
    let mut asked = 0;
    while let Some(&cave) = caves.get(asked) {
        if let Some(&open) = caves.iter().find(|&&cave| seen.status.keys.contains(cave)) {
            return open;
        }
        if seen.hints[cave].is_empty() {
            return cave;
        }
        let holders = seen.hints[cave]
            .iter()
            .filter(|holder| !caves.contains(holder) && !seen.cleared.contains(*holder));
        caves.extend(holders.collect::<Vec<_>>());
        asked += 1;
    }
    Monster::LAST
}
