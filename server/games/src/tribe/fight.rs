//! An expedition's fights. They have no dice.

use parlor_protocol::tribe::{Action, MAX_STAMINA, Move, Reply, Round, Tactic};

/// The stamina with which each fight begins.
pub(super) const FIRST_STAMINA: u8 = 1;

/// What stays the same throughout a fight.
#[derive(Debug, Clone, Copy)]
pub struct Matchup {
    /// The monster's, in order, before any howl or shield.
    pub moves: [Move; 4],
    /// The monster's full health.
    pub strength: u8,
    /// What a blow of the soldier's takes.
    pub might: u8,
    /// What is taken off each blow of the monster's.
    pub defence: u8,
}

/// What changes from round to round, but for the soldier's health.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Fight {
    /// The monster's.
    pub health: u8,
    /// The soldier's.
    pub stamina: u8,
    /// Which of its moves comes next.
    next: u8,
    /// What its howls have added to each blow.
    rage: u8,
}

impl Matchup {
    /// The fight before its first round.
    pub fn start(&self) -> Fight {
        Fight {
            health: self.strength,
            stamina: FIRST_STAMINA,
            ..Fight::default()
        }
    }

    /// The monster's moves from the next on, each blow as hard as it would land if no move before it were made.
    pub fn coming(&self, fight: Fight) -> [Move; 4] {
        [0, 1, 2, 3].map(|later| self.move_at(fight, later))
    }

    fn move_at(&self, fight: Fight, later: u8) -> Move {
        let mut coming = self.moves[usize::from(fight.next + later) % self.moves.len()];
        if coming.tactic.is_blow() {
            let enraged = coming.power.saturating_add(fight.rage);
            coming.power = enraged.saturating_sub(self.defence);
        }
        coming
    }

    /// Plays a round; `None` unless the action is an answer that the soldier has the stamina for.
    pub fn round(&self, mut fight: Fight, answer: Action) -> Option<(Fight, Round)> {
        let mut coming = self.move_at(fight, 0);
        let tactic = coming.tactic;
        let blow = self
            .might
            .saturating_mul(1 + u8::from(tactic == Tactic::Rest));
        let (stamina, blow, stops) = match answer {
            Action::Attack => ((fight.stamina + 1).min(MAX_STAMINA), blow, false),
            Action::Block => {
                let stops = tactic.is_blow() && tactic != Tactic::Sting;
                (fight.stamina.checked_sub(1)?, 0, stops)
            }
            Action::Bash => {
                let stops = !matches!(tactic, Tactic::Crush | Tactic::Rest);
                (fight.stamina.checked_sub(2)?, blow, stops)
            }
            _ => return None,
        };
        let dealt = blow.min(fight.health);
        fight.health -= dealt;
        fight.stamina = stamina;
        fight.next = (fight.next + 1) % self.moves.len() as u8;
        let reply = if fight.health == 0 {
            Reply::Falls
        } else if stops {
            Reply::Stopped(tactic)
        } else {
            match tactic {
                Tactic::Storm => fight.stamina = 0,
                Tactic::Howl => fight.rage = fight.rage.saturating_add(coming.power),
                Tactic::Feed => {
                    coming.power = coming.power.min(self.strength - fight.health);
                    fight.health += coming.power;
                }
                Tactic::Strike | Tactic::Sting | Tactic::Crush | Tactic::Rest => {}
            }
            Reply::Made(coming)
        };
        let round = Round {
            answer,
            dealt,
            reply,
        };
        Some((fight, round))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What the soldier deals and takes, and the fight's health, stamina and rage afterwards.
    fn first_round(coming: &str, answer: Action) -> [u8; 5] {
        let matchup = Matchup {
            moves: [coming.parse().unwrap(); 4],
            strength: 50,
            might: 10,
            defence: 3,
        };
        let fight = Fight {
            health: 45,
            stamina: 2,
            ..matchup.start()
        };
        let (after, round) = matchup.round(fight, answer).unwrap();
        let Fight { health, rage, .. } = after;
        [round.dealt, round.taken(), health, after.stamina, rage]
    }

    #[test]
    fn each_answer_meets_each_move_as_the_rules_say() {
        #[rustfmt::skip]
        let table = [
            //             attack              block               bash
            ("strike 12", [[10, 9, 35, 3, 0], [0, 0, 45, 1, 0], [10, 0, 35, 0, 0]]),
            ("sting 12",  [[10, 9, 35, 3, 0], [0, 9, 45, 1, 0], [10, 0, 35, 0, 0]]),
            ("crush 12",  [[10, 9, 35, 3, 0], [0, 0, 45, 1, 0], [10, 9, 35, 0, 0]]),
            ("storm 2",   [[10, 0, 35, 0, 0], [0, 0, 45, 1, 0], [10, 0, 35, 0, 0]]),
            ("howl 4",    [[10, 0, 35, 3, 4], [0, 0, 45, 1, 4], [10, 0, 35, 0, 0]]),
            ("feed 12",   [[10, 0, 47, 3, 0], [0, 0, 50, 1, 0], [10, 0, 35, 0, 0]]),
            ("rest",      [[20, 0, 25, 3, 0], [0, 0, 45, 1, 0], [20, 0, 25, 0, 0]]),
        ];
        for (coming, expected) in table {
            let found = Action::ANSWERS.map(|answer| first_round(coming, answer));
            assert_eq!(found, expected, "{coming}");
        }
    }
}
