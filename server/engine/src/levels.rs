//! The computer players. Below `best`, each sees a fixed distance and misjudges a little, as people do.

use parlor_games::Dice;
use parlor_protocol::{Action, Level};

use crate::{
    Budget, Engine, Question, autopilot,
    dispatch::searchable,
    eval::Searchable,
    search::{self, Context, PROVEN, Style, Transpositions, WIN, Worker},
    solver::Tabled,
};

/// `best` counts positions, not time, so that a seed repeats its games on any machine that is fast enough.
const BEST_NODES: u64 = 2_000_000;
/// What `hard` spends on finishing a game that it has won.
const FINISHING_NODES: u64 = 1_000_000;

#[derive(Debug, Clone, Copy)]
struct Skill {
    /// Turns searched after its own.
    depth: i32,
    /// How far it may misjudge a turn, in hundredths of a piece.
    noise: usize,
    /// How often, in percent, it does not think about the reply at all.
    lapses: usize,
}

impl Skill {
    fn of(level: Level, game: &impl Searchable) -> Self {
        match level {
            Level::Random | Level::Easy => Self {
                depth: 0,
                noise: 70,
                lapses: 40,
            },
            Level::Medium => Self {
                depth: 1,
                noise: 40,
                lapses: 3,
            },
            Level::Hard | Level::Best => Self {
                depth: game.hard_depth(),
                noise: 6,
                lapses: 0,
            },
        }
    }

    fn choose<S: Searchable>(
        self,
        game: &S,
        context: &Context<'_, S>,
        dice: &mut Dice,
    ) -> Option<Action> {
        let mut rated: Vec<(S::Move, i32)> = Vec::new();
        for turn in game.moves() {
            let next = game.make(turn);
            rated.push((
                turn,
                match next.outcome() {
                    Some(outcome) => outcome.winner.map_or(0, |_| WIN),
                    None => -next.evaluate(),
                },
            ));
        }
        if dice.below(100) >= self.lapses {
            let mut worker = Worker::new(context, Style::FullWidth);
            // If time runs out, the deepest look that covered every turn stands.
            for depth in 0..=self.depth {
                let deeper = rated
                    .iter()
                    .map(|&(turn, _)| Some((turn, worker.rate(game, turn, depth, -WIN, WIN)?)));
                let Some(deeper) = deeper.collect() else {
                    break;
                };
                rated = deeper;
            }
        }
        dice.shuffle(&mut rated);
        let mut judge = |score: i32| {
            if score.abs() >= PROVEN {
                score
            } else {
                score + dice.below(self.noise + 1) as i32
            }
        };
        rated
            .into_iter()
            .max_by_key(|&(_, score)| judge(score))
            .map(|(turn, _)| S::first_action(turn))
    }
}

/// The start of a long forced win, if the side to move is ahead in an ending and finds one in half its time.
fn finish<S: Tabled>(game: &S, question: &Question, budget: &Budget) -> Option<Action> {
    let is_ending = game.ending().is_some_and(|(_, too_many)| too_many == 0);
    if !is_ending || game.material() <= 0 {
        return None;
    }
    let budget = Budget {
        time: budget.time.map(|time| time / 2),
        ..budget.at_most(FINISHING_NODES)
    };
    search::squeeze(game, &budget, question.history()).map(S::first_action)
}

impl Engine {
    /// The action that a level plays, or `None` in a finished position. The budget's time and its `cancel`
    /// are respected. In Save the Tribe, every level above `random` is the autopilot.
    pub fn choose(
        &self,
        level: Level,
        question: &Question,
        budget: &Budget,
        dice: &mut Dice,
    ) -> Option<Action> {
        match level {
            _ if question.game.outcome().is_some() => None,
            Level::Random => dice.pick(&question.game.actions()),
            // A player that shuns every repetition makes progress.
            Level::Best => {
                self.analyse_with(
                    question,
                    question.history(),
                    &budget.at_most(BEST_NODES),
                    dice,
                )
                .best
            }
            _ => searchable!(&question.game, game => {
                let is_hard = level == Level::Hard;
                let transpositions = Transpositions::new(if is_hard { 16 } else { 10 });
                let mut history = question.history();
                history.keys.push(game.key());
                let context = Context::new(&transpositions, budget, history);
                let win = is_hard.then(|| finish(game, question, budget)).flatten();
                win.or_else(|| Skill::of(level, game).choose(game, &context, dice))
            }, run => {
                Some(autopilot::play(run).into())
            }),
        }
    }
}
