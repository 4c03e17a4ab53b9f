//! The best ways through one fight.

use std::rc::Rc;

use parlor_games::tribe::{Fight, Matchup};
use parlor_protocol::tribe::{Action, Item, MAX_HEALTH};
use rustc_hash::FxHashMap;

/// Elixirs are drunk only when a blow would kill. Up to this power, none of them is wasted on full health.
const HARDEST_BLOW: u8 = MAX_HEALTH - Item::Elixir.effect();
/// No soldier has more health and elixirs than this.
const MOST_DAMAGE: u16 = 320;

/// A way to win a fight.
#[derive(Debug)]
pub struct Line {
    pub answers: Vec<Action>,
    /// The health that it costs.
    pub damage: u16,
}

struct Step {
    fight: Fight,
    damage: u16,
    /// The step before, and the answer that led from there.
    from: Option<(usize, Action)>,
}

/// The quickest line, and then each longer one that costs less health than all before it.
pub fn lines(matchup: &Matchup, fight: Fight) -> Vec<Rc<Line>> {
    let mut lines: Vec<Line> = Vec::new();
    let mut least_damage = FxHashMap::from_iter([(fight, 0)]);
    let mut steps = vec![Step {
        fight,
        damage: 0,
        from: None,
    }];
    // Breadth first, so whatever is reached again has taken at least as many rounds.
    let mut index = 0;
    while let Some(&Step { fight, damage, .. }) = steps.get(index) {
        for answer in Action::ANSWERS {
            let Some((fight, round)) = matchup.round(fight, answer) else {
                continue;
            };
            let damage = damage + u16::from(round.taken());
            let to_beat = lines.last().map_or(MOST_DAMAGE, |line| line.damage);
            if damage >= to_beat || round.taken() > HARDEST_BLOW {
                continue;
            }
            let from = Some((index, answer));
            if fight.health == 0 {
                let back = std::iter::successors(from, |&(step, _)| steps[step].from);
                let mut answers: Vec<_> = back.map(|(_, answer)| answer).collect();
                answers.reverse();
                lines.pop_if(|line| line.answers.len() == answers.len());
                lines.push(Line { answers, damage });
            } else if least_damage.get(&fight).is_none_or(|&least| damage < least) {
                least_damage.insert(fight, damage);
                steps.push(Step {
                    fight,
                    damage,
                    from,
                });
            }
        }
        index += 1;
    }
    lines.into_iter().map(Rc::new).collect()
}
