//! What a search is given: its limits, the game so far, and the tables that it may use.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use parlor_games::NO_PROGRESS;

use super::Transpositions;
use crate::{eval::Searchable, solver::Probe};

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

    /// This budget, with no more than `nodes` nodes.
    pub(crate) fn at_most(&self, nodes: u64) -> Self {
        let nodes = self.nodes.map_or(nodes, |own| own.min(nodes));
        Self {
            nodes: Some(nodes),
            ..self.clone()
        }
    }
}

/// What the game before the root means for the search, under the `repetition` option.
#[derive(Debug, Clone, Default)]
pub struct History {
    /// The keys of earlier positions, oldest first. A search scores a return to one of them as a draw.
    pub keys: Vec<u64>,
    /// The count towards `no_progress`; `None` where that rule does not hold.
    pub quiet_turns: Option<u8>,
}

impl History {
    /// The count one turn later, without the keys.
    pub fn after(&self, is_quiet: bool) -> Self {
        let count = |quiet: u8| if is_quiet { quiet.saturating_add(1) } else { 0 };
        Self {
            keys: Vec::new(),
            quiet_turns: self.quiet_turns.map(count),
        }
    }

    /// For a search that must not take a second occurrence for a draw: only the positions that have occurred
    /// twice, counting the present one, which has the key `now`.
    pub fn only_repeated(mut self, now: u64) -> Self {
        self.keys.push(now);
        let is_repeated = |key: &u64| self.occurrences(*key) >= 2;
        Self {
            keys: self.keys.iter().copied().filter(is_repeated).collect(),
            ..self
        }
    }

    /// How often the position with this key has occurred.
    pub fn occurrences(&self, key: u64) -> usize {
        self.keys.iter().filter(|&&earlier| earlier == key).count()
    }

    /// Whether a result that is `turns` away comes before `no_progress` can, even with no removal.
    pub fn leaves_time_for(&self, turns: u16) -> bool {
        self.quiet_turns
            .is_none_or(|quiet| u16::from(quiet) + turns <= NO_PROGRESS.into())
    }
}

/// What all threads of one search share.
pub struct Context<'a, S: Searchable> {
    pub transpositions: &'a Transpositions,
    pub budget: &'a Budget,
    pub history: History,
    pub table: Option<&'a dyn Probe<S>>,
    deadline: Option<Instant>,
    done: AtomicBool,
}

impl<'a, S: Searchable> Context<'a, S> {
    pub fn new(transpositions: &'a Transpositions, budget: &'a Budget, history: History) -> Self {
        Self {
            transpositions,
            budget,
            history,
            table: None,
            deadline: budget
                .time
                .and_then(|time| Instant::now().checked_add(time)),
            done: AtomicBool::new(false),
        }
    }

    /// Tells the other threads to stop.
    pub fn finish(&self) {
        self.done.store(true, Relaxed);
    }

    pub fn is_spent(&self, nodes: u64) -> bool {
        self.done.load(Relaxed)
            || self.budget.cancel.load(Relaxed)
            || self.budget.nodes.is_some_and(|limit| nodes >= limit)
            || self
                .deadline
                .is_some_and(|deadline| Instant::now() >= deadline)
    }
}
