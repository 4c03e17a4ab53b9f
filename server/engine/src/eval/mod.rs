//! What the search needs to know about a game: its whole turns, its threats, and what a position is worth.

mod morris;
mod onitama;
#[rustfmt::skip]
mod weights;

use std::hash::{Hash, Hasher};

use parlor_games::Rules;
use parlor_protocol::Action;

/// A two-player game in which the sides take turns, and whoever is to move in a finished game has not won.
pub trait Searchable: Rules + Send + Sync + 'static {
    /// A whole turn.
    type Move: Copy + Eq + Send + Sync;

    /// The fewest turns that a win can take where [`wins_at_once`](Self::wins_at_once) is false.
    const QUICKEST_UNSEEN_WIN: i32;

    /// Visits the turns of an unfinished game, saying of each whether it takes a piece.
    fn for_each_move(&self, captures_only: bool, visit: impl FnMut(Self::Move, bool));

    #[must_use]
    fn make(&self, turn: Self::Move) -> Self;

    /// The action that the turn starts with.
    fn first_action(turn: Self::Move) -> Action;

    /// The action that ends a turn of two.
    fn second_action(turn: Self::Move) -> Option<Action>;

    fn actions_of(turn: Self::Move) -> impl Iterator<Item = Action> {
        std::iter::once(Self::first_action(turn)).chain(Self::second_action(turn))
    }

    /// Whether the game is over, and has a winner: the side that has just moved.
    #[inline]
    fn is_lost(&self) -> bool {
        self.outcome()
            .is_some_and(|outcome| outcome.winner.is_some())
    }

    /// Whether `no_progress` can end this game.
    fn can_stall(&self) -> bool;

    /// Whether the turn adds to the count towards `no_progress`. Any other starts it again.
    fn is_quiet(turn: Self::Move) -> bool;

    /// Tells this turn from the position's others. Never 0.
    fn code(turn: Self::Move) -> u32;

    /// A quick test for a winning turn. It may miss one, but never invents one.
    fn wins_at_once(&self) -> bool {
        false
    }

    /// A quick test that rules a winning turn out. It may see one where there is none, but never misses one.
    fn may_win_at_once(&self) -> bool;

    /// A rough guess at whether a win in a few turns is worth looking for.
    fn may_win_soon(&self) -> bool {
        true
    }

    /// Whether the opponent would win at once if it were their turn. It too may miss.
    fn is_threatened(&self) -> bool {
        false
    }

    /// Reports the position's features as (index, amount), for the side to move. Feature 0 is material.
    fn features(&self, add: impl FnMut(usize, i32));

    fn weights(&self) -> &'static [i16];

    /// How many turns `hard` searches after its own.
    fn hard_depth(&self) -> i32;

    fn key(&self) -> u64 {
        hash(self)
    }

    #[inline]
    fn evaluate(&self) -> i32 {
        let (weights, mut sum) = (self.weights(), 0);
        self.features(|index, amount| sum += i32::from(weights[index]) * amount);
        sum
    }

    /// How many more pieces the side to move has.
    fn material(&self) -> i32 {
        let mut lead = 0;
        self.features(|index, amount| lead += if index == 0 { amount } else { 0 });
        lead
    }

    fn moves(&self) -> Vec<Self::Move> {
        let mut moves = Vec::new();
        self.for_each_move(false, |turn, _| moves.push(turn));
        moves
    }
}

/// A fast hash in which every input bit reaches every output bit. A proof rests on keys not colliding.
#[inline]
fn hash(value: impl Hash) -> u64 {
    let mut mixer = Mixer(0x243f_6a88_85a3_08d3);
    value.hash(&mut mixer);
    mixer.finish()
}

struct Mixer(u64);

impl Hasher for Mixer {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            let product = u128::from(self.0 ^ u64::from_le_bytes(word)) * 0x9e37_79b9_7f4a_7c15;
            self.0 = product as u64 ^ (product >> 64) as u64;
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
