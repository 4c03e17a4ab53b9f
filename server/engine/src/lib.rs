//! Computer players, tables of exact values, analysis, review and puzzles. Synchronous.
//!
//! ```
//! use parlor_engine::{Budget, Engine, Question};
//! use parlor_games::AnyGame;
//! use parlor_protocol::{Value, Variant};
//!
//! let game = AnyGame::parse(Variant::Deck, "..X../..y../...../...../..Y.. 2 frog,horse mantis,ox dragon")?;
//! let verdict = Engine::new(None).analyse(&Question::new(game), &Budget::depth(3));
//! assert_eq!(verdict.value, Value::Win(1));
//! assert_eq!(verdict.best.map(|action| action.to_string()).as_deref(), Some("ox c4 c5"));
//! # Ok::<(), parlor_protocol::ParseError>(())
//! ```

pub mod arena;
pub mod autopilot;
pub mod cli;
mod dispatch;
mod engine;
mod eval;
pub mod expedition;
mod explore;
mod levels;
mod lookup;
pub mod puzzle;
pub mod review;
mod search;
pub mod solver;
mod tune;
mod vicinity;

use std::sync::Mutex;

pub use engine::{Engine, Question, Verdict};
pub use explore::Exploration;
use parlor_system::home;
pub use search::Budget;
pub use vicinity::Vicinity;

/// How many threads can run at once.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Maps `work` over `items` on `threads` threads. The results keep their order.
fn in_parallel<T, R: Send>(
    items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator + Send>,
    threads: usize,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let items = items.into_iter();
    let threads = threads.min(items.len());
    let items = Mutex::new(items.enumerate());
    let drain = || {
        std::iter::from_fn(|| items.lock().ok()?.next())
            .map(|(index, item)| (index, work(item)))
            .collect::<Vec<_>>()
    };
    let mut results = std::thread::scope(|scope| {
        let helpers: Vec<_> = (1..threads).map(|_| scope.spawn(drain)).collect();
        let mut results = drain();
        for helper in helpers {
            results.extend(
                helper
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            );
        }
        results
    });
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
