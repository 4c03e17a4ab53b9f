//! Puzzles, who has tried them, and the ratings of both.

use parlor_protocol::{Game, Id, Name, Variant};
use rusqlite::Row;

use super::{Db, StoreError, rankings::rating};
use crate::rating::{self, Rating};

/// The tables, each with a placeholder for every column.
pub(super) const TABLES: [(&str, &str); 6] = [
    ("puzzles", "?, ?, ?, ?, ?, ?, ?, ?, ?"),
    ("daily_puzzles", "?, ?, ?"),
    ("puzzle_ratings", "?, ?, ?, ?, ?, ?"),
    ("attempts", "?, ?, ?, ?, ?, ?, ?, ?"),
    ("searched_matches", "?, ?"),
    ("missed_wins", "?, ?, ?, ?"),
];

const UNSEEN: &str =
    "NOT EXISTS (SELECT 1 FROM attempts WHERE person = ?1 AND puzzle = puzzles.id)";

/// A position, and how many of the player's own turns the win takes from it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Stage {
    pub position: String,
    pub turns: u8,
}

#[derive(Debug, Clone, PartialEq)]
pub struct StoredPuzzle {
    pub id: Id,
    pub variant: Variant,
    pub start: Stage,
    pub rating: Rating,
}

/// A puzzle as it stands for one person.
#[derive(Debug, Clone, PartialEq)]
pub struct Attempt {
    pub puzzle: StoredPuzzle,
    /// The start, if they have not been handed it.
    pub now: Stage,
    /// Their rating in the puzzle's variant.
    pub rating: Option<Rating>,
    /// The match in which they missed this win, and the ply.
    pub origin: Option<(Id, u32)>,
}

/// A puzzle that someone has been handed, and that has had no outcome for them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct OpenPuzzle {
    pub id: Id,
    pub variant: Variant,
    /// Its start, and where they stand.
    pub positions: [String; 2],
}

fn stage(row: &Row<'_>) -> Result<Stage, StoreError> {
    Ok(Stage {
        position: row.get("position")?,
        turns: row.get("turns")?,
    })
}

/// The variants of the games that have puzzles share no name.
pub(super) fn variant(name: &str) -> Result<Variant, StoreError> {
    let games = Game::ALL.into_iter().filter(|game| game.seats() == 2);
    let mut variants = games.flat_map(Game::variants).copied();
    let found = variants.find(|variant| variant.as_str() == name);
    found.ok_or_else(|| StoreError::Damaged(format!("a puzzle is of no variant: {name}")))
}

impl Db {
    fn first_id(
        &self,
        query: &str,
        values: impl rusqlite::Params,
    ) -> Result<Option<Id>, StoreError> {
        let found = self.row::<(String,)>(query, values)?;
        Ok(found.map(|(id,)| id.parse()).transpose()?)
    }

    /// One that is there already keeps its rating. It is in `stock` from now on, if that is said.
    pub fn add_puzzle(&self, puzzle: &StoredPuzzle, stock: bool) -> Result<(), StoreError> {
        let StoredPuzzle {
            id,
            variant,
            start,
            rating,
        } = puzzle;
        let query = "INSERT INTO puzzles VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)
            ON CONFLICT DO UPDATE SET stock = stock OR ?5";
        let row = (
            id.as_str(),
            variant.as_str(),
            &start.position,
            start.turns,
            stock,
            rating.rating,
            rating.deviation,
            rating.volatility,
            rating.day,
        );
        self.run(query, row).map(drop)
    }

    pub fn puzzles_in_stock(&self, variant: Variant) -> Result<u32, StoreError> {
        let query = "SELECT count(*) FROM puzzles WHERE variant = ? AND stock";
        Ok(self
            .row(query, [variant.as_str()])?
            .map_or(0, |(count,)| count))
    }

    /// The nearest to `rating` that this person has not been handed, if it is `within` so many points.
    pub fn fitting_puzzle(
        &self,
        person: &Name,
        variant: Variant,
        rating: i32,
        within: i32,
    ) -> Result<Option<Id>, StoreError> {
        let query = format!(
            "SELECT id FROM puzzles WHERE variant = ?2 AND stock AND rating BETWEEN ?3 - ?4 AND ?3 + ?4
                AND {UNSEEN} ORDER BY abs(rating - ?3) LIMIT 1"
        );
        self.first_id(&query, (person.as_str(), variant.as_str(), rating, within))
    }

    /// The one that this person has not seen for longest, or never.
    pub fn stalest_puzzle(
        &self,
        person: &Name,
        variant: Variant,
    ) -> Result<Option<Id>, StoreError> {
        let query = "SELECT id FROM puzzles LEFT JOIN attempts ON person = ? AND puzzle = id
            WHERE variant = ? AND stock ORDER BY time LIMIT 1";
        self.first_id(query, [person.as_str(), variant.as_str()])
    }

