//! Hands puzzles out and judges the answers. How far someone is lies in the store, so any connection of
//! theirs can go on.

use parlor_engine::{
    Budget, Engine, Question,
    puzzle::{Answer, PuzzleError},
};
use parlor_games::{AnyGame, Illegal, Table};
use parlor_protocol::{
    Action, Code, Id, Play, Refusal, Variant,
    study::{Pick, Puzzle, Status},
};

use super::{
    asker::{Asker, check_game},
    selection::{self, UNTIMED},
};
use crate::{
    hub::{matches::Inquiry, time::unix_time},
    rating,
    session::Search,
    store::{Attempt, Stage, Write},
};

/// What a request does to an attempt, with the actions that it plays.
enum Verdict {
    Start,
    Right(Vec<Action>),
    /// It wins, but later. The player tries again, and it costs nothing.
    Slower,
    Wrong,
    Solved(Vec<Action>),
    Shown(Vec<Action>),
}

impl Verdict {
    fn played(&self) -> &[Action] {
        match self {
            Self::Right(played) | Self::Solved(played) | Self::Shown(played) => played,
            Self::Start | Self::Slower | Self::Wrong => &[],
        }
    }

    fn status(&self) -> Option<Status> {
        match self {
            Self::Start => None,
            Self::Right(_) => Some(Status::Right),
            Self::Slower | Self::Wrong => Some(Status::Wrong),
            Self::Solved(_) => Some(Status::Solved),
            Self::Shown(_) => Some(Status::Shown),
        }
    }

    /// Whether the attempt is rated as solved, or as failed; `None` while it goes on.
    fn is_solved(&self) -> Option<bool> {
        match self {
            Self::Start | Self::Right(_) | Self::Slower => None,
            Self::Solved(_) => Some(true),
            Self::Wrong | Self::Shown(_) => Some(false),
        }
    }
}

pub async fn hand_out(asker: &Asker, pick: Pick) -> Result<Puzzle, Refusal> {
    if let Pick::Next(variant) | Pick::Daily(variant) | Pick::Missed(variant) = pick {
        check_game(variant)?;
    }
    let id = match pick {
        Pick::Next(variant) => selection::next(asker, variant).await?,
        Pick::Daily(variant) => selection::daily(asker, variant).await?,
        // Its position is of the asker's own making, so it is as good as analysis.
        Pick::Missed(variant) => {
            asker.check_coach(variant)?;
            let id = selection::missed(asker, variant).await?;
            asker.check_coach(variant).map(|()| id)?
        }
        Pick::Again(id) => id,
    };
    let mut attempt = load(asker, id).await?;
    attempt.now = attempt.puzzle.start.clone();
    unfinished(asker, &attempt).await?;
    let puzzle = advance(asker, &attempt, Verdict::Start).await?;
    asker.start(
        Search::Puzzles,
        selection::prepare_next(asker.clone(), puzzle.variant, puzzle.your_rating),
    );
    Ok(puzzle)
}

pub async fn answer(asker: &Asker, id: Id, play: &Play) -> Result<Puzzle, Refusal> {
    let attempt = load(asker, id).await?;
    let game = unfinished(asker, &attempt).await?;
    let (first, removal) = game.read_turn(play).map_err(illegal)?;
    let turn: Vec<Action> = std::iter::once(first).chain(removal).collect();
    let reached = turn
        .iter()
        .try_fold(game, |game, &action| game.play(action));
    let reached = reached.map_err(illegal)?;
    asker.read_ending(&Question::new(reached)).await;
    let judged = think(asker, &attempt, move |engine, budget| {
        let verdict = judge(engine, game, turn, &budget)?;
        Ok(match verdict {
            Verdict::Wrong if engine.is_won_for(game.turn(), &reached, &budget) => Verdict::Slower,
            _ => verdict,
        })
    });
    advance(asker, &attempt, judged.await?).await
}

