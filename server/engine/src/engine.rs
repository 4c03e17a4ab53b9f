use std::{
    path::PathBuf,
    sync::{Mutex, OnceLock},
};

use parlor_games::{AnyGame, Dice, Rules, Stream, Table};
use parlor_protocol::{Action, Value};

use crate::{
    Budget, autopilot,
    dispatch::searchable,
    eval::Searchable,
    search::{self, Context, Transpositions},
    solver::Solution,
};

/// A position to think about.
#[derive(Debug, Clone)]
pub struct Question {
    pub game: AnyGame,
    /// Earlier positions, oldest first. Returning to one is scored as a draw.
    pub history: Vec<AnyGame>,
}

impl Question {
    pub fn new(game: AnyGame) -> Self {
        Self {
            game,
            history: Vec::new(),
        }
    }

    pub fn at(table: &Table, ply: u32) -> Self {
        Self {
            game: table.game_at(ply),
            history: table.before(ply),
        }
    }

    /// Whether perfect play here is a matter of looking in the table.
    pub fn is_solved(&self) -> bool {
        searchable!(&self.game, game => game.solved().is_some(), _ => false)
    }

    pub(crate) fn keys(&self) -> Vec<u64> {
        self.history
            .iter()
            .filter_map(|game| searchable!(game, game => Some(game.key()), _ => None))
            .collect()
    }
}

/// What the engine makes of a position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Verdict {
    pub value: Value,
    /// `None` in a finished position.
    pub best: Option<Action>,
    /// The depth that was completed and the positions that were visited; 0 where nothing was searched.
    pub depth: u32,
    pub nodes: u64,
}

impl Verdict {
    fn unsearched(value: Value, best: Option<Action>) -> Self {
        Self {
            value,
            best,
            depth: 0,
            nodes: 0,
        }
    }
}

/// Plays and analyses every game. Any number of threads can share one.
pub struct Engine {
    cache: Option<PathBuf>,
    solution: OnceLock<Solution>,
    /// Kept from one timed search to the next, which starts with what the last one learned.
    spare_transpositions: Mutex<Vec<Transpositions>>,
}

impl Engine {
    /// `folder` is where the Six Men's Morris table is kept between runs.
    pub fn new(folder: Option<PathBuf>) -> Self {
        let cache = folder.map(|folder| folder.join("six-mens-morris.table"));
        Self {
            cache,
            solution: OnceLock::new(),
            spare_transpositions: Mutex::default(),
        }
    }

    /// The Six Men's Morris table, read or built on first need.
    pub fn solution(&self, progress: &dyn Fn(u8)) -> &Solution {
        self.solution
            .get_or_init(|| Solution::obtain(self.cache.as_deref(), progress))
    }

    pub fn has_solution(&self) -> bool {
        self.solution.get().is_some()
    }

    /// The value and the best action. A budget of depth or nodes on one thread always gives the same answer.
    pub fn analyse(&self, question: &Question, budget: &Budget) -> Verdict {
        self.analyse_with(question, budget, &mut Dice::new(0, Stream::Computer(0)))
    }

    pub(crate) fn analyse_with(
        &self,
        question: &Question,
        budget: &Budget,
        dice: &mut Dice,
    ) -> Verdict {
        if let Some(outcome) = question.game.outcome() {
            let won = outcome.winner == Some(question.game.turn());
            return Verdict::unsearched(if won { Value::Win(0) } else { Value::Loss(0) }, None);
        }
        let solved = searchable!(&question.game, game => game.solved(), _ => None);
        if let Some(game) = solved
            && let Some((value, best)) = self.solution(&|_| {}).best(game, dice)
        {
            return Verdict::unsearched(value, Some(best));
        }
        searchable!(&question.game, game => self.search(game, question.keys(), budget), run => {
            Verdict::unsearched(Value::Eval(0), Some(autopilot::choose(&run.position()).into()))
        })
    }

    fn search<S: Searchable>(&self, game: &S, history: Vec<u64>, budget: &Budget) -> Verdict {
        let repeatable = budget.depth.is_some() || budget.nodes.is_some();
        let kept = self
            .spare_transpositions
            .lock()
            .ok()
            .filter(|_| !repeatable)
            .and_then(|mut kept| kept.pop());
        let bits = budget
            .nodes
            .map_or(20, |nodes| nodes.max(1).ilog2().clamp(12, 20));
        let transpositions = kept.unwrap_or_else(|| Transpositions::new(bits));
        let found = search::search(game, &Context::new(&transpositions, budget, history));
        if !repeatable && let Ok(mut kept) = self.spare_transpositions.lock() {
            kept.push(transpositions);
        }
        Verdict {
            value: found.value(),
            best: found.best.map(S::first_action),
            depth: found.depth as u32,
            nodes: found.nodes,
        }
    }
}
