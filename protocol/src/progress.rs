//! How someone gets on: their score against the computer, the course of their ratings, and the next level to try.

use serde::{Deserialize, Serialize};

use crate::{Game, Level, MatchState, Name, Seat, Setup, Variant, View, Who, club::Tally};

/// The part of a profile that needs no opponent but the computer, and the graphs.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// By variant, and then the weakest level first.
    pub levels: Vec<LevelScore>,
    /// One for each rating that they have.
    pub courses: Vec<Course>,
}

/// Someone's results against one level, in games that it played from the usual start.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelScore {
    /// What was played.
    pub variant: Variant,
    /// The computer.
    pub level: Level,
    /// From the person's side.
    pub tally: Tally,
}

/// What a rating is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Skill {
    /// Rated games against people.
    Games(Game),
    /// Puzzles.
    Puzzles(Variant),
}

impl Skill {
    /// Such as "Morris" and "Nine Men's Morris puzzles".
    pub fn title(self) -> String {
        match self {
            Self::Games(game) => game.title().into(),
            Self::Puzzles(variant) => format!("{} puzzles", variant.title()),
        }
    }
}

/// How one rating has gone.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Course {
    /// What it is for.
    pub skill: Skill,
    /// Its latest values, game by game or puzzle by puzzle. The last is today's.
    pub ratings: Vec<i32>,
}

impl MatchState {
    /// The level above the computer that this person has just beaten, if they have and there is one.
    pub fn next_level(&self, person: &Name) -> Option<Level> {
        let winner = self.now.result?.winner?;
        let is_own_win = self.occupant(winner)?.person() == Some(person);
        let is_alone = self.info.tournament.is_none() && self.roster.lenders == [None, None];
        let beaten = self.occupant(!winner)?.level()?;
        let next = Level::ALL.into_iter().find(|&level| level > beaten);
        next.filter(|_| is_own_win && is_alone)
    }

    /// A new game on the same terms, in which the winner keeps their side against that level.
    pub fn against(&self, level: Level) -> Setup {
        let winner = self.now.result.and_then(|result| result.winner);
        let who = |seat| match Some(seat) == winner {
            true => Who::Me,
            false => Who::Computer(level),
        };
        let size = match &self.now.view {
            View::Onitama(scene) => Some(scene.position.size.get()),
            View::Morris(_) | View::Tribe(_) => None,
        };
        Setup {
            size,
            cards: self.cards.clone(),
            repetition: Some(self.info.repetition),
            private: self.info.private,
            clock: self.info.clock,
            ..Setup::new(self.info.variant).seated(Seat::ALL.map(who))
        }
    }
}
