//! A player by rules of thumb, who looks no further than the monster's next move.

use parlor_protocol::tribe::{
    Action, MAX_HEALTH, Mode, Monster, Position, Reply, Round, Routes, Site, Tactic,
};

/// Below this it goes to the spring.
const LOW_HEALTH: u8 = 45;
const WORTH_A_BASH: u8 = 10;
const WORTH_A_BLOCK: u8 = 12;

/// The next action of an expedition that is not over.
pub fn choose(seen: &Position) -> Action {
    match seen.status.mode {
        Mode::Fight { .. } => drinking_first(seen, answer(seen)),
        Mode::Shop | Mode::Over => purchase(seen).unwrap_or(Action::Leave),
        Mode::Explore => step_towards(seen, goal(seen)),
    }
}

fn step_towards(seen: &Position, site: Site) -> Action {
    let step = |goal| Routes::new(seen).first_step(goal);
    seen.map.cell(site).and_then(step).unwrap_or(Action::Down)
}

fn forecast(seen: &Position, answer: Action) -> Option<Round> {
    seen.expedition?.forecast(answer)
}

/// An elixir if the answer would be the soldier's last, and otherwise the answer.
pub fn drinking_first(seen: &Position, answer: Action) -> Action {
    let is_fatal = forecast(seen, answer).is_some_and(|it| it.taken() >= seen.status.health);
    if is_fatal && seen.status.elixirs > 0 {
        Action::Elixir
    } else {
        answer
    }
}

/// Bashes a hard blow, a howl or a storm, blocks a hard blow that it cannot bash, and otherwise attacks.
fn answer(seen: &Position) -> Action {
    let Some(attack) = forecast(seen, Action::Attack) else {
        return Action::Attack;
    };
    let Reply::Made(coming) = attack.reply else {
        return Action::Attack;
    };
    let stops =
        |answer| forecast(seen, answer).is_some_and(|it| matches!(it.reply, Reply::Stopped(_)));
    let is_trick = matches!(coming.tactic, Tactic::Howl | Tactic::Storm);
    if stops(Action::Bash) && (is_trick || attack.taken() >= WORTH_A_BASH) {
        Action::Bash
    } else if stops(Action::Block) && attack.taken() >= WORTH_A_BLOCK {
        Action::Block
    } else {
        Action::Attack
    }
}

/// Swords, and elixirs for the last fight.
fn purchase(seen: &Position) -> Option<Action> {
    let action = match seen.status.keys.contains(Monster::LAST) {
        true => Action::BuyElixir,
        false => Action::BuySword,
    };
    let (_, price) = seen.expedition?.chart.offer(action)?;
    (price <= seen.status.coins).then_some(action)
}

/// The weakest monster that has a new key, or the last one. The spring and the merchant come first when they can help.
pub fn goal(seen: &Position) -> Site {
    let status = seen.status;
    let has_new_key = |monster| {
        seen.drops(monster)
            .iter()
            .any(|key| !status.keys.contains(key))
    };
    let open = status.keys.iter().filter(|&it| !seen.cleared.contains(it));
    let next = open.min_by_key(|&it| (it != Monster::LAST, !has_new_key(it), seen.strengths[it]));
    let next = next.unwrap_or(Monster::LAST);
    let enough = match next {
        Monster::LAST => MAX_HEALTH,
        _ => LOW_HEALTH,
    };
    if !seen.spring_spent && status.health < enough {
        Site::Spring
    } else if purchase(seen).is_some() {
        Site::Merchant
    } else {
        Site::Cave(next)
    }
}