    pub fn daily_puzzle(&self, day: u64, variant: Variant) -> Result<Option<Id>, StoreError> {
        let query = "SELECT puzzle FROM daily_puzzles WHERE day = ? AND variant = ?";
        self.first_id(query, (day, variant.as_str()))
    }

    pub fn add_daily_puzzle(&self, day: u64, puzzle: &StoredPuzzle) -> Result<(), StoreError> {
        self.add_puzzle(puzzle, true)?;
        let row = (day, puzzle.variant.as_str(), puzzle.id.as_str());
        self.run("INSERT OR IGNORE INTO daily_puzzles VALUES (?, ?, ?)", row)
            .map(drop)
    }

    /// A win that this person has missed, and has not been handed.
    pub fn missed_win(&self, person: &Name, variant: Variant) -> Result<Option<Id>, StoreError> {
        let query = format!(
            "SELECT id FROM missed_wins JOIN puzzles ON id = missed_wins.puzzle
                WHERE missed_wins.person = ?1 AND variant = ?2 AND {UNSEEN} ORDER BY match, ply LIMIT 1"
        );
        self.first_id(&query, [person.as_str(), variant.as_str()])
    }

    pub fn has_searched(&self, person: &Name, game: Id) -> Result<bool, StoreError> {
        let query = "SELECT match FROM searched_matches WHERE person = ? AND match = ?";
        Ok(self
            .first_id(query, [person.as_str(), game.as_str()])?
            .is_some())
    }

    /// All the wins that a person missed in one match, each with its ply.
    pub fn add_missed_wins(
        &self,
        person: &Name,
        game: Id,
        wins: &[(u32, StoredPuzzle)],
    ) -> Result<(), StoreError> {
        let (person, game) = (person.as_str(), game.as_str());
        for (ply, puzzle) in wins {
            self.add_puzzle(puzzle, false)?;
            let row = (person, puzzle.id.as_str(), game, ply);
            self.run("INSERT OR IGNORE INTO missed_wins VALUES (?, ?, ?, ?)", row)?;
        }
        self.run(
            "INSERT OR IGNORE INTO searched_matches VALUES (?, ?)",
            [person, game],
        )
        .map(drop)
    }

    pub fn puzzle_rating(
        &self,
        person: &Name,
        variant: Variant,
    ) -> Result<Option<Rating>, StoreError> {
        let query = "SELECT * FROM puzzle_ratings WHERE person = ? AND variant = ?";
        Ok(self
            .rows(query, [person.as_str(), variant.as_str()], rating)?
            .pop())
    }

