//! Exact answers about short wins: from the table in Six Men's Morris, and else by searching every line.

use std::sync::Arc;

use crate::{
    Budget, Engine,
    eval::Searchable,
    search::{Context, History, Style, Transpositions, WIN, Worker},
    solver::{Dtm, Probe, Tabled},
};

/// The turns of both sides in the longest puzzle.
pub const LONGEST: i32 = 11;

/// The work was cancelled, or took more positions than it may.
#[derive(Debug, Clone, Copy)]
pub struct GaveUp;

pub struct Prover<'a, S: Searchable> {
    worker: Worker<'a, S>,
    solution: Option<Arc<dyn Probe<S>>>,
}

impl Engine {
    /// Runs `work` with a prover for `game` that may visit `nodes` positions in all.
    pub(super) fn with_prover<S: Tabled, T>(
        &self,
        game: &S,
        budget: &Budget,
        nodes: u64,
        work: impl FnOnce(&mut Prover<'_, S>) -> T,
    ) -> T {
        let solution = self.solution_for(game);
        let nodes = if solution.is_some() { 1 } else { nodes };
        let budget = counted(budget, nodes);
        let transpositions = Transpositions::for_nodes(nodes / 8);
        let context = Context::new(&transpositions, &budget, History::default());
        let worker = Worker::new(&context, Style::Proof);
        work(&mut Prover { worker, solution })
    }
}

/// A budget of `nodes` positions that shares only its `cancel` with `budget`.
pub fn counted(budget: &Budget, nodes: u64) -> Budget {
    Budget {
        nodes: Some(nodes),
        cancel: budget.cancel.clone(),
        ..Budget::default()
    }
}

impl<S: Searchable> Prover<'_, S> {
    fn look_up(&self, game: &S, turn: S::Move) -> Option<Dtm> {
        Some(self.solution.as_ref()?.probe(&game.make(turn))?.before())
    }

    /// Whether a table says that this turn wins, however slowly.
    pub fn is_known_to_win(&self, game: &S, turn: S::Move) -> bool {
        self.look_up(game, turn).is_some_and(Dtm::is_win)
    }

    /// Whether this turn wins within `turns` turns of both sides, itself included.
    pub fn wins_within(&mut self, game: &S, turn: S::Move, turns: i32) -> Result<bool, GaveUp> {
        if let Some(dtm) = self.look_up(game, turn) {
            return Ok(dtm.is_win() && dtm.turns().map(i32::from) <= Some(turns));
        }
        let wanted = WIN - turns;
        let score = self.worker.rate(game, turn, turns - 1, wanted - 1, wanted);
        Ok(score.ok_or(GaveUp)? >= wanted)
    }

    /// The quickest win of at most `longest` turns, and a turn that starts it.
    pub fn quickest_win(
        &mut self,
        game: &S,
        longest: i32,
    ) -> Result<Option<(i32, S::Move)>, GaveUp> {
        let choices = game.moves();
        for turns in (1..=longest).step_by(2) {
            for &turn in &choices {
                if self.wins_within(game, turn, turns)? {
                    return Ok(Some((turns, turn)));
                }
            }
        }
        Ok(None)
    }

    /// The loser's turn that holds out longest in a game that ends within `turns`. Of several, it is the
    /// one that looks best.
    pub fn most_stubborn(&mut self, game: &S, turns: i32) -> Result<Option<S::Move>, GaveUp> {
        let mut replies = game.moves();
        replies.sort_by_key(|&reply| game.make(reply).evaluate());
        let mut best = None;
        for reply in replies {
            let win = self.quickest_win(&game.make(reply), turns - 3)?;
            let Some((left, _)) = win else {
                return Ok(Some(reply));
            };
            if best.is_none_or(|(longest, _)| left > longest) {
                best = Some((left, reply));
            }
        }
        Ok(best.map(|(_, reply)| reply))
    }
}
