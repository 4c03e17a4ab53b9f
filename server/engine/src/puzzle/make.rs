//! Finds puzzles, in games between the lower levels or in a given position.

use std::{iter::successors, ops::RangeInclusive, sync::atomic::Ordering::Relaxed};

use parlor_games::{AnyGame, Dice, Start, Stream, Table};
use parlor_protocol::{Action, Level, Seat, Value, Variant};

use super::prover::{GaveUp, LONGEST, Prover, counted};
use crate::{
    Budget, Engine, Question,
    dispatch::{is_searchable, searchable},
    eval::Searchable,
    search::{self, Context, History, Transpositions},
    solver::Tabled,
};

/// The positions that the proof of one puzzle may take.
const NODES: u64 = 100_000;
/// A game is given up after this many plies.
const LONGEST_GAME: u32 = 100;
/// With more actions than this to choose from, as when men fly, only the shortest wins can be proven.
const MOST_CHOICES: usize = 32;
/// The turns of both sides in the shortest puzzle.
const SHORTEST: i32 = 3;
/// Missed wins are looked for in this many plies before a game's end.
const SEARCHED_PLIES: u32 = 200;
/// A plain puzzle of two turns has this rating, and each further turn adds so much.
const EASIEST: i32 = 800;
const FOR_A_TURN: i32 = 300;

/// A position in which only one action starts the quickest win. In Six Men's Morris no other wins at all.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Puzzle {
    /// The position, with the player to act.
    pub game: AnyGame,
    /// How many of the player's own turns the win takes: 2 to 6.
    pub turns: u8,
    /// The one right first action.
    pub answer: Action,
    /// A first guess at its difficulty, on the scale of players' ratings.
    pub rating: i32,
}

impl Puzzle {
    /// The position's value, which counts the turns of both sides.
    pub fn value(&self) -> Value {
        Value::Win(2 * u16::from(self.turns) - 1)
    }
}

impl Engine {
    /// The puzzle of this seed, of the length that suits `rating` or else of any length. `None` in Save
    /// the Tribe, or once the budget is cancelled.
    pub fn make_puzzle(
        &self,
        variant: Variant,
        seed: u64,
        rating: Option<i32>,
        budget: &Budget,
    ) -> Option<Puzzle> {
        let mut dice = Dice::new(seed, Stream::Rolls);
        let lengths = match rating {
            Some(rating) => {
                let turns =
                    SHORTEST + 2 * (rating.saturating_sub(EASIEST) / FOR_A_TURN).clamp(0, 4);
                turns..=turns
            }
            None => SHORTEST..=SHORTEST + 2 * dice.below(5) as i32,
        };
        while is_searchable(variant.game()) && !budget.cancel.load(Relaxed) {
            let deal = dice.below(u32::MAX as usize) as u64;
            let start = AnyGame::new(Start::new(variant, deal)).ok()?;
            let is_narrow =
                |game: &AnyGame| *lengths.end() == SHORTEST || game.actions().len() <= MOST_CHOICES;
            let is_promising =
                |game: &AnyGame| searchable!(game, game => game.may_win_soon(), _ => false);
            let puzzle = successors(Some(start), |game| {
                self.plausible_successor(game, &mut dice)
            })
            .take(LONGEST_GAME as usize)
            .filter(|game| Question::new(*game).is_solved() || is_promising(game))
            .take_while(is_narrow)
            .find_map(|game| self.puzzle_at(&game, lengths.clone(), budget));
            if puzzle.is_some() {
                return puzzle;
            }
        }
        None
    }

