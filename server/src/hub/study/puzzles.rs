//! Hands puzzles out and judges the answers. How far someone is lies in the store, so any connection of
//! theirs can go on.

use parlor_engine::{
    Budget, Engine,
    puzzle::{Answer, PuzzleError},
};
use parlor_games::{AnyGame, Table};
use parlor_protocol::{
    Action, Code, Id, Play, Refusal, StudyEvent, Variant,
    study::{Pick, Puzzle, Status},
};

use super::{
    asker::{Asker, check_game},
    selection::{self, UNTIMED},
};
use crate::{
    hub::time::unix_time,
    rating,
    session::Search,
    store::{Attempt, Stage, Write},
};

pub async fn hand_out(asker: &Asker, pick: Pick) -> Result<StudyEvent, Refusal> {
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
    let puzzle = advance(asker, &attempt, &[], None).await?;
    asker.start(
        Search::Puzzles,
        selection::prepare_next(asker.clone(), puzzle.variant, puzzle.your_rating),
    );
    Ok(StudyEvent::Puzzle(puzzle.into()))
}

pub async fn answer(asker: &Asker, id: Id, play: &Play) -> Result<StudyEvent, Refusal> {
    let attempt = load(asker, id).await?;
    let game = unfinished(&attempt)?;
    let turn = game
        .read_turn(play)
        .map_err(|illegal| Code::IllegalMove.because(illegal))?;
    let judged = think(asker, &attempt, move |engine, budget| {
        judge(engine, game, turn, &budget)
    });
    let (status, played) = judged.await?;
    Ok(StudyEvent::Puzzle(
        advance(asker, &attempt, &played, Some(status))
            .await?
            .into(),
    ))
}

pub async fn reveal(asker: &Asker, id: Id) -> Result<StudyEvent, Refusal> {
    let attempt = load(asker, id).await?;
    let game = unfinished(&attempt)?;
    let solution = think(asker, &attempt, move |engine, budget| {
        engine.puzzle_solution(&game, &budget)
    });
    let played = solution.await?;
    Ok(StudyEvent::Puzzle(
        advance(asker, &attempt, &played, Some(Status::Shown))
            .await?
            .into(),
    ))
}

/// The verdict on a player's turn, with all that is played if it is right.
fn judge(
    engine: &Engine,
    mut game: AnyGame,
    (first, removal): (Action, Option<Action>),
    budget: &Budget,
) -> Result<(Status, Vec<Action>), PuzzleError> {
    let mut played = Vec::new();
    for action in std::iter::once(first).chain(removal) {
        played.push(action);
        match engine.check_answer(&game, action, budget)? {
            Answer::Solved { .. } => return Ok((Status::Solved, played)),
            Answer::Right {
                defence,
                game: next,
                ..
            } => {
                played.extend(defence);
                game = next;
            }
            Answer::Wrong => return Ok((Status::Wrong, Vec::new())),
        }
    }
    Ok((Status::Right, played))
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

fn unfinished(attempt: &Attempt) -> Result<AnyGame, Refusal> {
    let game = AnyGame::parse(attempt.puzzle.variant, &attempt.now.position)?;
    match game.outcome() {
        Some(_) => {
            Err(Code::Finished.because("this puzzle is over; ask for it again, or for the next"))
        }
        None => Ok(game),
    }
}

/// Stores that these actions have been played, rates the attempt if that ends it, and says how it stands.
async fn advance(
    asker: &Asker,
    before: &Attempt,
    played: &[Action],
    status: Option<Status>,
) -> Result<Puzzle, Refusal> {
    let (id, variant) = (before.puzzle.id, before.puzzle.variant);
    let mut table = Table::new(AnyGame::parse(variant, &before.now.position)?, false);
    let (seat, mut turns) = (table.game().turn(), before.now.turns);
    for &action in played {
        let was_theirs = table.game().turn() == seat;
        table
            .play(action)
            .map_err(|illegal| Code::IllegalMove.because(illegal))?;
        turns = turns.saturating_sub((was_theirs && table.game().turn() != seat).into());
    }

    let position = table.game().position();
    let (person, now) = (asker.name().clone(), Stage { position, turns });
    let day = asker.context.ids.today().day;
    let outcome = status.filter(|&status| status != Status::Right);
    let write = Write::rows(move |db| {
        db.set_stage(&person, id, &now, unix_time())?;
        outcome.map_or(Ok(()), |it| {
            db.rate_attempt(&person, id, it == Status::Solved, day)
        })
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
    puzzle.status = status;
    puzzle.plies = table.plies(1).collect();
    puzzle.rating = after.puzzle.rating.rating.round() as i32;
    puzzle.your_rating = points(&after);
    puzzle.rating_change = (after.rating != before.rating).then(|| points(&after) - points(before));
    puzzle.origin = after.origin;
    Ok(puzzle)
}
