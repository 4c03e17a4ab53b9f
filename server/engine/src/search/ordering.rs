//! The order in which a node's turns are tried: the hash move, captures, the killer, then by history.

use std::ops::Range;

use crate::eval::Searchable;

/// The deepest that a search goes.
pub const MAX_PLY: usize = 160;
const HISTORY_BITS: u32 = 14;
const HISTORY_LIMIT: i32 = 1 << 14;
/// Each class ranks above any history score.
const KILLER: i32 = 1 << 20;
const CAPTURE: i32 = 2 << 20;
const HASH_MOVE: i32 = 4 << 20;

#[derive(Clone, Copy)]
pub struct Ranked<M> {
    pub turn: M,
    rank: i32,
}

impl<M> Ranked<M> {
    /// Whether nothing but its history speaks for this turn.
    #[inline]
    pub fn is_ordinary(&self) -> bool {
        self.rank < KILLER / 2
    }
}

pub struct Ordering<S: Searchable> {
    /// The turns of every node on the path.
    stack: Vec<Ranked<S::Move>>,
    killers: [u32; MAX_PLY],
    /// How often each turn has refuted a line lately.
    history: Vec<i32>,
}

impl<S: Searchable> Ordering<S> {
    pub fn new() -> Self {
        Self {
            stack: Vec::new(),
            killers: [0; MAX_PLY],
            history: vec![0; 1 << HISTORY_BITS],
        }
    }

    #[inline]
    fn history_slot(game: &S, code: u32) -> usize {
        let mixed = (code * 2 + game.turn() as u32).wrapping_mul(0x9e37_79b1);
        (mixed >> (32 - HISTORY_BITS)) as usize
    }

    /// Puts a node's turns on the stack, and says where they are.
    #[inline]
    pub fn push(
        &mut self,
        game: &S,
        captures_only: bool,
        hash_move: u32,
        ply: usize,
    ) -> Range<usize> {
        let start = self.stack.len();
        game.for_each_move(captures_only, |turn, captures| {
            let code = S::code(turn);
            let class = match code {
                _ if code == hash_move => HASH_MOVE,
                _ if captures => CAPTURE,
                _ if code == self.killers[ply] => KILLER,
                _ => 0,
            };
            let rank = class + self.history[Self::history_slot(game, code)];
            self.stack.push(Ranked { turn, rank });
        });
        start..self.stack.len()
    }

    /// Takes the turns from `start` on off the stack.
    #[inline]
    pub fn pop(&mut self, start: usize) {
        self.stack.truncate(start);
    }

    /// Brings the best of the turns from `index` on to `index`. Most nodes need only their first few.
    #[inline]
    pub fn select(&mut self, index: usize) -> Ranked<S::Move> {
        let rest = &mut self.stack[index..];
        let mut best = 0;
        for other in 1..rest.len() {
            if rest[other].rank > rest[best].rank {
                best = other;
            }
        }
        rest.swap(0, best);
        rest[0]
    }

    /// Remembers that the turn just after `failed` refuted a line, at the expense of those in `failed`.
    pub fn reward(&mut self, game: &S, failed: Range<usize>, depth: i32, ply: usize) {
        let refutation = self.stack[failed.end];
        if refutation.rank < CAPTURE - HISTORY_LIMIT {
            self.killers[ply] = S::code(refutation.turn);
        }
        let bonus = (depth * depth * 16).min(HISTORY_LIMIT / 8);
        let failures = self.stack[failed].iter().map(|it| (it.turn, -bonus));
        for (turn, change) in failures.chain([(refutation.turn, bonus)]) {
            let score = &mut self.history[Self::history_slot(game, S::code(turn))];
            *score += change - *score * bonus / HISTORY_LIMIT;
        }
    }
}
