//! Hands puzzles out and judges the answers. How far someone is lies in the store, so any connection of
//! theirs can go on; but one that has the puzzle open keeps to its own position.

use parlor_engine::{
    Budget, Engine, Question,
    puzzle::{Answer, PuzzleError},
};
use parlor_games::{AnyGame, Illegal, Table};
use parlor_protocol::{
    Action, Code, Id, Play, Refusal, Value, Variant, morris,
    study::{Pick, Puzzle, Refutation, Status},
};

use super::{
    asker::{Asker, check_game},
    selection::{self, UNTIMED},
    stages::Stages,
};
use crate::{
    hub::{matches::Inquiry, time::unix_time},
    rating,
    session::Search,
    sha256,
    store::{Attempt, Stage, Write},
};

/// How many points a hint names, where no piece is to move.
const HINTED_POINTS: usize = 3;

/// What a request does to an attempt, with the actions that it plays.
enum Verdict {
    Start,
    Right(Vec<Action>),
    /// It wins, but later. The player tries again, and it costs nothing.
    Slower,
    Wrong(Option<Refutation>),
    Hinted(Vec<Action>),
    Solved(Vec<Action>),
    Shown(Vec<Action>),
}

impl Verdict {
    fn played(&self) -> &[Action] {
        match self {
            Self::Right(played) | Self::Solved(played) | Self::Shown(played) => played,
            Self::Start | Self::Slower | Self::Wrong(_) | Self::Hinted(_) => &[],
        }
    }

    fn status(&self) -> Option<Status> {
        match self {
            Self::Start => None,
            Self::Right(_) => Some(Status::Right),
            Self::Slower | Self::Wrong(_) => Some(Status::Wrong),
            Self::Hinted(_) => Some(Status::Hinted),
            Self::Solved(_) => Some(Status::Solved),
            Self::Shown(_) => Some(Status::Shown),
        }
    }

    /// Whether the attempt is rated as solved, or as failed; `None` while it goes on.
    fn is_solved(&self) -> Option<bool> {
        match self {
            Self::Start | Self::Right(_) | Self::Slower | Self::Hinted(_) => None,
            Self::Solved(_) => Some(true),
            Self::Wrong(_) | Self::Shown(_) => Some(false),
        }
    }
}

/// One connection at its puzzles.
pub struct Solver<'a> {
    pub asker: &'a Asker,
    pub stages: &'a Stages,
}

