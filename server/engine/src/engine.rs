use std::{
    path::PathBuf,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use parlor_games::{AnyGame, Dice, NO_PROGRESS, Stream, Table};
use parlor_protocol::{Action, Value};

use crate::{
    Budget, autopilot,
    dispatch::searchable,
    eval::Searchable,
    lookup::look_up,
    search::{self, Context, History, Transpositions},
    solver::{Ending, Probe, Solution, Tabled, Tables},
};

/// How many transposition tables are kept between searches.
const MOST_SPARES: usize = 4;
/// A search gains from an ending's table once no more than this many pieces must go to get there.
const NEAR_ENDING: u32 = 2;

/// A position to think about.
#[derive(Debug, Clone)]
pub struct Question {
    pub game: AnyGame,
    /// Earlier positions, oldest first. Repetitions and the count towards `no_progress` are read
    /// from them. Leave it empty where the `repetition` option is off.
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

    /// The ending whose table is worth having for a search from here.
    pub fn ending(&self) -> Option<Ending> {
        let (ending, too_many) = searchable!(&self.game, game => game.ending(), _ => None)?;
        (too_many <= NEAR_ENDING && self.game.outcome().is_none()).then_some(ending)
    }

    pub(crate) fn history(&self) -> History {
        let key = |game: &AnyGame| searchable!(game, game => Some(game.key()), _ => None);
        let latest_first = self.history.iter().rev();
        let successors = std::iter::once(&self.game).chain(latest_first.clone());
        let steps = latest_first.zip(successors);
        let quiet = steps.take_while(|(game, next)| game.counts_towards_no_progress(next));
        let quiet_turns = quiet.take(NO_PROGRESS.into()).count() as u8;
        let rule_holds = !self.history.is_empty()
            && searchable!(&self.game, game => game.can_stall(), _ => false);
        History {
            keys: self.history.iter().filter_map(key).collect(),
            quiet_turns: rule_holds.then_some(quiet_turns),
        }
    }

    /// The history by which positions are valued: only a third occurrence is a draw.
    pub(crate) fn repeated_history(&self) -> History {
        searchable!(&self.game, game => self.history().only_repeated(game.key()), _ => History::default())
    }

    /// Whether the `repetition` option has ended the game.
    fn is_drawn(&self) -> bool {
        let earlier = self.history.iter().filter(|&game| *game == self.game);
        let stalled = self.history().quiet_turns == Some(NO_PROGRESS) && !self.game.is_mid_turn();
        self.game.outcome().is_none() && (earlier.count() >= 2 || stalled)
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
    solution: OnceLock<Arc<Solution>>,
    tables: Arc<Tables>,
    /// Kept from one timed search to the next, which starts with what the last one learned.
    spare_transpositions: Mutex<Vec<Transpositions>>,
}

impl Engine {
    /// `folder` is where tables are kept between runs.
    pub fn new(folder: Option<PathBuf>) -> Self {
        let within = |name| folder.as_ref().map(|folder| folder.join(name));
        Self {
            cache: within("six-mens-morris.table"),
            solution: OnceLock::new(),
            tables: Arc::new(Tables::new(within("endings"))),
            spare_transpositions: Mutex::default(),
        }
    }

    /// An engine with the same tables, which learns nothing from this one's searches.
    pub(crate) fn fork(&self) -> Self {
        Self {
            cache: self.cache.clone(),
            solution: self.solution.clone(),
            tables: self.tables.clone(),
            spare_transpositions: Mutex::default(),
        }
    }

    /// The ending tables. It has none until it is told to load or prepare one.
    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    /// The Six Men's Morris table, read or built on first need.
    pub fn solution(&self, progress: &dyn Fn(u8)) -> &Solution {
        self.shared_solution(progress)
    }

    fn shared_solution(&self, progress: &dyn Fn(u8)) -> &Arc<Solution> {
        let obtain = || Arc::new(Solution::obtain(self.cache.as_deref(), progress));
        self.solution.get_or_init(obtain)
    }

    /// The Six Men's Morris table, if it is this game's.
    pub(crate) fn solution_for<S: Tabled>(&self, game: &S) -> Option<Arc<dyn Probe<S>>> {
        game.solution(|| self.shared_solution(&|_| {}).clone())
    }

    /// The table of this game's endings, if it is in memory. Only a game that is near them keeps it there.
    pub(crate) fn ending_table<S: Tabled>(&self, game: &S) -> Option<Arc<dyn Probe<S>>> {
        let (ending, too_many) = game.ending()?;
        let table = if too_many <= NEAR_ENDING {
            self.tables.get(ending)
        } else {
            self.tables.peek(ending)
        };
        S::probing(table?)
    }

    /// The value and the best action. With the same tables, a budget of depth or nodes on one thread always
    /// gives the same answer.
    pub fn analyse(&self, question: &Question, budget: &Budget) -> Verdict {
        if question.is_drawn() {
            return Verdict::unsearched(Value::Draw, None);
        }
        let mut dice = Dice::new(0, Stream::Computer(0));
        self.analyse_with(question, question.repeated_history(), budget, &mut dice)
    }

    pub(crate) fn analyse_with(
        &self,
        question: &Question,
        history: History,
        budget: &Budget,
        dice: &mut Dice,
    ) -> Verdict {
        if let Some(outcome) = question.game.outcome() {
            let value = match outcome.winner {
                Some(winner) if winner == question.game.turn() => Value::Win(0),
                Some(_) => Value::Loss(0),
                None => Value::Draw,
            };
            return Verdict::unsearched(value, None);
        }
        let solved = searchable!(&question.game, game => game.solved(), _ => None);
        if let Some(game) = solved
            && let Some((value, best)) = self.solution(&|_| {}).best(game, dice)
        {
            return Verdict::unsearched(value, Some(best));
        }
        searchable!(&question.game, game => self.think(game, history, budget, dice), run => {
            Verdict::unsearched(Value::Eval(0), Some(autopilot::play(run).into()))
        })
    }

    /// Lends `work` a transposition table: a fresh one where the budget promises the same answer each time.
    pub(crate) fn with_transpositions<T>(
        &self,
        budget: &Budget,
        work: impl FnOnce(&Transpositions) -> T,
    ) -> T {
        if budget.depth.is_some() || budget.nodes.is_some() {
            return work(&Transpositions::for_nodes(budget.nodes.unwrap_or(u64::MAX)));
        }
        let spares = || {
            self.spare_transpositions
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        let kept = spares().pop();
        let transpositions = kept.unwrap_or_else(|| Transpositions::for_nodes(u64::MAX));
        let result = work(&transpositions);
        let mut spares = spares();
        if spares.len() < MOST_SPARES {
            spares.push(transpositions);
        }
        result
    }

    /// Looks the game up in its ending's table, or else searches it.
    fn think<S: Tabled>(
        &self,
        game: &S,
        history: History,
        budget: &Budget,
        dice: &mut Dice,
    ) -> Verdict {
        let table = self.ending_table(game);
        let table = table.as_deref();
        let known = table.and_then(|table| look_up(table, game, &history, dice));
        if let Some(known) = known.as_ref().filter(|known| known.is_sure) {
            return Verdict::unsearched(known.dtm.value(), Some(S::first_action(known.turn)));
        }
        let found = self.with_transpositions(budget, |transpositions| {
            let mut context = Context::new(transpositions, budget, history);
            context.table = table;
            search::search(game, &context)
        });
        // Until the search proves a win in time, the table's shortest way is the winner's best hope.
        let hope = known.filter(|known| known.dtm.is_win() && found.score < search::PROVEN);
        let best = hope.map(|known| known.turn);
        Verdict {
            value: search::score::to_value(found.score),
            best: best.or(found.best).map(S::first_action),
            depth: found.depth as u32,
            nodes: found.nodes,
        }
    }
}