pub async fn reveal(asker: &Asker, id: Id) -> Result<Puzzle, Refusal> {
    let attempt = load(asker, id).await?;
    let game = unfinished(asker, &attempt).await?;
    let solution = think(asker, &attempt, move |engine, budget| {
        engine.puzzle_solution(&game, &budget)
    });
    advance(asker, &attempt, Verdict::Shown(solution.await?)).await
}

fn illegal(cause: Illegal) -> Refusal {
    Code::IllegalMove.because(cause)
}

fn judge(
    engine: &Engine,
    mut game: AnyGame,
    turn: Vec<Action>,
    budget: &Budget,
) -> Result<Verdict, PuzzleError> {
    let mut played = Vec::new();
    for action in turn {
        played.push(action);
        match engine.check_answer(&game, action, budget)? {
            Answer::Solved { .. } => return Ok(Verdict::Solved(played)),
            Answer::Right {
                defence,
                game: next,
            } => {
                played.extend(defence);
                game = next;
            }
            Answer::Wrong => return Ok(Verdict::Wrong),
        }
    }
    Ok(Verdict::Right(played))
}

async fn think<T: Send + 'static>(
    asker: &Asker,
    attempt: &Attempt,
    work: impl FnOnce(&Engine, Budget) -> Result<T, PuzzleError> + Send + 'static,
) -> Result<T, Refusal> {
    let thought = asker.think(attempt.puzzle.variant == Variant::Six, UNTIMED, work);
    thought.await?.map_err(|error| Code::Limit.because(error))
}

async fn load(asker: &Asker, id: Id) -> Result<Attempt, Refusal> {
    let person = asker.name().clone();
    let attempt = asker.context.store.read(move |db| db.attempt(&person, id));
    attempt
        .await?
        .ok_or_else(|| Code::NotFound.because(format!("there is no puzzle {id}")))
}

/// The position now, if the puzzle can be played on.
async fn unfinished(asker: &Asker, attempt: &Attempt) -> Result<AnyGame, Refusal> {
    let game = AnyGame::parse(attempt.puzzle.variant, &attempt.now.position)?;
    if game.outcome().is_some() {
        return Err(
            Code::Finished.because("this puzzle is over; ask for it again, or for the next")
        );
    }
    // Any position can be made into a missed win, a live game's too.
    asker.admit(Inquiry::Puzzle(game)).await?;
    Ok(game)
}

/// Stores what has been played, rates the attempt if that ends it, and says how it stands.
async fn advance(asker: &Asker, before: &Attempt, verdict: Verdict) -> Result<Puzzle, Refusal> {
    let (id, variant) = (before.puzzle.id, before.puzzle.variant);
    let mut table = Table::new(AnyGame::parse(variant, &before.now.position)?, false);
    let (seat, mut turns) = (table.game().turn(), before.now.turns);
    for &action in verdict.played() {
        let was_theirs = table.game().turn() == seat;
        table.play(action).map_err(illegal)?;
        turns = turns.saturating_sub((was_theirs && table.game().turn() != seat).into());
    }

    let position = table.game().position();
    let (person, now) = (asker.name().clone(), Stage { position, turns });
    let day = asker.context.ids.today().day;
    let outcome = verdict.is_solved();
    let write = Write::rows(move |db| {
        db.set_stage(&person, id, &now, unix_time())?;
        outcome.map_or(Ok(()), |it| db.rate_attempt(&person, id, it, day))
    });
    asker.context.store.write(write).await?;
    let after = load(asker, id).await?;

    let points = |it: &Attempt| {
        it.rating
            .unwrap_or(rating::puzzle::newcomer(day))
            .rating
            .round() as i32
    };
    let mut puzzle = Puzzle::new(id, variant, table.view_at(table.ply(), true), turns);
    puzzle.seat = seat;
    puzzle.status = verdict.status();
    puzzle.also_wins = matches!(verdict, Verdict::Slower);
    puzzle.plies = table.plies(1).collect();
    puzzle.rating = after.puzzle.rating.rating.round() as i32;
    puzzle.your_rating = points(&after);
    puzzle.rating_change = (after.rating != before.rating).then(|| points(&after) - points(before));
    puzzle.origin = after.origin;
    Ok(puzzle)
}