impl Solver<'_> {
    pub async fn hand_out(&self, pick: Pick) -> Result<Puzzle, Refusal> {
        let asker = self.asker;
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
        let puzzle = self.advance(&attempt, Verdict::Start).await?;
        asker.start(
            Search::Puzzles,
            selection::prepare_next(asker.clone(), puzzle.variant, puzzle.your_rating),
        );
        Ok(puzzle)
    }

    pub async fn answer(&self, id: Id, play: &Play) -> Result<Puzzle, Refusal> {
        let (asker, (attempt, game)) = (self.asker, self.resume(id).await?);
        let (first, removal) = game.read_turn(play).map_err(illegal)?;
        let turn: Vec<Action> = std::iter::once(first).chain(removal).collect();
        let reached = turn
            .iter()
            .try_fold(game, |game, &action| game.play(action));
        let reached = reached.map_err(illegal)?;
        asker.read_ending(&Question::new(reached)).await;
        let judged = think(asker, &attempt, move |engine, budget| {
            Ok(match judge(engine, game, turn.clone(), &budget)? {
                Verdict::Wrong(_) => match engine.refute(game.turn(), &reached, &budget) {
                    Some((value, answer)) => {
                        Verdict::Wrong(Some(refutation(game, [turn, answer].concat(), value)?))
                    }
                    None => Verdict::Slower,
                },
                verdict => verdict,
            })
        });
        let mut verdict = judged.await?;
        // A wrong move may lead to a position of a live game, in which the engine would then move.
        if let Verdict::Wrong(refutation) = &mut verdict {
            let plies = refutation.iter().flat_map(|it| &it.plies);
            let mut positions = Vec::from_iter(plies.map(|ply| ply.view.position()));
            positions.pop();
            for position in positions {
                let game = AnyGame::parse(attempt.puzzle.variant, &position)?;
                if asker.admit(Inquiry::Puzzle(game)).await.is_err() {
                    *refutation = None;
                }
            }
        }
        self.advance(&attempt, verdict).await
    }

    pub async fn reveal(&self, id: Id) -> Result<Puzzle, Refusal> {
        let (attempt, game) = self.resume(id).await?;
        let solution = solve(self.asker, &attempt, game).await?;
        self.advance(&attempt, Verdict::Shown(solution)).await
    }

    pub async fn hint(&self, id: Id) -> Result<Puzzle, Refusal> {
        let (attempt, game) = self.resume(id).await?;
        let solution = solve(self.asker, &attempt, game).await?;
        let hint = solution.first().map(|&right| hint(&game, right));
        self.advance(&attempt, Verdict::Hinted(hint.unwrap_or_default()))
            .await
    }

    /// The attempt as this connection has it, and its position.
    async fn resume(&self, id: Id) -> Result<(Attempt, AnyGame), Refusal> {
        let mut attempt = load(self.asker, id).await?;
        if let Some(own) = self.stages.get(&self.asker.session, id) {
            attempt.now = own;
        }
        let game = unfinished(self.asker, &attempt).await?;
        Ok((attempt, game))
    }

    /// Stores what has been played, rates the attempt if that ends it, and says how it stands.
    async fn advance(&self, before: &Attempt, verdict: Verdict) -> Result<Puzzle, Refusal> {
        let asker = self.asker;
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
        let (outcome, stage) = (verdict.is_solved(), now.clone());
        let is_hinted = matches!(verdict, Verdict::Hinted(_));
        let write = Write::rows(move |db| {
            db.set_stage(&person, id, &now, unix_time())?;
            if is_hinted {
                db.unrate_attempt(&person, id)?;
            }
            outcome.map_or(Ok(()), |it| db.rate_attempt(&person, id, it, day))
        });
        asker.context.store.write(write).await?;
        self.stages.set(&asker.session, id, stage);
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
        puzzle.rating_change =
            (after.rating != before.rating).then(|| points(&after) - points(before));
        puzzle.origin = after.origin;
        match verdict {
            Verdict::Wrong(refutation) => puzzle.refutation = refutation,
            Verdict::Hinted(actions) => puzzle.hint = actions,
            Verdict::Start
            | Verdict::Right(_)
            | Verdict::Slower
            | Verdict::Solved(_)
            | Verdict::Shown(_) => {}
        }
        Ok(puzzle)
    }
}

fn refutation(game: AnyGame, actions: Vec<Action>, value: Value) -> Result<Refutation, Illegal> {
    let mut table = Table::new(game, false);
    actions
        .into_iter()
        .try_for_each(|action| table.play(action))?;
    let plies = table.plies(1).collect();
    Ok(Refutation { plies, value })
}

/// Where the piece stands that an action moves, if it moves one.
fn origin(action: Action) -> Option<String> {
    match action {
        Action::Morris(morris::Action::Move(from, _)) => Some(from.to_string()),
        Action::Onitama(step) => step.squares().map(|(from, _)| from.to_string()),
        Action::Morris(morris::Action::Put(_) | morris::Action::Remove(_)) | Action::Tribe(_) => {
            None
        }
    }
}

/// The same position always has the same hint, so that asking again tells no more.
fn hint(game: &AnyGame, right: Action) -> Vec<Action> {
    let mut alike = game.actions();
    alike.retain(|&action| origin(action) == origin(right));
    if origin(right).is_none() {
        let lot = |action: Action| sha256(format!("{} {action}", game.position()).as_bytes());
        alike.sort_by_cached_key(|&action| (action != right, lot(action)));
        alike.truncate(HINTED_POINTS);
    }
    alike.sort_by_cached_key(Action::to_string);
    alike
}

async fn solve(asker: &Asker, attempt: &Attempt, game: AnyGame) -> Result<Vec<Action>, Refusal> {
    think(asker, attempt, move |engine, budget| {
        engine.puzzle_solution(&game, &budget)
    })
    .await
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
            Answer::Wrong => return Ok(Verdict::Wrong(None)),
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
