//! A person's score against each level and the course of their ratings, from their history and their puzzles.

use parlor_protocol::{
    Game, Level, Name, Occupant, Seat,
    club::{Played, Tally},
    progress::{Course, LevelScore, Progress, Skill},
};

use super::{Db, Form, Key, StoreError};
use crate::matches::{Change, Entry, Header};

/// How many of a person's latest games are looked at.
const GAMES: u32 = 1000;
/// The most values in a course.
const POINTS: usize = 100;

/// A finished game for two, from one person's side.
struct Past {
    played: Played,
    seat: Seat,
    /// The computer that played the other side, if the game was played straight.
    level: Option<Level>,
    /// Their rating before it, if it was rated.
    rating: Option<i32>,
}

fn level_scores(games: &[Past]) -> Vec<LevelScore> {
    let mut scores = Vec::new();
    for &variant in Game::ALL.iter().flat_map(|game| game.variants()) {
        for level in Level::ALL {
            let mut tally = Tally::default();
            for game in games
                .iter()
                .filter(|it| it.played.variant == variant && it.level == Some(level))
            {
                let result = game.played.result;
                tally.wins += u32::from(result.winner == Some(game.seat));
                tally.draws += u32::from(result.is_draw());
                tally.losses += u32::from(result.winner == Some(!game.seat));
            }
            if tally != Tally::default() {
                scores.push(LevelScore {
                    variant,
                    level,
                    tally,
                });
            }
        }
    }
    scores
}

fn course(skill: Skill, mut ratings: Vec<i32>, now: f64) -> Course {
    ratings.push(now.round() as i32);
    ratings.drain(..ratings.len().saturating_sub(POINTS));
    Course { skill, ratings }
}

impl Db {
    /// Whether it had the usual start, nothing was taken back, and these two played it throughout.
    fn was_played_straight(
        &self,
        key: Key,
        header: &Header,
        seats: &[Occupant],
    ) -> Result<bool, StoreError> {
        let kept_seat = |(first, last): (&Occupant, &Occupant)| {
            first == last || (*first == Occupant::Open && last.person().is_some())
        };
        if !header.is_standard() || !header.seats.iter().zip(seats).all(kept_seat) {
            return Ok(false);
        }
        let log = self.log(key)?;
        let mut rest = log.as_slice();
        while !rest.is_empty() {
            match Entry::take(&mut rest)?.change {
                Change::Play(_) | Change::End(_) | Change::Rematch(_) => {}
                Change::Sit(now) if now == seats => {}
                Change::Sit(_)
                | Change::Rewind(..)
                | Change::Gift(_)
                | Change::Practise(_)
                | Change::Forfeit(_)
                | Change::Lapse(_) => return Ok(false),
            }
        }
        Ok(true)
    }

    /// In the order in which they ended. Private ones are shown to their players alone.
    fn past_games(&self, person: &Name, viewer: &Name) -> Result<Vec<Past>, StoreError> {
        let query = "SELECT summary, header, before_1, before_2, change_1 NOT NULL, key
            FROM history AS theirs JOIN matches ON key = theirs.match LEFT JOIN game_ratings USING (match)
            WHERE person = ?1 AND (NOT private OR EXISTS (SELECT 1 FROM history WHERE person = ?2 AND match = theirs.match))
            ORDER BY theirs.match DESC LIMIT ?3";
        let games = self.rows(query, (person.as_str(), viewer.as_str(), GAMES), |row| {
            let played = Played::decode(&row.get::<_, Vec<u8>>(0)?)?;
            let [first, second] = &played.seats[..] else {
                return Ok(None);
            };
            let seats = [first, second];
            let Some(seat) = Seat::ALL
                .into_iter()
                .find(|&it| seats[it].person() == Some(person))
            else {
                return Ok(None);
            };
            let mut level = seats[!seat].level();
            if level.is_some() {
                let header = Header::decode(&row.get::<_, Vec<u8>>(1)?)?;
                let is_straight = self.was_played_straight(row.get(5)?, &header, &played.seats)?;
                level = level.filter(|_| is_straight);
            }
            let (ratings, is_rated): ([Option<i32>; 2], bool) =
                ([row.get(2)?, row.get(3)?], row.get(4)?);
            let rating = ratings[seat].filter(|_| is_rated);
            Ok(Some(Past {
                played,
                seat,
                level,
                rating,
            }))
        })?;
        let mut games: Vec<Past> = games.into_iter().flatten().rev().collect();
        games.sort_by_key(|game| game.played.ended);
        Ok(games)
    }

    pub(super) fn progress(&self, person: &Name, viewer: &Name) -> Result<Progress, StoreError> {
        let games = self.past_games(person, viewer)?;
        let mut courses = Vec::new();
        for (game, now) in self.ratings_of(person)? {
            let own = games.iter().filter(|it| it.played.variant.game() == game);
            let earlier = own.filter_map(|it| it.rating).collect();
            courses.push(course(Skill::Games(game), earlier, now.rating));
        }
        for &variant in Game::ALL
            .iter()
            .filter(|game| game.seats() == 2)
            .flat_map(|game| game.variants())
        {
            // Puzzles are a person's own affair.
            let Some(now) = self
                .puzzle_rating(person, variant)?
                .filter(|_| person == viewer)
            else {
                continue;
            };
            let query = "SELECT rating_before FROM attempts JOIN puzzles ON id = puzzle
                WHERE person = ? AND variant = ? AND number NOT NULL ORDER BY number DESC LIMIT ?";
            let mut earlier = self.column(query, (person.as_str(), variant.as_str(), POINTS))?;
            earlier.reverse();
            courses.push(course(Skill::Puzzles(variant), earlier, now.rating));
        }
        let levels = level_scores(&games);
        Ok(Progress { levels, courses })
    }
}
