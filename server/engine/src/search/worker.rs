//! One thread's walk of the tree.
//!
//! A proven score can only come from a node where every defence was tried: pruning is off wherever all
//! turns seen so far lose, and what it returns instead is never a proven score.

use super::{
    Context, PROVEN, WIN,
    transpositions::{Bound, Entry},
};
use crate::eval::Searchable;

const MAX_PLY: usize = 160;
const HISTORY_BITS: u32 = 14;
const HISTORY_LIMIT: i32 = 1 << 14;
/// Ranks above any history score.
const KILLER: i32 = 1 << 20;
const CAPTURE: i32 = 2 << 20;
const HASH_MOVE: i32 = 4 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Reduces and prunes what looks unpromising.
    Selective,
    FullWidth,
    /// Full width, and anything short of a result scores 0.
    Proof,
}

pub struct Worker<'a, S: Searchable> {
    context: &'a Context<'a>,
    pub style: Style,
    pub nodes: u64,
    /// The root's best turn in the latest call of `root`, if one beat the window's floor.
    pub best: Option<S::Move>,
    /// The keys from the start of the game's history to the present node.
    path: Vec<u64>,
    /// The turns of every node on the path, with their ranks.
    stack: Vec<(S::Move, i32)>,
    killers: [u32; MAX_PLY],
    /// How often each quiet turn has refuted a line lately.
    history: Vec<i32>,
}

impl<'a, S: Searchable> Worker<'a, S> {
    pub fn new(context: &'a Context<'a>, style: Style) -> Self {
        let (path, stack, history) = (Vec::new(), Vec::new(), vec![0; 1 << HISTORY_BITS]);
        Self {
            context,
            style,
            nodes: 0,
            best: None,
            path,
            stack,
            killers: [0; MAX_PLY],
            history,
        }
    }

    /// The score of a position, or `None` once the budget is spent.
    pub fn root(&mut self, game: &S, depth: i32, alpha: i32, beta: i32) -> Option<i32> {
        self.begin();
        self.node(game, depth, 0, alpha, beta)
    }

    /// The score of one turn, with `depth` more turns searched after it.
    pub fn rate(&mut self, game: &S, turn: S::Move, depth: i32) -> Option<i32> {
        self.begin();
        self.path.push(game.key());
        self.node(&game.make(turn), depth, 1, -WIN, WIN)
            .map(|score| -score)
    }

    fn begin(&mut self) {
        self.best = None;
        self.path.clone_from(&self.context.history);
        self.stack.clear();
    }

    /// Counts a node, and scores it if the game is decided here or on the next turn.
    #[inline]
    fn decided(&mut self, game: &S, ply: usize) -> Option<i32> {
        self.nodes += 1;
        if game.outcome().is_some() {
            Some(ply as i32 - WIN)
        } else {
            (ply > 0 && game.wins_at_once()).then_some(WIN - ply as i32 - 1)
        }
    }

    #[inline]
    fn history_slot(game: &S, code: u32) -> usize {
        ((code * 2 + game.turn() as u32).wrapping_mul(0x9e37_79b1) >> (32 - HISTORY_BITS)) as usize
    }

    /// Puts the node's turns on the stack, and says where they start.
    #[inline]
    fn generate(&mut self, game: &S, captures_only: bool, hash_move: u32, ply: usize) -> usize {
        let start = self.stack.len();
        game.for_each_move(captures_only, |turn, captures| {
            let code = S::code(turn);
            let class = match code {
                _ if code == hash_move => HASH_MOVE,
                _ if captures => CAPTURE,
                _ if code == self.killers[ply] => KILLER,
                _ => 0,
            };
            self.stack
                .push((turn, class + self.history[Self::history_slot(game, code)]));
        });
        start
    }

    /// Brings the best of the turns from `index` on to `index`. Most nodes need only their first few.
    #[inline]
    fn select(&mut self, index: usize) -> (S::Move, i32) {
        let rest = &mut self.stack[index..];
        let best =
            (1..rest.len()).fold(0, |best, i| if rest[i].1 > rest[best].1 { i } else { best });
        rest.swap(0, best);
        rest[0]
    }

    /// Follows captures, and the ways out of a threat, until the position is quiet.
    fn quiesce(&mut self, game: &S, ply: usize, mut alpha: i32, beta: i32, evasions: u8) -> i32 {
        if let Some(score) = self.decided(game, ply) {
            return score;
        }
        if self.style == Style::Proof {
            return 0;
        }
        let evading = evasions > 0 && ply + 1 < MAX_PLY && game.is_threatened();
        let mut best = if evading { -WIN } else { game.evaluate() };
        if best >= beta
            || ply + 1 >= MAX_PLY
            || (self.nodes.is_multiple_of(256) && !evading && self.context.is_spent(self.nodes))
        {
            return best;
        }
        let start = self.generate(game, !evading, 0, ply);
        for index in start..self.stack.len() {
            alpha = alpha.max(best);
            let next = game.make(self.select(index).0);
            best = best.max(-self.quiesce(
                &next,
                ply + 1,
                -beta,
                -alpha,
                evasions - u8::from(evading),
            ));
            if best >= beta {
                break;
            }
        }
        self.stack.truncate(start);
        best
    }

