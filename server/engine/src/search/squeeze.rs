//! Looks for a long win among the lines that leave the opponent few replies, as most wins by blocking do.
//! There are so few of those lines that they can be followed much further than a search of all can go.

use super::{Budget, Context, History, PROVEN, Style, Transpositions, Worker};
use crate::eval::Searchable;

/// The most turns of a win, and the most replies that it ever allows.
const LONGEST: i32 = 31;
const WIDEST: u64 = 12;

/// The first turn of the win that allows the fewest replies, and of those the quickest. So each turn that
/// follows finds a narrower or a quicker one.
pub fn squeeze<S: Searchable>(game: &S, budget: &Budget, history: History) -> Option<S::Move> {
    let history = history.only_repeated(game.key());
    let transpositions = Transpositions::new(18);
    let context = Context::new(&transpositions, budget, history);
    let mut worker = Worker::new(&context, Style::Proof);
    for most_replies in 1..=WIDEST {
        transpositions.clear();
        worker.most_replies = Some(most_replies);
        for depth in (1..=LONGEST).step_by(2) {
            if worker.root(game, depth, PROVEN, PROVEN + 1)? > PROVEN {
                return worker.best;
            }
        }
    }
    None
}
