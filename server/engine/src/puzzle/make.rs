//! Finds puzzles, in games between the lower levels or in a given position.

use std::{ops::RangeInclusive, sync::atomic::Ordering::Relaxed};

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
const NODES: u64 = 1_000_000;
/// A game is given up after this many plies.
const LONGEST_GAME: u32 = 150;
/// Puzzles are looked for in this many plies before a game's end.
const ENDING: u32 = 24;
/// Missed wins are looked for in this many plies before a game's end.
const SEARCHED_PLIES: u32 = 200;
/// A plain puzzle of two turns has this rating, and each further turn adds so much.
const EASIEST: i32 = 800;
const FOR_A_TURN: i32 = 300;

/// A position in which only one action starts the quickest win. In Six Men's Morris no other wins at all.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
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
        let further_turns = match rating {
            Some(rating) => (rating.saturating_sub(EASIEST) / FOR_A_TURN).clamp(0, 4),
            None => dice.below(5) as i32,
        };
        let turns = 3 + 2 * further_turns;
        while is_searchable(variant.game()) && !budget.cancel.load(Relaxed) {
            let table = self.plausible_game(variant, &mut dice)?;
            if table.game().outcome().is_none() {
                continue;
            }
            let last = table.ply().saturating_sub(turns as u32);
            let plies = last.saturating_sub(ENDING)..=last;
            let positions = plies.rev().map(|ply| table.game_at(ply));
            let puzzle = positions
                .filter(|position| may_be_won_in(position, turns..=turns, budget))
                .find_map(|position| self.prove(&position, turns..=turns, budget));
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
            if !seats.contains(&position.turn()) || !may_be_won_in(&position, 3..=LONGEST, budget) {
                return None;
            }
            let puzzle = self.prove(&position, 3..=LONGEST, budget)?;
            (puzzle.answer != played).then_some((ply, puzzle))
        };
        let last_plies = table.ply().saturating_sub(SEARCHED_PLIES) as usize;
        let played = (0..).zip(table.actions()).skip(last_plies);
        played.filter_map(missed).collect()
    }

    /// A game that is mostly `medium`'s, with the odd slip.
    fn plausible_game(&self, variant: Variant, dice: &mut Dice) -> Option<Table> {
        let deal = dice.below(u32::MAX as usize) as u64;
        let mut table = Table::new(AnyGame::new(Start::new(variant, deal)).ok()?, false);
        while table.outcome().is_none() && table.ply() < LONGEST_GAME {
            let level = if dice.below(6) == 0 {
                Level::Easy
            } else {
                Level::Medium
            };
            let question = Question::new(*table.game());
            let action = self.choose(level, &question, &Budget::default(), dice)?;
            table.play(action).ok()?;
        }
        Some(table)
    }

    /// `lengths` counts the turns of both sides.
    fn prove(
        &self,
        position: &AnyGame,
        lengths: RangeInclusive<i32>,
        budget: &Budget,
    ) -> Option<Puzzle> {
        if position.is_mid_turn() || position.actions().len() < 2 {
            return None;
        }
        searchable!(position, game => {
            let solution = self.with_prover(game, budget, NODES, |prover| only_win(prover, game, lengths));
            let (turns, turn) = solution.ok()??;
            Some(describe(position, game, turns, turn))
        }, _ => None)
    }
}

/// A quick look that spares most positions the proof. It misses some wins.
fn may_be_won_in(position: &AnyGame, lengths: RangeInclusive<i32>, budget: &Budget) -> bool {
    fn look<S: Tabled>(game: &S, lengths: RangeInclusive<i32>, budget: &Budget) -> bool {
        if game.solved().is_some() {
            return true;
        }
        let (shortest, longest) = lengths.into_inner();
        let nodes = 100 << (longest / 2 + 1);
        let budget = counted(budget, nodes);
        let transpositions = Transpositions::for_nodes(nodes);
        let context = Context::new(&transpositions, &budget, History::default());
        let value = search::score::to_value(search::search(game, &context).score);
        matches!(value, Value::Win(bound) if (shortest..=longest + 2).contains(&bound.into()))
    }
    !position.is_mid_turn()
        && searchable!(position, game => look(game, lengths, budget), _ => false)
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

    let mut rating = EASIEST + FOR_A_TURN * (turns - 3) / 2;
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
