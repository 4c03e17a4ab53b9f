//! Judges an answer to a puzzle, and plays the defence.

use parlor_games::{AnyGame, Illegal};
use parlor_protocol::{Action, Seat, Value};

use super::prover::{GaveUp, LONGEST, Prover, counted};
use crate::{Budget, Engine, Question, dispatch::searchable, eval::Searchable};

/// Many times what the making of a puzzle may take, so that none which was made is too hard to check.
const NODES: u64 = 50_000_000;
/// For the one position after a wrong answer: as many as an exploration has for all the actions together.
const SLOW_WIN_NODES: u64 = 2_000_000;

/// What became of one action in a puzzle.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Answer {
    /// It does not win as soon as can be.
    Wrong,
    /// It does, and the puzzle goes on.
    Right {
        /// The defender's whole turn. It is empty when the player has a man to remove first.
        defence: Vec<Action>,
        /// The position after the action and the defence.
        game: AnyGame,
    },
    /// It wins the game.
    Solved {
        /// The finished game.
        game: AnyGame,
    },
}

/// Why an action could not be judged.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum PuzzleError {
    #[error(transparent)]
    Illegal(#[from] Illegal),
    #[error("the side to act has no win in six turns here")]
    NoPuzzle,
    /// The budget was cancelled, or the position is far harder than any puzzle.
    #[error("the search was stopped before it could tell")]
    Stopped,
}

impl From<GaveUp> for PuzzleError {
    fn from(_: GaveUp) -> Self {
        Self::Stopped
    }
}

impl Engine {
    /// Judges an action in a puzzle's position, or in one that [`Answer::Right`] led to. Any action that
    /// wins as soon as can be is right, and is met by the defence that holds out longest.
    ///
    /// # Errors
    ///
    /// If the action is illegal, the position is no part of a puzzle, or the budget was cancelled.
    pub fn check_answer(
        &self,
        position: &AnyGame,
        action: Action,
        budget: &Budget,
    ) -> Result<Answer, PuzzleError> {
        let next = position.play(action)?;
        if next.outcome().is_some_and(|it| it.winner.is_some()) {
            return Ok(Answer::Solved { game: next });
        }
        let defence = searchable!(position, game => {
            self.with_prover(game, budget, NODES, |prover| defend(prover, game, action))?
        }, _ => return Err(PuzzleError::NoPuzzle));
        let Some(defence) = defence else {
            return Ok(Answer::Wrong);
        };
        let game = defence
            .iter()
            .try_fold(next, |game, &action| game.play(action))?;
        Ok(Answer::Right { defence, game })
    }

    /// What a position after a wrong action is worth to `seat`, with the best actions until that seat's next turn.
    /// `None` if a search proves that it wins all the same, however slowly. Unlike the rest, it uses an ending table
    /// if there is one.
    pub fn refute(
        &self,
        seat: Seat,
        position: &AnyGame,
        budget: &Budget,
    ) -> Option<(Value, Vec<Action>)> {
        let budget = counted(budget, SLOW_WIN_NODES);
        let analyse = |game: AnyGame| self.analyse(&Question::new(game), &budget);
        let (mut game, mut verdict) = (*position, analyse(*position));
        let value = if game.turn() == seat {
            verdict.value
        } else {
            -verdict.value
        };
        if matches!(value, Value::Win(_)) {
            return None;
        }
        let mut line = Vec::new();
        while let Some(action) = verdict.best
            && let Ok(next) = game.play(action)
        {
            line.push(action);
            game = next;
            if game.turn() == seat {
                break;
            }
            verdict = analyse(game);
        }
        Some((value, line))
    }

    /// The actions of both sides from a puzzle's position, or a later one, to the win. The first is the
    /// hint.
    ///
    /// # Errors
    ///
    /// If the position is no part of a puzzle, or the budget was cancelled.
    pub fn puzzle_solution(
        &self,
        position: &AnyGame,
        budget: &Budget,
    ) -> Result<Vec<Action>, PuzzleError> {
        if position.outcome().is_some() {
            return Err(PuzzleError::NoPuzzle);
        }
        searchable!(position, game => {
            self.with_prover(game, budget, NODES, |prover| solve(prover, *game))
        }, _ => Err(PuzzleError::NoPuzzle))
    }
}

/// The defender's actions after a right action; `None` after a wrong one.
fn defend<S: Searchable>(
    prover: &mut Prover<'_, S>,
    game: &S,
    action: Action,
) -> Result<Option<Vec<Action>>, PuzzleError> {
    let (turns, _) = prover
        .quickest_win(game, LONGEST)?
        .ok_or(PuzzleError::NoPuzzle)?;
    for turn in game.moves() {
        if S::first_action(turn) != action || !prover.wins_within(game, turn, turns)? {
            continue;
        }
        if S::second_action(turn).is_some() {
            return Ok(Some(Vec::new()));
        }
        let reply = prover.most_stubborn(&game.make(turn), turns - 1)?;
        return Ok(Some(reply.into_iter().flat_map(S::actions_of).collect()));
    }
    Ok(None)
}

fn solve<S: Searchable>(
    prover: &mut Prover<'_, S>,
    mut game: S,
) -> Result<Vec<Action>, PuzzleError> {
    let mut line = Vec::new();
    loop {
        let (turns, turn) = prover
            .quickest_win(&game, LONGEST)?
            .ok_or(PuzzleError::NoPuzzle)?;
        line.extend(S::actions_of(turn));
        game = game.make(turn);
        if game.outcome().is_some() {
            return Ok(line);
        }
        let reply = prover
            .most_stubborn(&game, turns - 1)?
            .ok_or(PuzzleError::NoPuzzle)?;
        line.extend(S::actions_of(reply));
        game = game.make(reply);
    }
}
