//! Ratings, leaderboards, profiles and tournaments.

use parlor_protocol::{
    Game, Id, Name, Seat,
    club::{Leaderboard, Merit, Played, Profile, Ranking, Rating, Stage, Tally},
};
use rusqlite::Row;
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};

use super::{Db, Form, Key, Standing, StoreError};
use crate::tournament::Tournament;

const LEADERBOARD_ROWS: u32 = 100;
const PROFILE_ROWS: usize = 50;
pub(super) const KEEP_BEST_RUN: &str = "INSERT INTO runs VALUES (?1, ?2, ?3, ?4, ?5)
    ON CONFLICT DO UPDATE SET actions = ?3, id = ?4, ended = ?5 WHERE ?3 < actions";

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

impl Db {
    /// Counts a ranked result. It runs in the transaction that stores the result.
    pub(super) fn rank(&self, standing: &Standing) -> Result<(), StoreError> {
        match (
            standing.ended.as_ref().filter(|_| standing.ranked),
            &standing.people[..],
        ) {
            (Some(played), [first, second]) => self.rate(played, [first.as_str(), second.as_str()]),
            (Some(run), [person]) => {
                let board = standing
                    .day
                    .map_or(run.variant.to_string(), |day| day.to_string());
                let id = (!standing.private).then_some(run.id.as_str());
                self.run(
                    KEEP_BEST_RUN,
                    (board, person.as_str(), run.plies, id, run.ended),
                )
                .map(drop)
            }
            _ => Ok(()),
        }
    }

    /// Each game is a rating period of its own.
    fn rate(&self, played: &Played, people: [&str; 2]) -> Result<(), StoreError> {
        let game = played.variant.game().as_str();
        let rating = |person| {
            let row = self.row(
                "SELECT rating, deviation, volatility FROM ratings WHERE game = ? AND person = ?",
                [game, person],
            )?;
            Ok::<_, StoreError>(row.map_or_else(Glicko2Rating::new, <(f64, f64, f64)>::into))
        };
        let winner = played.result.winner;
        let outcome = winner.map_or(Outcomes::DRAW, |seat| [Outcomes::WIN, Outcomes::LOSS][seat]);
        let new: [Glicko2Rating; 2] = glicko2(
            &rating(people[0])?,
            &rating(people[1])?,
            &outcome,
            &Glicko2Config::new(),
        )
        .into();
        for seat in Seat::ALL {
            let Glicko2Rating {
                rating,
                deviation,
                volatility,
            } = new[seat];
            let (won, drew, lost) = (
                winner == Some(seat),
                winner.is_none(),
                winner == Some(!seat),
            );
            self.run(
                "INSERT INTO ratings VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE SET rating = ?3,
                    deviation = ?4, volatility = ?5, wins = wins + ?6, draws = draws + ?7, losses = losses + ?8",
                (game, people[seat], rating, deviation, volatility, won, drew, lost),
            )?;
            self.run(
                "INSERT INTO rivals VALUES (?1, ?2, ?3, ?4, ?5)
                    ON CONFLICT DO UPDATE SET wins = wins + ?3, draws = draws + ?4, losses = losses + ?5",
                (people[seat], people[!seat], won, drew, lost),
            )?;
        }
        Ok(())
    }

    pub fn has_tried(&self, day: u64, person: &Name) -> Result<bool, StoreError> {
        Ok(self
            .row::<(u8,)>(
                "SELECT 1 FROM tries WHERE day = ? AND person = ?",
                (day, person.as_str()),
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
                let rounded = |column| {
                    row.get::<_, f64>(column)
                        .map(|figure| figure.round() as i32)
                };
                let rating = Rating {
                    rating: rounded("rating")?,
                    deviation: rounded("deviation")?,
                    tally: tally(row)?,
                };
                Ok((name(row)?, Merit::Rating(rating)))
            })
        };
        let runs = |board: String| {
            let query = "SELECT person AS name, * FROM runs WHERE board = ?1
                AND person BETWEEN ifnull(?2, '') AND ifnull(?2, x'00') ORDER BY actions, ended, person LIMIT ?3";
            self.rows(query, (board, person, LEADERBOARD_ROWS), |row| {
                let id = row
                    .get::<_, Option<String>>("id")?
                    .map(|id| id.parse())
                    .transpose()?;
                Ok((
                    name(row)?,
                    Merit::Run {
                        actions: row.get("actions")?,
                        id,
                    },
                ))
            })
        };
        // Any text sorts between '' and a blob, so one indexed range serves both one person and everyone.
        match ranking {
            Ranking::Rating(game) => ratings(game),
            Ranking::Runs(variant) => runs(variant.to_string()),
            Ranking::Daily => runs(today.to_string()),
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
        let Some((person, _)) = self.claim_of(name)? else {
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
        let before = before
            .and_then(|key| i64::try_from(key).ok())
            .unwrap_or(i64::MAX);
        let mut history: Vec<(Key, Played)> = self.rows(
            "SELECT match, summary FROM history AS theirs WHERE person = ? AND match < ?
                AND (NOT private OR EXISTS (SELECT 1 FROM history WHERE person = ? AND match = theirs.match))
                ORDER BY match DESC LIMIT ?",
            (person.as_str(), before, viewer.as_str(), PROFILE_ROWS + 1),
            |row| Ok((row.get(0)?, Form::decode(&row.get::<_, Vec<u8>>(1)?)?)),
        )?;
        let more = history.drain(history.len().min(PROFILE_ROWS)..).count() > 0;
        let head_to_head = self.rows(
            "SELECT opponent AS name, * FROM rivals WHERE person = ? ORDER BY wins + draws + losses DESC, opponent LIMIT ?",
            (person.as_str(), PROFILE_ROWS),
            |row| Ok((self::name(row)?, tally(row)?)),
        )?;
        let next = history.last().filter(|_| more).map(|&(key, _)| key);
        let history = history.into_iter().map(|(_, played)| played).collect();
        Ok(Some(Profile {
            name: person,
            merits,
            history,
            next,
            head_to_head,
        }))
    }

    pub fn last_tournament_key(&self) -> Result<Key, StoreError> {
        Ok(self
            .row("SELECT ifnull(max(key), 0) FROM tournaments", [])?
            .map_or(0, |(key,)| key))
    }

    pub fn save_tournament(&self, key: Key, tournament: &Tournament) -> Result<(), StoreError> {
        let row = (
            key,
            tournament.id.as_str(),
            tournament.stage == Stage::Finished,
            tournament.encode(),
        );
        self.run(
            "INSERT OR REPLACE INTO tournaments VALUES (?, ?, ?, ?)",
            row,
        )
        .map(drop)
    }

    /// The newest finished tournaments, or unfinished ones.
    pub fn tournaments(
        &self,
        finished: bool,
        limit: usize,
    ) -> Result<Vec<(Key, Tournament)>, StoreError> {
        let query =
            "SELECT key, state FROM tournaments WHERE finished = ? ORDER BY key DESC LIMIT ?";
        self.rows(query, (finished, limit), |row| {
            Ok((row.get(0)?, Form::decode(&row.get::<_, Vec<u8>>(1)?)?))
        })
    }

    pub fn tournament(&self, id: Id) -> Result<Option<Tournament>, StoreError> {
        let state: Option<(Vec<u8>,)> =
            self.row("SELECT state FROM tournaments WHERE id = ?", [id.as_str()])?;
        state.map(|(state,)| Form::decode(&state)).transpose()
    }
}
