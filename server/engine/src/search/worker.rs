//! One thread's walk of the tree.
//!
//! A proven score can only come from a table, or from a node where every defence was tried: pruning is
//! off wherever all turns seen so far lose, and what it returns instead is never a proven score.

use parlor_games::NO_PROGRESS;

use super::{
    Context, PROVEN, WIN,
    ordering::{MAX_PLY, Ordering},
    score,
    transpositions::{Bound, Entry},
};
use crate::{eval::Searchable, solver::Dtm};

/// How many threats in a row the quiescence search answers.
const EVASIONS: u8 = 3;
/// From this count towards `no_progress` on, a position's score is taken to depend on the count.
const NEAR_NO_PROGRESS: u8 = 70;
/// A table's win that `no_progress` may cut off scores this much, less its turns.
const DOUBTFUL_WIN: i32 = 300;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Reduces and prunes what looks unpromising.
    Selective,
    FullWidth,
    /// Full width, and anything short of a result scores 0.
    Proof,
}

pub struct Worker<'a, S: Searchable> {
    context: &'a Context<'a, S>,
    pub style: Style,
    pub nodes: u64,
    /// Lines that leave the root's opponent more actions than this score 0.
    pub most_replies: Option<u64>,
    /// The root's best turn in the latest call of `root`, if one beat the window's floor.
    pub best: Option<S::Move>,
    /// The keys from the start of the game's history to the present node.
    path: Vec<u64>,
    /// By ply: the count towards `no_progress` on the present path.
    quiet_turns: [u8; MAX_PLY],
    ordering: Ordering<S>,
}

impl<'a, S: Searchable> Worker<'a, S> {
    pub fn new(context: &'a Context<'a, S>, style: Style) -> Self {
        Self {
            context,
            style,
            nodes: 0,
            most_replies: None,
            best: None,
            path: Vec::new(),
            quiet_turns: [context.history.quiet_turns.unwrap_or(0); MAX_PLY],
            ordering: Ordering::new(),
        }
    }

    /// The score of a position, or `None` once the budget is spent.
    pub fn root(&mut self, game: &S, depth: i32, alpha: i32, beta: i32) -> Option<i32> {
        self.begin();
        self.node(game, depth, 0, alpha, beta)
    }

    /// The score of one turn, with `depth` more turns searched after it.
    pub fn rate(
        &mut self,
        game: &S,
        turn: S::Move,
        depth: i32,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        self.begin();
        let next = self.make(game, turn, 0);
        Some(-self.node(&next, depth, 1, -beta, -alpha)?)
    }

    /// The turn that a search in this style last found best here, if that is still remembered.
    pub fn hash_move(&self, game: &S, style: Style) -> Option<S::Move> {
        let entry = self
            .context
            .transpositions
            .get(slot(game.key(), style, 0))?;
        game.moves()
            .into_iter()
            .find(|&turn| S::code(turn) == entry.best)
    }

    fn begin(&mut self) {
        self.best = None;
        self.path.clone_from(&self.context.history.keys);
        self.ordering.pop(0);
    }

    #[inline]
    fn make(&mut self, game: &S, turn: S::Move, ply: usize) -> S {
        if self.context.history.quiet_turns.is_some() {
            let count = self.quiet_turns[ply].saturating_add(1);
            self.quiet_turns[ply + 1] = if S::is_quiet(turn) { count } else { 0 };
        }
        game.make(turn)
    }

    /// Whether a result that is `turns` away from this ply comes before `no_progress` can.
    #[inline]
    fn has_time_for(&self, turns: i32, ply: usize) -> bool {
        self.context.history.quiet_turns.is_none()
            || i32::from(self.quiet_turns[ply]) + turns <= NO_PROGRESS.into()
    }

    #[inline]
    fn probe(&self, game: &S) -> Option<Dtm> {
        self.context.table?.probe(game)
    }