    /// The puzzles that these seats failed in a game, each with its ply: where there was one way to a quick
    /// win, and the action played was another, which took longer or did not win.
    pub fn missed_wins(
        &self,
        table: &Table,
        seats: &[Seat],
        budget: &Budget,
    ) -> Vec<(u32, Puzzle)> {
        let missed = |(ply, played): (u32, Action)| {
            let position = table.game_at(ply);
            if !seats.contains(&position.turn()) {
                return None;
            }
            let puzzle = self.puzzle_at(&position, SHORTEST..=LONGEST, budget)?;
            (puzzle.answer != played).then_some((ply, puzzle))
        };
        let last_plies = table.ply().saturating_sub(SEARCHED_PLIES) as usize;
        let played = (0..).zip(table.actions()).skip(last_plies);
        played.filter_map(missed).collect()
    }

    /// The position after an action that is mostly `medium`'s, with the odd slip.
    fn plausible_successor(&self, game: &AnyGame, dice: &mut Dice) -> Option<AnyGame> {
        let level = if dice.below(6) == 0 {
            Level::Easy
        } else {
            Level::Medium
        };
        let action = self.choose(level, &Question::new(*game), &Budget::default(), dice)?;
        game.play(action).ok()
    }

    /// This position as a puzzle, if it is one and that is not too hard to prove. `lengths` counts the turns
    /// of both sides.
    fn puzzle_at(
        &self,
        position: &AnyGame,
        lengths: RangeInclusive<i32>,
        budget: &Budget,
    ) -> Option<Puzzle> {
        if position.is_mid_turn() || position.actions().len() < 2 {
            return None;
        }
        searchable!(position, game => {
            if game.solved().is_none() && !seems_won(game, &lengths, budget) {
                return None;
            }
            let solution = self.with_prover(game, budget, NODES, |prover| only_win(prover, game, lengths));
            let (turns, turn) = solution.ok()??;
            Some(describe(position, game, turns, turn))
        }, _ => None)
    }
}

/// A quick look that spares most positions the proof. It misses some wins, and finds others a little too long.
fn seems_won<S: Searchable>(game: &S, lengths: &RangeInclusive<i32>, budget: &Budget) -> bool {
    let nodes = 100 << (lengths.end() / 2 + 1);
    let budget = counted(budget, nodes);
    let transpositions = Transpositions::for_nodes(nodes);
    let found = search::search(
        game,
        &Context::new(&transpositions, &budget, History::default()),
    );
    let likely = *lengths.start()..=lengths.end() + 2;
    matches!(search::score::to_value(found.score), Value::Win(turns) if likely.contains(&turns.into()))
}

/// The quickest win, if it has one of these lengths and no other first action will do.
fn only_win<S: Searchable>(
    prover: &mut Prover<'_, S>,
    game: &S,
    lengths: RangeInclusive<i32>,
) -> Result<Option<(i32, S::Move)>, GaveUp> {
    let win = prover.quickest_win(game, *lengths.end())?;
    let Some((turns, best)) = win.filter(|(turns, _)| lengths.contains(turns)) else {
        return Ok(None);
    };
    for other in game.moves() {
        if S::first_action(other) != S::first_action(best)
            && (prover.is_known_to_win(game, other) || prover.wins_within(game, other, turns)?)
        {
            return Ok(None);
        }
    }
    Ok(win)
}

/// A puzzle is harder the longer it is, the more there is to choose from, and the less its answer
/// stands out: by taking a piece, by a threat, or by looking best at a glance.
fn describe<S: Searchable>(position: &AnyGame, game: &S, turns: i32, best: S::Move) -> Puzzle {
    let glance = |turn| -game.make(turn).evaluate();
    let mut captures = false;
    game.for_each_move(true, |turn, _| captures |= turn == best);
    let is_forcing = captures || game.make(best).is_threatened();
    let look_better = game
        .moves()
        .into_iter()
        .filter(|&other| glance(other) > glance(best));

    let mut rating = EASIEST + FOR_A_TURN * (turns - SHORTEST) / 2;
    rating += 5 * position.actions().len().min(20) as i32;
    rating += 20 * look_better.count().min(5) as i32;
    rating += if is_forcing { 0 } else { 100 };
    Puzzle {
        game: *position,
        turns: (turns + 1) as u8 / 2,
        answer: S::first_action(best),
        rating,
    }
}
