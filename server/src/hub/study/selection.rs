//! Where puzzles come from: a stock that grows ahead of its players, the day's seed, and their own games.

use std::time::Duration;

use parlor_engine::puzzle::Puzzle;
use parlor_protocol::{Code, Id, Refusal, Seat, Variant};

use super::asker::Asker;
use crate::{
    rating, sha256,
    store::{Db, Stage, StoredPuzzle, Write},
};

/// A variant's stock stops growing at this many puzzles.
const MOST_IN_STOCK: u32 = 20_000;
/// The ratings for which the engine can make a puzzle.
const EASIEST: i32 = 900;
const HARDEST: i32 = 2200;
/// A puzzle that is handed out is at most this far from the player's rating, and none that is made is further.
const FITS: i32 = 400;
/// How far one puzzle may move a rating. One is kept ready for each direction.
const SWING: i32 = 150;
/// How many repeats of known puzzles are made before an old one is handed out again.
const TRIES: usize = 5;
const DAILY_RATING: i32 = 1400;
/// How many of a person's latest games of a variant are searched for missed wins.
const SEARCHED_GAMES: usize = 20;
/// The making of a puzzle counts positions and not time, so that a seed repeats it.
pub const UNTIMED: Duration = Duration::ZERO;

fn today(asker: &Asker) -> u64 {
    asker.context.ids.today().day
}

/// The same position has the same id on every server.
fn stored(variant: Variant, puzzle: &Puzzle, day: u64) -> StoredPuzzle {
    let position = puzzle.game.position();
    let hash = sha256(format!("{variant} {position}").as_bytes());
    let number = hash
        .iter()
        .take(16)
        .fold(0, |all, &byte| all << 8 | u128::from(byte));
    StoredPuzzle {
        id: Id::from_number(number, 10),
        variant,
        start: Stage {
            position,
            turns: puzzle.turns,
        },
        rating: rating::puzzle::guessed(puzzle.rating, day),
    }
}

async fn make(
    asker: &Asker,
    variant: Variant,
    seed: u64,
    rating: i32,
) -> Result<StoredPuzzle, Refusal> {
    let made = asker.think(variant == Variant::Six, UNTIMED, move |engine, budget| {
        engine.make_puzzle(variant, seed, Some(rating), &budget)
    });
    let puzzle = made.await?.ok_or_else(none_left)?;
    Ok(stored(variant, &puzzle, today(asker)))
}

fn none_left() -> Refusal {
    Code::NotFound.because("the engine could make no puzzle")
}

/// Finds an unseen puzzle `within` so many points of `rating`. If there is none, it adds one to the stock
/// for the next call to find.
async fn find_or_add(
    asker: &Asker,
    variant: Variant,
    rating: i32,
    within: i32,
) -> Result<Option<Id>, Refusal> {
    let (store, person) = (&asker.context.store, asker.name().clone());
    let rating = rating.clamp(EASIEST, HARDEST);
    let found = store.read(move |db| db.fitting_puzzle(&person, variant, rating, within));
    let found = found.await?;
    if found.is_none() && store.read(move |db| db.puzzles_in_stock(variant)).await? < MOST_IN_STOCK
    {
        let puzzle = make(asker, variant, rand::random(), rating).await?;
        store
            .write(Write::rows(move |db| db.add_puzzle(&puzzle, true)))
            .await?;
    }
    Ok(found)
}

/// A new puzzle that fits the person's rating.
pub async fn next(asker: &Asker, variant: Variant) -> Result<Id, Refusal> {
    let (store, person) = (&asker.context.store, asker.name().clone());
    let rating = store
        .read(move |db| db.puzzle_rating(&person, variant))
        .await?;
    let rating = rating
        .unwrap_or(rating::puzzle::newcomer(today(asker)))
        .rating as i32;
    for _ in 0..=TRIES {
        if let Some(id) = find_or_add(asker, variant, rating, FITS).await? {
            return Ok(id);
        }
    }
    let person = asker.name().clone();
    let stalest = store.read(move |db| db.stalest_puzzle(&person, variant));
    stalest.await?.ok_or_else(none_left)
}

/// Has the next puzzle ready, whether the person solves this one or not.
pub async fn prepare_next(asker: Asker, variant: Variant, rating: i32) {
    for target in [rating + SWING, rating - SWING] {
        if find_or_add(&asker, variant, target, FITS - SWING)
            .await
            .is_err()
        {
            return;
        }
    }
}

/// Today's puzzle, which is the same on every server.
pub async fn daily(asker: &Asker, variant: Variant) -> Result<Id, Refusal> {
    let (store, day) = (&asker.context.store, today(asker));
    if let Some(id) = store.read(move |db| db.daily_puzzle(day, variant)).await? {
        return Ok(id);
    }
    let puzzle = make(asker, variant, day, DAILY_RATING).await?;
    let id = puzzle.id;
    store
        .write(Write::rows(move |db| db.add_daily_puzzle(day, &puzzle)))
        .await?;
    Ok(id)
}

/// A win that the person missed. Their latest games are searched one by one, until there is one.
pub async fn missed(asker: &Asker, variant: Variant) -> Result<Id, Refusal> {
    let (store, person, day) = (&asker.context.store, asker.name().clone(), today(asker));
    let unsearched = move |db: &Db| {
        let history = db
            .profile(&person, &person, None, day)?
            .map(|it| it.history);
        let played = history
            .into_iter()
            .flatten()
            .filter(|it| it.variant == variant);
        let mut ids = Vec::new();
        for game in played.take(SEARCHED_GAMES) {
            ids.extend((!db.has_searched(&person, game.id)?).then_some(game.id));
        }
        Ok(ids)
    };
    let mut games = store.read(unsearched).await?.into_iter();
    loop {
        let person = asker.name().clone();
        if let Some(id) = store
            .read(move |db| db.missed_win(&person, variant))
            .await?
        {
            return Ok(id);
        }
        let title = variant.title();
        let none = format!("your latest games of {title} have no more quick wins that you missed");
        search(asker, games.next().ok_or(Code::NotFound.because(none))?).await?;
    }
}

async fn search(asker: &Asker, id: Id) -> Result<(), Refusal> {
    let room = asker.context.runner.room(id).await?;
    let (variant, table, seats) = {
        let state = room.state();
        let is_theirs = |&seat: &Seat| state.both_seats()[seat].person() == Some(asker.name());
        let seats: Vec<Seat> = Seat::ALL.into_iter().filter(is_theirs).collect();
        (state.header().info.variant, state.table().clone(), seats)
    };
    let wins = asker.think(variant == Variant::Six, UNTIMED, move |engine, budget| {
        engine.missed_wins(&table, &seats, &budget)
    });
    let (wins, person, day) = (wins.await?, asker.name().clone(), today(asker));
    let wins: Vec<_> = wins
        .iter()
        .map(|(ply, win)| (*ply, stored(variant, win, day)))
        .collect();
    let write = Write::rows(move |db| db.add_missed_wins(&person, id, &wins));
    Ok(asker.context.store.write(write).await?)
}
