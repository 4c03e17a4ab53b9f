//! The value of every legal action, for an analysis board.

use std::cmp::Reverse;

use parlor_games::AnyGame;
use parlor_protocol::{Action, Value, study::Candidate};

use crate::{
    Budget, Engine, Question,
    dispatch::searchable,
    eval::Searchable,
    lookup, review,
    search::{self, Context, History, Style, WIN, Worker, score},
    solver::Dtm,
};

/// The most turns in a best line.
const LONGEST_LINE: usize = 16;
/// The positions that may be searched for each turn of the best line, once its result is proven.
const NODES_A_TURN: u64 = 10_000;

/// Every legal action of a position.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Exploration {
    /// Best first. There are none in a finished game, or in Save the Tribe.
    pub candidates: Vec<Candidate>,
    /// How many turns deep every action has been searched; 0 where nothing had to be.
    pub depth: u32,
    /// Whether every value is proven and as short as can be, so that more time would change nothing.
    pub exact: bool,
}

impl Engine {
    /// Rates every legal action, more and more deeply, until the budget is spent or all is exact.
    pub fn explore(&self, question: &Question, budget: &Budget) -> Exploration {
        self.explore_among(question, &question.game.actions(), budget)
    }

    /// The same, for these actions alone.
    pub(crate) fn explore_among(
        &self,
        question: &Question,
        actions: &[Action],
        budget: &Budget,
    ) -> Exploration {
        if question.game.outcome().is_some() {
            return Exploration {
                exact: true,
                ..Exploration::default()
            };
        }
        // Six Men's Morris is looked up, and its table ignores the `repetition` option.
        let history = if question.is_solved() {
            History::default()
        } else {
            question.repeated_history()
        };
        searchable!(&question.game, game => {
            let table = self.solution_for(game).or_else(|| self.ending_table(game));
            self.with_transpositions(budget, |transpositions| {
                let mut context = Context::new(transpositions, budget, history);
                context.table = table.as_deref();
                Explorer::new(&question.game, game, actions, &context).run()
            })
        }, _ => Exploration::default())
    }
}

/// What is known of one whole turn.
struct Rated<M> {
    turn: M,
    score: i32,
    /// Its value, if a table has it.
    known: Option<Dtm>,
    /// Every line of this many turns, itself included, has been searched for a result.
    proof_depth: i32,
}

impl<M> Rated<M> {
    fn is_exact(&self) -> bool {
        // The same side's next quicker win would be two turns shorter.
        let is_shortest = |turns| turns - 2 <= self.proof_depth;
        self.known.is_some() || score::distance(self.score).is_some_and(is_shortest)
    }

    fn value(&self) -> Value {
        self.known.map_or(score::to_value(self.score), Dtm::value)
    }
}

struct Explorer<'a, S: Searchable> {
    position: &'a AnyGame,
    game: &'a S,
    context: &'a Context<'a, S>,
    worker: Worker<'a, S>,
    turns: Vec<Rated<S::Move>>,
    depth: i32,
}

impl<'a, S: Searchable> Explorer<'a, S> {
    fn new(
        position: &'a AnyGame,
        game: &'a S,
        actions: &[Action],
        context: &'a Context<'a, S>,
    ) -> Self {
        let is_wanted = |&turn: &S::Move| actions.contains(&S::first_action(turn));
        let rate = |turn| {
            let next = game.make(turn);
            let from_table = || {
                let found = lookup::rate(context.table?, game, turn, &context.history)?;
                found.is_sure.then_some(found.dtm)
            };
            let result = next
                .outcome()
                .map(|it| it.winner.map_or(Dtm::DRAW, |_| Dtm::LOST.before()));
            let known = result.or_else(from_table);
            let score = known.map_or_else(|| -next.evaluate(), score::from_dtm);
            Rated {
                turn,
                score,
                known,
                proof_depth: 0,
            }
        };
        Self {
            position,
            game,
            context,
            worker: Worker::new(context, Style::Selective),
            turns: game
                .moves()
                .into_iter()
                .filter(is_wanted)
                .map(rate)
                .collect(),
            depth: 0,
        }
    }