    /// `None` if there is no such puzzle.
    pub fn attempt(&self, person: &Name, id: Id) -> Result<Option<Attempt>, StoreError> {
        let read = |row: &Row<'_>| {
            Ok(StoredPuzzle {
                id,
                variant: variant(&row.get::<_, String>("variant")?)?,
                start: stage(row)?,
                rating: rating(row)?,
            })
        };
        let Some(puzzle) = self
            .rows("SELECT * FROM puzzles WHERE id = ?", [id.as_str()], read)?
            .pop()
        else {
            return Ok(None);
        };
        let key = [person.as_str(), id.as_str()];
        let now = self
            .rows(
                "SELECT * FROM attempts WHERE person = ? AND puzzle = ?",
                key,
                stage,
            )?
            .pop();
        let query = "SELECT match, ply FROM missed_wins WHERE person = ? AND puzzle = ?";
        let origin = match self.row::<(String, u32)>(query, key)? {
            Some((game, ply)) => Some((game.parse()?, ply)),
            None => None,
        };
        Ok(Some(Attempt {
            now: now.unwrap_or_else(|| puzzle.start.clone()),
            rating: self.puzzle_rating(person, puzzle.variant)?,
            origin,
            puzzle,
        }))
    }

    /// The latest hundred.
    pub fn open_puzzles(&self, person: &Name) -> Result<Vec<OpenPuzzle>, StoreError> {
        let query = "SELECT id, variant, puzzles.position, attempts.position
            FROM attempts JOIN puzzles ON id = puzzle
            WHERE person = ? AND solved IS NULL ORDER BY time DESC LIMIT 100";
        self.rows(query, [person.as_str()], |row| {
            Ok(OpenPuzzle {
                id: row.get::<_, String>(0)?.parse()?,
                variant: variant(&row.get::<_, String>(1)?)?,
                positions: [row.get(2)?, row.get(3)?],
            })
        })
    }

    /// Notes how far a person is at `time`, in seconds since 1970.
    pub fn set_stage(
        &self,
        person: &Name,
        id: Id,
        now: &Stage,
        time: u64,
    ) -> Result<(), StoreError> {
        let query = "INSERT INTO attempts (person, puzzle, position, turns, time) VALUES (?1, ?2, ?3, ?4, ?5)
            ON CONFLICT DO UPDATE SET position = ?3, turns = ?4, time = ?5";
        let row = (person.as_str(), id.as_str(), &now.position, now.turns, time);
        self.run(query, row).map(drop)
    }

    /// From now on an attempt changes no rating. It is kept as one that was not solved.
    pub fn unrate_attempt(&self, person: &Name, id: Id) -> Result<(), StoreError> {
        let query =
            "UPDATE attempts SET solved = 0 WHERE person = ? AND puzzle = ? AND solved IS NULL";
        self.run(query, [person.as_str(), id.as_str()]).map(drop)
    }

    /// Rates an attempt whose stage has been set, unless it has had an outcome before.
    pub fn rate_attempt(
        &self,
        person: &Name,
        id: Id,
        solved: bool,
        day: u64,
    ) -> Result<(), StoreError> {
        let query =
            "UPDATE attempts SET solved = ? WHERE person = ? AND puzzle = ? AND solved IS NULL";
        let is_first = self.run(query, (solved, person.as_str(), id.as_str()))? > 0;
        let Some(attempt) = self.attempt(person, id)?.filter(|_| is_first) else {
            return Ok(());
        };
        let before = attempt.rating.unwrap_or(rating::puzzle::newcomer(day));
        let [own, its] = rating::puzzle::after_try(before, attempt.puzzle.rating, solved, day);
        let variant = attempt.puzzle.variant.as_str();
        self.run(
            "UPDATE attempts SET rating_before = ?3,
                number = (SELECT ifnull(max(number), 0) + 1 FROM attempts WHERE person = ?1)
                WHERE person = ?1 AND puzzle = ?2",
            (person.as_str(), id.as_str(), before.rating.round() as i32),
        )?;
        self.run(
            "INSERT OR REPLACE INTO puzzle_ratings VALUES (?, ?, ?, ?, ?, ?)",
            (
                person.as_str(),
                variant,
                own.rating,
                own.deviation,
                own.volatility,
                day,
            ),
        )?;
        self.run(
            "UPDATE puzzles SET rating = ?, deviation = ?, volatility = ?, day = ? WHERE id = ?",
            (its.rating, its.deviation, its.volatility, day, id.as_str()),
        )
        .map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::testing::name;

    fn add(db: &Db, number: u128, rating: i32, stock: bool) -> StoredPuzzle {
        let start = Stage {
            position: number.to_string(),
            turns: 2,
        };
        let puzzle = StoredPuzzle {
            id: Id::from_number(number, 4),
            variant: Variant::Classic,
            start,
            rating: rating::puzzle::guessed(rating, 1),
        };
        db.add_puzzle(&puzzle, stock).unwrap();
        puzzle
    }

    #[test]
    fn the_nearest_unseen_puzzle_in_stock_fits() {
        let (db, ada) = (Db::temporary().unwrap(), name("ada"));
        let [low, high] = [(1, 900), (2, 1300)].map(|(id, rating)| add(&db, id, rating, true));
        add(&db, 3, 1000, false);
        let fitting = |who, within| {
            db.fitting_puzzle(who, Variant::Classic, 1000, within)
                .unwrap()
        };
        assert_eq!(fitting(&ada, 400), Some(low.id));
        db.set_stage(&ada, low.id, &low.start, 5).unwrap();
        assert_eq!(
            [fitting(&ada, 400), fitting(&ada, 200)],
            [Some(high.id), None]
        );
        assert_eq!(fitting(&name("bob"), 400), Some(low.id));
        db.set_stage(&ada, high.id, &high.start, 4).unwrap();
        assert_eq!(
            db.stalest_puzzle(&ada, Variant::Classic).unwrap(),
            Some(high.id)
        );
    }

    #[test]
    fn only_the_first_outcome_is_rated() {
        let (db, ada) = (Db::temporary().unwrap(), name("ada"));
        let puzzle = add(&db, 1, 1000, true);
        let play = |solved| {
            db.set_stage(&ada, puzzle.id, &puzzle.start, 1).unwrap();
            db.rate_attempt(&ada, puzzle.id, solved, 1).unwrap();
            db.attempt(&ada, puzzle.id).unwrap().unwrap()
        };
        let failed = play(false);
        assert!(failed.rating.unwrap().rating < 1000.0 && failed.puzzle.rating.rating > 1000.0);
        assert_eq!(play(true), failed);
    }
}
