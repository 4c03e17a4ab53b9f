//! Iterative-deepening principal variation search, on one thread or several.

mod context;
mod ordering;
pub mod score;
mod squeeze;
mod transpositions;
mod worker;

pub use context::{Budget, Context, History};
pub use score::{PROVEN, WIN};
pub use squeeze::squeeze;
pub use transpositions::Transpositions;
pub use worker::{Style, Worker};

use crate::eval::Searchable;

const MAX_DEPTH: i32 = 100;

#[derive(Debug, Clone, Copy)]
pub struct Searched<M> {
    pub best: Option<M>,
    pub score: i32,
    pub depth: i32,
    pub nodes: u64,
}

/// How a budget is searched, and to what depth at most.
pub fn plan(budget: &Budget) -> (Style, i32) {
    match budget.depth {
        Some(depth) => (Style::FullWidth, i32::from(depth).clamp(1, MAX_DEPTH)),
        None => (Style::Selective, MAX_DEPTH),
    }
}

/// Searches an unfinished game. Helpers only fill the shared table; the answer is the caller's thread's.
pub fn search<S: Searchable>(game: &S, context: &Context<'_, S>) -> Searched<S::Move> {
    let (style, last) = plan(context.budget);
    let help = |first| deepen(&mut Worker::new(context, style), game, first, last).nodes;
    std::thread::scope(|scope| {
        let helpers: Vec<_> = (0..context.budget.helpers as i32)
            .map(|index| scope.spawn(move || help(2 + index % 2)))
            .collect();
        let mut worker = Worker::new(context, style);
        let mut found = deepen(&mut worker, game, 1, last);
        // A table's results can be much further off than a search of every line could ever go.
        let furthest = if context.table.is_some() {
            last
        } else {
            MAX_DEPTH
        };
        shorten(&mut worker, game, &mut found, furthest);
        context.finish();
        let helped: u64 = helpers.into_iter().flat_map(|helper| helper.join()).sum();
        found.nodes = worker.nodes + helped;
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
    for depth in first..=last {
        let score = aspirate(found.score, depth, |alpha, beta| {
            let score = worker.root(game, depth, alpha, beta);
            found.best = worker.best.or(found.best);
            score
        });
        let Some(score) = score else { break };
        found.score = score;
        found.depth = depth;
        if score.abs() >= PROVEN {
            break;
        }
    }
    found.nodes = worker.nodes;
    found
}

/// Searches in a narrow window around `guess`, which is usually right and much cheaper, and widens it
/// until the score is inside.
pub fn aspirate(
    guess: i32,
    depth: i32,
    mut search: impl FnMut(i32, i32) -> Option<i32>,
) -> Option<i32> {
    let mut margin = if depth < 5 { 2 * WIN } else { 15 };
    loop {
        let alpha = (guess - margin).max(-WIN);
        let beta = (guess + margin).min(WIN);
        let score = search(alpha, beta)?;
        if alpha < score && score < beta {
            return Some(score);
        }
        margin *= 4;
    }
}

/// A result found among reduced lines is sure, but there may be a quicker one. Full-width searches for
/// results alone find the true distance, if the budget lasts.
fn shorten<S: Searchable>(
    worker: &mut Worker<'_, S>,
    game: &S,
    found: &mut Searched<S::Move>,
    furthest: i32,
) {
    let Some(distance) = score::distance(found.score) else {
        return;
    };
    worker.style = Style::Proof;
    for depth in 1..=distance.min(furthest) {
        let Some(score) = worker.root(game, depth, -WIN, WIN) else {
            return;
        };
        if score.abs() >= found.score.abs() {
            found.score = score;
            found.best = worker.best;
        }
        if WIN - score.abs() <= depth + 1 {
            return;
        }
    }
}
