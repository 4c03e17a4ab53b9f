//! How bad each mistake of a game was, and how well each side played.
//!
//! Both come from how much of its [`advantage`](Value::advantage), on a scale from -1 to 1, an action
//! gives away. So a piece lost from a level position counts for more than one lost from a hopeless one.

use parlor_games::{AnyGame, Rules, Table};
use parlor_protocol::{
    Action, Seat, Value,
    study::{Judgement, Severity},
};

use crate::{Budget, Engine, Question};

/// A proven win that is put off by this many turns is an inaccuracy.
const DELAY: u16 = 10;
/// An action's accuracy falls by a factor of e for each so much advantage that it gives away.
const FALL: f32 = 0.45;
/// How far two estimates may differ by chance, for each man that is still in a hand. On an empty board, those
/// of two mirror images can be two thirds of a piece apart.
const DOUBT_A_MAN: i16 = 3;

/// Judges an action in `game` that is worth `played` where `best` could be had, both as the mover sees them.
/// `None` if it is good enough.
pub fn severity(game: &AnyGame, best: Value, played: Value) -> Option<Severity> {
    match given_away(game, best, played) {
        0.3.. => Some(Severity::Blunder),
        0.2.. => Some(Severity::Mistake),
        0.1.. => Some(Severity::Inaccuracy),
        _ => None,
    }
}

fn given_away(game: &AnyGame, best: Value, played: Value) -> f32 {
    let best = match (best, played) {
        (Value::Win(soon), Value::Win(late)) if late.saturating_sub(soon) >= DELAY => return 0.1,
        (Value::Eval(score), Value::Eval(_)) => Value::Eval(score.saturating_sub(doubt(game))),
        _ => best,
    };
    (best.advantage() - played.advantage()).max(0.0)
}

/// The gap between two estimates that is held against nobody.
fn doubt(game: &AnyGame) -> i16 {
    let AnyGame::Morris(game) = game else {
        return 0;
    };
    DOUBT_A_MAN * game.position().hand.map(i16::from).iter().sum::<i16>()
}

/// One ply of a game, for [`Engine::judge`].
#[derive(Debug, Clone)]
pub struct Step {
    question: Question,
    played: Option<Action>,
    ply: u32,
    plies: u32,
}

impl Step {
    /// Whether judging it is a matter of looking in the table.
    pub fn is_solved(&self) -> bool {
        self.question.is_solved()
    }

    /// The position to judge.
    pub fn question(&self) -> &Question {
        &self.question
    }
}

impl Engine {
    /// Judges a position and the action played there. The accuracy is for a [`Review`] to fill in.
    ///
    /// An action other than the best is searched again beside the best, to the same depth, so that no
    /// difference in depth passes for a mistake. Each of the two searches may spend the budget.
    pub fn judge(&self, step: &Step, budget: &Budget) -> Judgement {
        let question = &step.question;
        let verdict = self.analyse(question, budget);
        let mut judgement =
            Judgement::new(step.ply, step.plies, question.game.turn(), verdict.value);
        judgement.best = verdict.best;
        judgement.played = step.played.map(|action| (action, verdict.value));
        if let Some((best, played)) = verdict.best.zip(step.played)
            && best != played
        {
            let rivals = self.explore_among(question, &[best, played], budget);
            let own = rivals.candidates.iter().find(|it| it.action == played);
            if let Some((first, own)) = rivals.candidates.first().zip(own) {
                judgement.value = first.value;
                judgement.best = Some(first.action);
                judgement.played = Some((played, own.value));
                judgement.severity = own.severity;
            }
        }
        judgement
    }
}

/// A game's review, built up one ply at a time.
#[derive(Debug, Clone)]
pub struct Review {
    table: Table,
    judgements: Vec<Judgement>,
    /// By seat: the accuracy of each action that had an alternative, from 0 to 1.
    accuracies: [Vec<f32>; 2],
}

impl Review {
    /// One in which nothing has been judged yet.
    pub fn new(table: Table) -> Self {
        Self {
            table,
            judgements: Vec::new(),
            accuracies: Default::default(),
        }
    }

    /// Whether it is of the same game, under the same rules.
    pub fn is_of(&self, table: &Table) -> bool {
        let ply = table.ply();
        self.table.actions().eq(table.actions())
            && self.table.game_at(0) == table.game_at(0)
            && self.table.before(ply) == table.before(ply)
    }

    /// Those so far, from ply 0 on.
    pub fn judgements(&self) -> &[Judgement] {
        &self.judgements
    }

    /// What to judge next; `None` once the review is whole.
    pub fn next_step(&self) -> Option<Step> {
        let (ply, plies) = (self.judgements.len() as u32, self.table.ply());
        (ply <= plies).then(|| Step {
            question: Question::at(&self.table, ply),
            played: self.table.actions().nth(ply as usize),
            ply,
            plies,
        })
    }

    /// Takes in the judgement of the next step. Any other is dropped.
    pub fn add(&mut self, mut judgement: Judgement) {
        if judgement.ply as usize != self.judgements.len() {
            return;
        }
        let game = self.table.game_at(judgement.ply);
        let had_choice = game.actions().len() > 1;
        if let Some((_, played)) = judgement.played.filter(|_| had_choice) {
            let accuracy = (-given_away(&game, judgement.value, played) / FALL).exp();
            self.accuracies[judgement.seat].push(accuracy);
        }
        judgement.accuracy = Seat::ALL.map(|seat| self.accuracy(seat));
        self.judgements.push(judgement);
    }

    /// Halfway between the plain and the harmonic mean, so that one blunder shows in a long game.
    fn accuracy(&self, seat: Seat) -> Option<u8> {
        let each = &self.accuracies[seat];
        if each.is_empty() {
            return None;
        }
        let count = each.len() as f32;
        let mean = each.iter().sum::<f32>() / count;
        let harmonic = count / each.iter().map(|it| it.recip()).sum::<f32>();
        Some((100.0 * f32::midpoint(mean, harmonic)).round() as u8)
    }
}