    fn is_exact(&self) -> bool {
        self.turns.iter().all(Rated::is_exact)
    }

    fn run(mut self) -> Exploration {
        let (style, last) = search::plan(self.context.budget);
        while self.depth < last && !self.is_exact() {
            let depth = self.depth + 1;
            let finished =
                (0..self.turns.len()).try_for_each(|index| self.deepen(index, style, depth));
            if finished.is_none() {
                break;
            }
            self.depth = depth;
        }
        self.exploration()
    }

    /// Searches one turn to `depth`; `None` once the budget is spent.
    fn deepen(&mut self, index: usize, style: Style, depth: i32) -> Option<()> {
        let Self { game, worker, .. } = self;
        let rated = &mut self.turns[index];
        let turn = rated.turn;
        if rated.known.is_none() && score::distance(rated.score).is_none() {
            worker.style = style;
            let search = |alpha, beta| worker.rate(game, turn, depth - 1, alpha, beta);
            rated.score = search::aspirate(rated.score, depth, search)?;
        }
        // A search of every line finds the results that reductions hide, and the shortest way to each.
        // It costs more, and so stays some way behind.
        let proof_depth = if style == Style::Selective {
            depth * 2 / 3
        } else {
            depth
        };
        if !rated.is_exact() && proof_depth > rated.proof_depth {
            worker.style = Style::Proof;
            let proven = worker.rate(game, turn, proof_depth - 1, -WIN, WIN)?;
            if proven.abs() > rated.score.abs() {
                rated.score = proven;
            }
            rated.proof_depth = proof_depth;
        }
        Some(())
    }

    fn exploration(&mut self) -> Exploration {
        self.turns.sort_by_key(|rated| Reverse(rated.score));
        let mut candidates: Vec<Candidate> = Vec::new();
        for rated in &self.turns {
            // An action that closes a mill is worth what its best removal is, and that comes first.
            let action = S::first_action(rated.turn);
            let is_new = candidates.iter().all(|other| other.action != action);
            if is_new && let Ok(game) = self.position.play(action) {
                let mut candidate = Candidate::new(action, game.position().into(), rated.value());
                let best = candidates.first().unwrap_or(&candidate).value;
                candidate.severity = review::severity(self.position, best, candidate.value);
                candidate.line = self.line(rated, candidates.is_empty());
                candidates.push(candidate);
            }
        }
        Exploration {
            candidates,
            depth: self.depth as u32,
            exact: self.is_exact(),
        }
    }

    fn line(&self, rated: &Rated<S::Move>, is_best: bool) -> Vec<Action> {
        let distance = score::distance(rated.score);
        let length = distance.map_or(LONGEST_LINE, |turns| LONGEST_LINE.min(turns as usize));
        let mut line: Vec<Action> = S::actions_of(rated.turn).collect();
        let mut passed = vec![*self.game];
        let mut game = self.game.make(rated.turn);
        while passed.len() < length && game.outcome().is_none() && !passed.contains(&game) {
            let turn = match distance {
                Some(_) if is_best && rated.known.is_none() => self.searched_turn(&game),
                _ => self.best_turn(&game, distance.is_some()),
            };
            let Some(turn) = turn else { break };
            line.extend(S::actions_of(turn));
            passed.push(game);
            game = game.make(turn);
        }
        line
    }

    /// A proof leaves gaps in the transposition table, where it had no need to choose a turn.
    fn searched_turn(&self, game: &S) -> Option<S::Move> {
        let budget = Budget::default().at_most(NODES_A_TURN);
        let mut context = Context::new(self.context.transpositions, &budget, History::default());
        context.table = self.context.table;
        search::search(game, &context).best
    }

    fn best_turn(&self, game: &S, proven: bool) -> Option<S::Move> {
        let wins = |&turn: &S::Move| game.make(turn).is_lost();
        let from_table = || Some(self.context.table?.best_turn(game)?.0);
        let from_proof = || self.worker.hash_move(game, Style::Proof).filter(|_| proven);
        game.moves()
            .into_iter()
            .find(wins)
            .or_else(from_table)
            .or_else(from_proof)
            .or_else(|| self.worker.hash_move(game, Style::Selective))
    }
}
