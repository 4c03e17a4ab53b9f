//! Ratings, runs, leaderboards and profiles.

use parlor_protocol::{
    Game, Name, Seat, Variant,
    club::{self, BestRun, Leaderboard, Merit, Played, Profile, Ranking, Tally},
    tribe::Points,
};
use rusqlite::Row;

use super::{Db, Key, StoreError};
use crate::{
    matches::GameRatings,
    rating::{Board, RatedGame, Rating, Run, Score},
};

const LEADERBOARD_ROWS: u32 = 100;
const PROFILE_ROWS: usize = 50;
/// Runs are ranked by `ifnull(par - score, actions)`, the least first.
pub(super) const KEEP_BEST_RUN: &str = "INSERT INTO runs VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
    ON CONFLICT DO UPDATE SET actions = ?3, id = ?4, ended = ?5, score = ?6, par = ?7
    WHERE ifnull(?7 - ?6, ?3) < ifnull(par - score, actions)";

fn name(row: &Row<'_>) -> Result<Name, StoreError> {
    Ok(row.get::<_, String>("name")?.try_into()?)
}

fn tally(row: &Row<'_>) -> Result<Tally, StoreError> {
    Ok(Tally {
        wins: row.get("wins")?,
        draws: row.get("draws")?,
        losses: row.get("losses")?,
    })
}

pub(super) fn rating(row: &Row<'_>) -> Result<Rating, StoreError> {
    Ok(Rating {
        rating: row.get("rating")?,
        deviation: row.get("deviation")?,
        volatility: row.get("volatility")?,
        day: row.get("day")?,
    })
}

fn run(row: &Row<'_>) -> Result<Merit, StoreError> {
    let id = row.get::<_, Option<String>>("id")?;
    let points = Option::zip(row.get("score")?, row.get("par")?);
    Ok(Merit::Run {
        actions: row.get("actions")?,
        id: id.map(|id| id.parse()).transpose()?,
        points: points.map(|(score, par)| Points { score, par }),
    })
}

/// A board as the tables `runs` and `tries` name it.
fn board_name(board: Board) -> String {
    match board {
        Board::Variant(variant) => variant.to_string(),
        Board::Day(day, Variant::Generated) => day.to_string(),
        Board::Day(day, variant) => format!("{day} {variant}"),
    }
}

impl Db {
    /// It belongs in the transaction that stores the result.
    pub fn add_score(&self, score: &Score) -> Result<(), StoreError> {
        match score {
            Score::Game(rated) => self.add_rated_game(rated),
            Score::Run(run) => self.add_run(run),
        }
    }

    fn add_run(&self, run: &Run) -> Result<(), StoreError> {
        let id = run.id.as_ref().map(|id| id.as_str());
        let (score, par) = run.points.map(|it| (it.score, it.par)).unzip();
        for board in run.boards() {
            let (board, person) = (board_name(board), run.person.as_str());
            let row = (board, person, run.actions, id, run.ended, score, par);
            self.run(KEEP_BEST_RUN, row)?;
        }
        Ok(())
    }