    /// Counts a node, and scores it if there is nothing to search.
    #[inline]
    fn decided(&mut self, game: &S, ply: usize) -> Option<i32> {
        self.nodes += 1;
        if let Some(outcome) = game.outcome() {
            return Some(outcome.winner.map_or(0, |_| ply as i32 - WIN));
        }
        if ply == 0 {
            return None;
        }
        if self.quiet_turns[ply] >= NO_PROGRESS {
            return Some(0);
        }
        if game.wins_at_once() {
            return Some(WIN - ply as i32 - 1);
        }
        let dtm = self.probe(game)?;
        match dtm.turns() {
            Some(turns) if !self.has_time_for(turns.into(), ply) => None,
            Some(_) => Some(score::delayed(score::from_dtm(dtm), ply as i32)),
            None if self.style == Style::Proof => Some(0),
            // Of two draws, the one that looks better gives the opponent more ways to go wrong.
            None => Some(game.evaluate() / 16),
        }
    }

    /// The estimate for a node that is not decided. If the table has it, only `no_progress` is in doubt.
    #[inline]
    fn evaluate(&self, game: &S) -> i32 {
        match self.probe(game).map(|dtm| (dtm.is_win(), dtm.turns())) {
            Some((true, Some(turns))) => DOUBTFUL_WIN - i32::from(turns),
            Some((false, Some(turns))) => i32::from(turns) - DOUBTFUL_WIN,
            _ => game.evaluate(),
        }
    }

    /// Follows captures, and the ways out of a threat, until the position is quiet.
    fn quiesce(&mut self, game: &S, ply: usize, mut alpha: i32, beta: i32, evasions: u8) -> i32 {
        if let Some(score) = self.decided(game, ply) {
            return score;
        }
        if self.style == Style::Proof {
            return 0;
        }
        let has_room = ply + 1 < MAX_PLY;
        let evading = evasions > 0 && has_room && game.is_threatened();
        let mut best = if evading { -WIN } else { self.evaluate(game) };
        if best >= beta || !has_room {
            return best;
        }
        if !evading && self.nodes.is_multiple_of(256) && self.context.is_spent(self.nodes) {
            return best;
        }
        let evasions = evasions - u8::from(evading);
        let turns = self.ordering.push(game, !evading, 0, ply);
        for index in turns.clone() {
            alpha = alpha.max(best);
            let turn = self.ordering.select(index).turn;
            let next = self.make(game, turn, ply);
            best = best.max(-self.quiesce(&next, ply + 1, -beta, -alpha, evasions));
            if best >= beta {
                break;
            }
        }
        self.ordering.pop(turns.start);
        best
    }

    /// The stored score, if it settles a null-window search of this depth.
    #[inline]
    fn cutoff(&self, entry: Entry, depth: i32, ply: usize, beta: i32) -> Option<i32> {
        let score = score::delayed(entry.score.into(), ply as i32);
        let useless = if score >= beta {
            Bound::Upper
        } else {
            Bound::Lower
        };
        let in_time =
            score::distance(entry.score.into()).is_none_or(|turns| self.has_time_for(turns, ply));
        (i32::from(entry.depth) >= depth && entry.bound != useless && in_time).then_some(score)
    }

