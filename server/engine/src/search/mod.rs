//! Iterative-deepening principal variation search, on one thread or several.

mod transpositions;
mod worker;

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use parlor_protocol::Value;
pub use transpositions::Transpositions;
pub use worker::{Style, Worker};

use crate::eval::Searchable;

/// The score of a win on the spot. A win in `n` turns scores `WIN - n`.
pub const WIN: i32 = 30_000;
/// Scores past this are proven results.
pub const PROVEN: i32 = WIN - 1000;
const MAX_DEPTH: i32 = 100;

/// When a search must stop: at the first of its limits.
#[derive(Debug, Clone, Default)]
pub struct Budget {
    /// With a depth, every line is searched at least that many turns, and none is cut short.
    pub depth: Option<u8>,
    pub time: Option<Duration>,
    /// For each thread.
    pub nodes: Option<u64>,
    /// Threads beyond the caller's own.
    pub helpers: usize,
    /// Set it to end the search early.
    pub cancel: Arc<AtomicBool>,
}

impl Budget {
    pub fn depth(depth: u8) -> Self {
        Self {
            depth: Some(depth),
            ..Self::default()
        }
    }

    pub fn time(time: Duration) -> Self {
        Self {
            time: Some(time),
            ..Self::default()
        }
    }
}

/// What all threads of one search share.
pub struct Context<'a> {
    transpositions: &'a Transpositions,
    budget: &'a Budget,
    deadline: Option<Instant>,
    done: AtomicBool,
    /// The keys of the positions played before the root, oldest first.
    history: Vec<u64>,
}

impl<'a> Context<'a> {
    pub fn new(transpositions: &'a Transpositions, budget: &'a Budget, history: Vec<u64>) -> Self {
        let deadline = budget
            .time
            .and_then(|time| Instant::now().checked_add(time));
        Self {
            transpositions,
            budget,
            deadline,
            done: AtomicBool::new(false),
            history,
        }
    }

    fn is_spent(&self, nodes: u64) -> bool {
        self.done.load(Relaxed)
            || self.budget.cancel.load(Relaxed)
            || self.budget.nodes.is_some_and(|limit| nodes >= limit)
            || self
                .deadline
                .is_some_and(|deadline| Instant::now() >= deadline)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Searched<M> {
    pub best: Option<M>,
    pub score: i32,
    pub depth: i32,
    pub nodes: u64,
}

impl<M> Searched<M> {
    pub fn value(&self) -> Value {
        match self.score {
            PROVEN.. => Value::Win((WIN - self.score) as u16),
            score if score <= -PROVEN => Value::Loss((WIN + score) as u16),
            score => Value::Eval(score as i16),
        }
    }
}

/// Searches an unfinished game. Helpers only fill the shared table; the answer is the caller's thread's.
pub fn search<S: Searchable>(game: &S, context: &Context<'_>) -> Searched<S::Move> {
    let (style, last) = match context.budget.depth {
        Some(depth) => (Style::FullWidth, i32::from(depth).clamp(1, MAX_DEPTH)),
        None => (Style::Selective, MAX_DEPTH),
    };
    std::thread::scope(|scope| {
        let helper = |index| {
            scope.spawn(move || {
                deepen(&mut Worker::new(context, style), game, 2 + index % 2, last).nodes
            })
        };
        let helpers: Vec<_> = (0..context.budget.helpers as i32).map(helper).collect();
        let mut worker = Worker::new(context, style);
        let mut found = deepen(&mut worker, game, 1, last);
        if found.score.abs() >= PROVEN {
            shorten(&mut worker, game, &mut found);
        }
        context.done.store(true, Relaxed);
        found.nodes = worker.nodes
            + helpers
                .into_iter()
                .filter_map(|helper| helper.join().ok())
                .sum::<u64>();
        found
    })
}

fn deepen<S: Searchable>(
    worker: &mut Worker<'_, S>,
    game: &S,
    first: i32,
    last: i32,
) -> Searched<S::Move> {
    let mut found = Searched {
        best: game.moves().first().copied(),
        score: game.evaluate(),
        depth: 0,
        nodes: 0,
    };
    'deeper: for depth in first..=last {
        // A narrow window around the last score is usually right, and much cheaper.
        let mut margin = if depth < 5 { 2 * WIN } else { 15 };
        loop {
            let (alpha, beta) = (
                (found.score - margin).max(-WIN),
                (found.score + margin).min(WIN),
            );
            let score = worker.root(game, depth, alpha, beta);
            found.best = worker.best.or(found.best);
            match score {
                None => break 'deeper,
                Some(score) if alpha < score && score < beta => {
                    (found.score, found.depth) = (score, depth);
                    break;
                }
                Some(_) => margin *= 4,
            }
        }
        if found.score.abs() >= PROVEN {
            break;
        }
    }
    Searched {
        nodes: worker.nodes,
        ..found
    }
}

/// A result found among reduced lines is sure, but there may be a quicker one. Full-width searches for
/// results alone find the true distance, if the budget lasts.
fn shorten<S: Searchable>(worker: &mut Worker<'_, S>, game: &S, found: &mut Searched<S::Move>) {
    worker.style = Style::Proof;
    for depth in 1..=WIN - found.score.abs() {
        let Some(score) = worker.root(game, depth, -WIN, WIN) else {
            return;
        };
        if WIN - score.abs() <= depth + 1 {
            (found.score, found.best) = (score, worker.best);
            return;
        }
    }
}
