//! Ratings, leaderboards and profiles.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{
    Clock, Game, Id, Name, Occupant, Outcome, ParseError, Variant,
    progress::Progress,
    text,
    tournament::{Ruling, TournamentInfo},
    tribe::Points,
};

/// A Glicko-2 rating in one game, rounded, with the results behind it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rating {
    /// The estimate of strength; a newcomer has 1500.
    pub rating: i32,
    /// How unsure that estimate is, in rating points.
    pub deviation: i32,
    /// The rated games behind it.
    pub tally: Tally,
}

/// Results counted from one player's side, written `+3 =1 -2`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// Games won.
    pub wins: u32,
    /// Games drawn.
    pub draws: u32,
    /// Games lost.
    pub losses: u32,
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("+{} ={} -{}", self.wins, self.draws, self.losses))
    }
}

/// Which leaderboard.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ranking {
    /// The ratings in a two-player game, all its variants together.
    Rating(Game),
    /// The fewest actions to the artifact in a variant of Save the Tribe, or the expeditions nearest to par.
    Runs(Variant),
    /// The same, for first tries at today's map.
    Daily(Variant),
}

impl Ranking {
    /// Every leaderboard, in the order in which they are shown.
    pub const ALL: [Self; 8] = [
        Self::Rating(Game::Morris),
        Self::Rating(Game::Onitama),
        Self::Runs(Variant::Merchant),
        Self::Runs(Variant::NoMerchant),
        Self::Runs(Variant::Generated),
        Self::Daily(Variant::Generated),
        Self::Runs(Variant::Expedition),
        Self::Daily(Variant::Expedition),
    ];

    /// The leaderboard that matches of this variant count towards.
    pub fn of(variant: Variant) -> Self {
        match variant.game() {
            game @ (Game::Morris | Game::Onitama) => Self::Rating(game),
            Game::Tribe => Self::Runs(variant),
        }
    }

    /// Reads `morris`, `onitama`, or `daily` or `tribe` with an optional variant.
    ///
    /// # Errors
    ///
    /// If there is no such game, or the game has no such variant.
    pub fn parse(game: &str, variant: Option<&str>) -> Result<Self, ParseError> {
        if [Some(game), variant]
            .into_iter()
            .flatten()
            .any(|word| text::normalise(word) == "daily")
        {
            let named = Variant::parse(Game::Tribe, variant);
            return Ok(Self::Daily(
                named.map_or(Variant::Generated, Variant::daily),
            ));
        }
        Variant::parse(game.parse()?, variant).map(Self::of)
    }

    /// The leaderboard's heading.
    pub fn title(self) -> &'static str {
        match self {
            Self::Rating(game) => game.title(),
            Self::Runs(variant) => variant.title(),
            Self::Daily(Variant::Expedition) => "Today's expedition",
            Self::Daily(_) => "Tribe, today's map",
        }
    }
}

/// What earns a place on a leaderboard.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Merit {
    /// A rating in a two-player game.
    Rating(Rating),
    /// A private run's id is left out.
    Run {
        /// How many actions the best run took.
        actions: u32,
        /// That run's match.
        id: Option<Id>,
        /// What it scored, if it was an expedition.
        points: Option<Points>,
    },
}

/// Someone's best run on one leaderboard.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct BestRun {
    /// The run.
    pub merit: Merit,
    /// From 1.
    pub place: u32,
    /// How many people are on that leaderboard.
    pub out_of: u32,
}

impl fmt::Display for Merit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rating(Rating {
                rating,
                deviation,
                tally,
            }) => {
                write!(f, "{rating:>4} +/-{deviation:<3}  {tally}")
            }
            Self::Run {
                points: Some(points),
                ..
            } => points.fmt(f),
            Self::Run { actions, .. } => write!(f, "{actions} actions"),
        }
    }
}

/// The top of one ranking.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Leaderboard {
    /// What is ranked.
    pub ranking: Ranking,
    /// Best first.
    pub rows: Vec<(Name, Merit)>,
}

/// A finished match in someone's history.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Played {
    /// The match.
    pub id: Id,
    /// What was played.
    pub variant: Variant,
    /// Who played, seat 1 first.
    pub seats: Vec<Occupant>,
    /// How it ended.
    pub result: Outcome,
    /// How many actions it had.
    pub plies: u32,
    /// Seconds since 1970.
    pub ended: u64,
    /// What a tournament's arbiter has made it count as instead.
    pub ruling: Option<Ruling>,
}

impl Played {
    /// The score that counts, as PGN writes it.
    pub fn score(&self) -> &'static str {
        self.ruling.map_or(self.result.score(), Ruling::score)
    }
}

/// A place on a tournament's podium.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trophy {
    /// From 1 to 3.
    pub place: u32,
    /// Where it was won.
    pub tournament: TournamentInfo,
}

/// One person's standing and past matches.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    /// Whose it is.
    pub name: Name,
    /// Their rating or best run in each ranking in which they have one.
    pub merits: Vec<(Ranking, Merit)>,
    /// Newest first. Private matches are shown to their players alone.
    pub history: Vec<Played>,
    /// Pass as `before` for older matches.
    pub next: Option<u64>,
    /// Rated results against each opponent, the most played first.
    pub head_to_head: Vec<(Name, Tally)>,
    /// Their score against the computer, and the course of each rating. Only a history's first page has it.
    pub progress: Progress,
    /// The latest, newest first.
    pub trophies: Vec<Trophy>,
}

/// What two people must both want for quick match to pair them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Terms {
    /// What is played.
    pub variant: Variant,
    /// The time control; `None` for no clock.
    pub clock: Option<Clock>,
    /// `false` asks for a casual game. See [`is_rated`](Self::is_rated).
    pub rated: bool,
    /// Whether spectators get commentary.
    pub commentary: bool,
}

impl Terms {
    /// Terms that do not ask for a casual game.
    pub const fn new(variant: Variant, clock: Option<Clock>) -> Self {
        Self {
            variant,
            clock,
            rated: true,
            commentary: false,
        }
    }

    /// Whether two people's game on these terms is rated. With no clock it is not, since nothing makes a player move.
    pub fn is_rated(self) -> bool {
        self.rated && self.clock.is_some()
    }
}

impl fmt::Display for Terms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = self.variant.title();
        let mut text = match self.clock {
            Some(clock) if self.rated => format!("{title} {clock}"),
            Some(clock) => format!("{title} {clock} casual"),
            None => title.into(),
        };
        if self.commentary {
            text += " with commentary";
        }
        f.pad(&text)
    }
}