    fn node(&mut self, game: &S, depth: i32, ply: usize, mut alpha: i32, beta: i32) -> Option<i32> {
        // Proofs have their own entries, since their other scores mean nothing.
        let key = game.key();
        let slot = if self.style == Style::Proof {
            !key
        } else {
            key
        };
        let counts_repeats = self.style != Style::Proof || !self.context.history.is_empty();
        if ply > 0 && counts_repeats && self.path.contains(&key) {
            return Some(0);
        }
        if depth <= 0 || ply + 1 >= MAX_PLY {
            return Some(self.quiesce(game, ply, alpha, beta, 3));
        }
        if let Some(score) = self.decided(game, ply) {
            return Some(score);
        }
        if depth >= 3 && self.context.is_spent(self.nodes) {
            return None;
        }

        let null_window = beta - alpha == 1;
        let entry = self.context.transpositions.get(slot);
        if let Some(entry) =
            entry.filter(|entry| ply > 0 && null_window && i32::from(entry.depth) >= depth)
        {
            let score = from_node(entry.score.into(), -(ply as i32));
            if entry.bound
                != if score >= beta {
                    Bound::Upper
                } else {
                    Bound::Lower
                }
            {
                return Some(score);
            }
        }

        let threatened = game.is_threatened();
        let selective = self.style == Style::Selective && !threatened && ply > 0;
        let static_score = (selective && null_window && depth <= 5 && beta.abs() < PROVEN)
            .then(|| game.evaluate());
        if let Some(static_score) =
            static_score.filter(|static_score| static_score - 35 * depth >= beta)
        {
            return Some(static_score);
        }
        // A threat leaves few replies, so following it further is cheap.
        let depth = depth + i32::from(threatened && self.style == Style::Selective && ply < 40);

        let start = self.generate(game, false, entry.map_or(0, |entry| entry.best), ply);
        let (mut best, mut best_code, mut bound, mut tried) = (-WIN, 0, Bound::Upper, 0);
        self.path.push(key);
        for index in start..self.stack.len() {
            let (turn, rank) = self.select(index);
            let quiet = rank < KILLER / 2;
            let next = game.make(turn);
            let late = selective && quiet && best > -PROVEN && !next.is_threatened();
            let hopeless = |static_score| {
                static_score + 20 + 25 * depth <= alpha || tried >= 4 + 2 * depth * depth
            };
            if late && static_score.is_some_and(hopeless) {
                continue;
            }
            let mut score = alpha + 1;
            if tried > 0 {
                let reduction = if late && depth >= 3 && tried >= 2 {
                    (1 + (depth.ilog2() * (tried as u32).ilog2()) as i32 / 3
                        - i32::from(!null_window))
                    .min(depth - 2)
                } else {
                    0
                };
                score = -self.node(&next, depth - 1 - reduction, ply + 1, -alpha - 1, -alpha)?;
                if score > alpha && reduction > 0 {
                    score = -self.node(&next, depth - 1, ply + 1, -alpha - 1, -alpha)?;
                }
            }
            if tried == 0 || (score > alpha && score < beta) {
                score = -self.node(&next, depth - 1, ply + 1, -beta, -alpha)?;
            }
            tried += i32::from(score > -PROVEN || tried == 0);
            best = best.max(score);
            if score > alpha {
                (alpha, best_code, bound) = (score, S::code(turn), Bound::Exact);
                if ply == 0 {
                    self.best = Some(turn);
                }
                if score >= beta {
                    bound = Bound::Lower;
                    self.reward(game, start..index, turn, depth, ply);
                    break;
                }
            }
        }
        self.path.pop();
        self.stack.truncate(start);

        let best_code = if best_code == 0 {
            entry.map_or(0, |entry| entry.best)
        } else {
            best_code
        };
        let depth = depth - i32::from(threatened && self.style == Style::Selective && ply < 40);
        let score = from_node(best, ply as i32) as i16;
        self.context.transpositions.put(
            slot,
            Entry {
                best: best_code,
                score,
                depth: depth as u8,
                bound,
            },
        );
        Some(best)
    }

    /// Remembers a refutation, at the expense of the turns that were tried before it.
    fn reward(
        &mut self,
        game: &S,
        failed: std::ops::Range<usize>,
        turn: S::Move,
        depth: i32,
        ply: usize,
    ) {
        if self.stack[failed.end].1 < CAPTURE - HISTORY_LIMIT {
            self.killers[ply] = S::code(turn);
        }
        let bonus = (depth * depth * 16).min(HISTORY_LIMIT / 8);
        let failures = self.stack[failed].iter().map(|&(turn, _)| (turn, -bonus));
        for (turn, change) in failures.chain([(turn, bonus)]) {
            let score = &mut self.history[Self::history_slot(game, S::code(turn))];
            *score += change - *score * bonus / HISTORY_LIMIT;
        }
    }
}

/// The table counts a result's distance from its own node, and the search from the root, `ply` turns up.
#[inline]
fn from_node(score: i32, ply: i32) -> i32 {
    if score.abs() >= PROVEN {
        score + score.signum() * ply
    } else {
        score
    }
}