    fn node(&mut self, game: &S, depth: i32, ply: usize, mut alpha: i32, beta: i32) -> Option<i32> {
        let key = game.key();
        let counts_repeats = self.style != Style::Proof || !self.context.history.keys.is_empty();
        if ply > 0 && counts_repeats && self.path.contains(&key) {
            return Some(0);
        }
        if depth <= 0 || ply + 1 >= MAX_PLY {
            return Some(self.quiesce(game, ply, alpha, beta, EVASIONS));
        }
        if let Some(score) = self.decided(game, ply) {
            return Some(score);
        }
        if ply % 2 == 1
            && self
                .most_replies
                .is_some_and(|most| game.count_actions() > most)
        {
            return Some(0);
        }
        // No win from here can be quicker than one that is already known.
        if ply > 0 && alpha >= WIN - ply as i32 - S::QUICKEST_UNSEEN_WIN {
            return Some(alpha);
        }
        if ply > 0
            && depth == 1
            && self.style == Style::Proof
            && alpha >= 0
            && !game.may_win_at_once()
        {
            return Some(0);
        }
        if depth >= 3 && self.context.is_spent(self.nodes) {
            return None;
        }

        let null_window = beta - alpha == 1;
        let slot = slot(key, self.style, self.quiet_turns[ply]);
        let entry = self.context.transpositions.get(slot);
        if ply > 0
            && null_window
            && let Some(score) = entry.and_then(|entry| self.cutoff(entry, depth, ply, beta))
        {
            return Some(score);
        }

        let threatened = game.is_threatened();
        let selective = self.style == Style::Selective && !threatened && ply > 0;
        let may_prune = selective && null_window && depth <= 5 && beta.abs() < PROVEN;
        let estimate = may_prune.then(|| self.evaluate(game));
        if let Some(estimate) = estimate.filter(|estimate| estimate - 35 * depth >= beta) {
            return Some(estimate);
        }
        let stored_depth = depth as u8;
        // A threat leaves few replies, so following it further is cheap.
        let depth = depth + i32::from(threatened && self.style == Style::Selective && ply < 40);

        let mut best = -WIN;
        let mut best_code = entry.map_or(0, |entry| entry.best);
        let mut bound = Bound::Upper;
        let mut tried = 0;
        let turns = self.ordering.push(game, false, best_code, ply);
        self.path.push(key);
        for index in turns.clone() {
            let ranked = self.ordering.select(index);
            let next = self.make(game, ranked.turn, ply);
            let late = selective && ranked.is_ordinary() && best > -PROVEN && !next.is_threatened();
            if late && estimate.is_some_and(|estimate| is_futile(estimate, alpha, depth, tried)) {
                continue;
            }
            // Each turn after the first has to beat it in a cheaper search before it gets the full one.
            let mut score = alpha + 1;
            if tried > 0 {
                let reduction = if late {
                    reduction(depth, tried, null_window)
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
                alpha = score;
                best_code = S::code(ranked.turn);
                bound = Bound::Exact;
                if ply == 0 {
                    self.best = Some(ranked.turn);
                }
            }
            if score >= beta {
                bound = Bound::Lower;
                self.ordering.reward(game, turns.start..index, depth, ply);
                break;
            }
        }
        self.path.pop();
        self.ordering.pop(turns.start);

        let entry = Entry {
            best: best_code,
            score: score::delayed(best, -(ply as i32)) as i16,
            depth: stored_depth,
            bound,
        };
        self.context.transpositions.put(slot, entry);
        Some(best)
    }
}

/// A position's key in the transposition table. Proofs have their own entries, since their other
/// scores mean nothing.
#[inline]
fn slot(key: u64, style: Style, quiet_turns: u8) -> u64 {
    let key = key.wrapping_add(quiet_turns.saturating_sub(NEAR_NO_PROGRESS).into());
    if style == Style::Proof { !key } else { key }
}

/// Whether an ordinary turn is too unlikely to reach `alpha` to be worth a search.
#[inline]
fn is_futile(estimate: i32, alpha: i32, depth: i32, tried: i32) -> bool {
    estimate + 20 + 25 * depth <= alpha || tried >= 4 + 2 * depth * depth
}

/// How much less deeply an ordinary turn is searched at first, after `tried` others.
#[inline]
fn reduction(depth: i32, tried: i32, null_window: bool) -> i32 {
    if depth < 3 || tried < 2 {
        return 0;
    }
    let lateness = (depth.ilog2() * tried.ilog2()) as i32 / 3;
    (lateness + i32::from(null_window)).min(depth - 2)
}