    /// A person's row on a leaderboard of runs, however far down it is.
    pub fn best_run(&self, board: Board, person: &Name) -> Result<Option<BestRun>, StoreError> {
        let query = "SELECT * FROM (
            SELECT *, row_number() OVER (ORDER BY ifnull(par - score, actions), ended, person) AS place,
                count(*) OVER () AS out_of FROM runs WHERE board = ?
            ) WHERE person = ?";
        let rows = self.rows(query, (board_name(board), person.as_str()), |row| {
            Ok(BestRun {
                merit: run(row)?,
                place: row.get("place")?,
                out_of: row.get("out_of")?,
            })
        });
        Ok(rows?.pop())
    }

    fn add_rated_game(&self, rated: &RatedGame) -> Result<(), StoreError> {
        let [one, two] = rated
            .players
            .each_ref()
            .map(|person| self.rating(rated.game, person));
        let after = rated.rate([one?, two?]);
        for seat in Seat::ALL {
            let person = rated.players[seat].as_str();
            let opponent = rated.players[!seat].as_str();
            let Rating {
                rating,
                deviation,
                volatility,
                day,
            } = after[seat];
            let Tally {
                wins,
                draws,
                losses,
            } = rated.tally(seat);
            self.run(
                "INSERT INTO ratings VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT DO UPDATE
                    SET rating = ?3, deviation = ?4, volatility = ?5, day = ?9,
                    wins = wins + ?6, draws = draws + ?7, losses = losses + ?8",
                (rated.game.as_str(), person, rating, deviation, volatility, wins, draws, losses, day),
            )?;
            let table = if rated.private {
                "private_rivals"
            } else {
                "rivals"
            };
            self.run(
                &format!("INSERT INTO {table} VALUES (?1, ?2, ?3, ?4, ?5)
                    ON CONFLICT DO UPDATE SET wins = wins + ?3, draws = draws + ?4, losses = losses + ?5"),
                (person, opponent, wins, draws, losses),
            )?;
        }
        Ok(())
    }

    pub fn add_game_ratings(&self, key: Key, ratings: &GameRatings) -> Result<(), StoreError> {
        let ([before_1, before_2], changes) = (ratings.before, ratings.changes);
        let [change_1, change_2] = Seat::ALL.map(|seat| changes.map(|changes| changes[seat]));
        let row = (key, before_1, before_2, change_1, change_2);
        self.run("REPLACE INTO game_ratings VALUES (?, ?, ?, ?, ?)", row)
            .map(drop)
    }

    pub(super) fn game_ratings(&self, key: Key) -> Result<Option<GameRatings>, StoreError> {
        let query =
            "SELECT before_1, before_2, change_1, change_2 FROM game_ratings WHERE match = ?";
        let row = self.row::<(_, _, Option<i32>, Option<i32>)>(query, [key])?;
        Ok(
            row.map(|(before_1, before_2, change_1, change_2)| GameRatings {
                before: [before_1, before_2],
                changes: change_1.zip(change_2).map(Into::into),
            }),
        )
    }

    fn rating(&self, game: Game, person: &Name) -> Result<Option<Rating>, StoreError> {
        let query = "SELECT * FROM ratings WHERE game = ? AND person = ?";
        Ok(self
            .rows(query, [game.as_str(), person.as_str()], rating)?
            .pop())
    }

    /// A person's rating in each game in which they have one.
    pub fn ratings_of(&self, person: &Name) -> Result<Vec<(Game, Rating)>, StoreError> {
        let mut ratings = Vec::new();
        for game in Game::ALL {
            ratings.extend(self.rating(game, person)?.map(|rating| (game, rating)));
        }
        Ok(ratings)
    }

    /// Notes that a person has begun this day's map.
    pub fn add_try(&self, map: Board, person: &Name) -> Result<(), StoreError> {
        let query = "INSERT OR IGNORE INTO tries VALUES (?, ?)";
        self.run(query, (board_name(map), person.as_str()))
            .map(drop)
    }

    pub fn has_tried(&self, map: Board, person: &Name) -> Result<bool, StoreError> {
        Ok(self
            .row::<(u8,)>(
                "SELECT 1 FROM tries WHERE board = ? AND person = ?",
                (board_name(map), person.as_str()),
            )?
            .is_some())
    }

    /// A leaderboard's top rows, or one person's row.
    fn merits(
        &self,
        ranking: Ranking,
        today: u64,
        person: Option<&Name>,
    ) -> Result<Vec<(Name, Merit)>, StoreError> {
        let person = person.map(Name::as_str);
        let ratings = |game: Game| {
            let query = "SELECT person AS name, * FROM ratings WHERE game = ?1
                AND person BETWEEN ifnull(?2, '') AND ifnull(?2, x'00') ORDER BY rating DESC, person LIMIT ?3";
            self.rows(query, (game.as_str(), person, LEADERBOARD_ROWS), |row| {
                let stored = rating(row)?;
                let rating = club::Rating {
                    rating: stored.rating.round() as i32,
                    deviation: stored.deviation_on(today).round() as i32,
                    tally: tally(row)?,
                };
                Ok((name(row)?, Merit::Rating(rating)))
            })
        };
        let runs = |board: Board| {
            let query = "SELECT person AS name, * FROM runs WHERE board = ?1
                AND person BETWEEN ifnull(?2, '') AND ifnull(?2, x'00')
                ORDER BY ifnull(par - score, actions), ended, person LIMIT ?3";
            let values = (board_name(board), person, LEADERBOARD_ROWS);
            self.rows(query, values, |row| Ok((name(row)?, run(row)?)))
        };
        // Any text sorts between '' and a blob, so one indexed range serves both one person and everyone.
        match ranking {
            Ranking::Rating(game) => ratings(game),
            Ranking::Runs(variant) => runs(Board::Variant(variant)),
            Ranking::Daily(variant) => runs(Board::Day(today, variant)),
        }
    }

    pub fn leaderboard(&self, ranking: Ranking, today: u64) -> Result<Leaderboard, StoreError> {
        Ok(Leaderboard {
            ranking,
            rows: self.merits(ranking, today, None)?,
        })
    }

    /// `name`'s profile as `viewer` may see it, with the matches created before `before`.
    pub fn profile(
        &self,
        name: &Name,
        viewer: &Name,
        before: Option<Key>,
        today: u64,
    ) -> Result<Option<Profile>, StoreError> {
        let Some(person) = self.claim_of(name)? else {
            return Ok(None);
        };
        let mut merits = Vec::new();
        for ranking in Ranking::ALL {
            merits.extend(
                self.merits(ranking, today, Some(&person))?
                    .into_iter()
                    .map(|(_, merit)| (ranking, merit)),
            );
        }
        let progress = before.is_none().then(|| self.progress(&person, viewer));
        let progress = progress.transpose()?.unwrap_or_default();
        let before = before
            .and_then(|key| i64::try_from(key).ok())
            .unwrap_or(i64::MAX);
        let mut history: Vec<(Key, Played)> = self.rows(
            "SELECT match, summary FROM history AS theirs WHERE person = ? AND match < ?
                AND (NOT private OR EXISTS (SELECT 1 FROM history WHERE person = ? AND match = theirs.match))
                ORDER BY match DESC LIMIT ?",
            (person.as_str(), before, viewer.as_str(), PROFILE_ROWS + 1),
            |row| Ok((row.get(0)?, self.played(row)?)),
        )?;
        let more = history.drain(history.len().min(PROFILE_ROWS)..).count() > 0;
        let head_to_head = self.rows(
            "SELECT opponent AS name, sum(wins) AS wins, sum(draws) AS draws, sum(losses) AS losses FROM (
                SELECT * FROM rivals WHERE person = ?1
                UNION ALL SELECT * FROM private_rivals WHERE person = ?1 AND ?2 IN (person, opponent)
            ) GROUP BY opponent ORDER BY sum(wins + draws + losses) DESC, opponent LIMIT ?3",
            (person.as_str(), viewer.as_str(), PROFILE_ROWS),
            |row| Ok((self::name(row)?, tally(row)?)),
        )?;
        let next = history.last().filter(|_| more).map(|&(key, _)| key);
        let history = history.into_iter().map(|(_, played)| played).collect();
        Ok(Some(Profile {
            trophies: self.trophies_of(&person)?,
            name: person,
            merits,
            history,
            next,
            head_to_head,
            progress,
        }))
    }
}
