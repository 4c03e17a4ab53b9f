//! Ratings, leaderboards, profiles and tournaments.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Clock, Game, Id, Level, Name, Occupant, Outcome, ParseError, Text, Variant, text};

/// A Glicko-2 rating in one game, rounded, with the results behind it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rating {
    pub rating: i32,
    pub deviation: i32,
    pub tally: Tally,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub wins: u32,
    pub draws: u32,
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
    Rating(Game),
    /// The fewest actions to the artifact in a variant of Save the Tribe.
    Runs(Variant),
    /// The same, for first tries at today's map.
    Daily,
}

impl Ranking {
    pub const ALL: [Self; 6] = [
        Self::Rating(Game::Morris),
        Self::Rating(Game::Onitama),
        Self::Runs(Variant::Merchant),
        Self::Runs(Variant::NoMerchant),
        Self::Runs(Variant::Generated),
        Self::Daily,
    ];

    pub fn of(variant: Variant) -> Self {
        if variant.game() == Game::Tribe {
            Self::Runs(variant)
        } else {
            Self::Rating(variant.game())
        }
    }

    /// Reads `morris`, `onitama`, `daily`, or `tribe` with an optional variant.
    pub fn parse(game: &str, variant: Option<&str>) -> Result<Self, ParseError> {
        if [Some(game), variant]
            .into_iter()
            .flatten()
            .any(|word| text::normalise(word) == "daily")
        {
            return Ok(Self::Daily);
        }
        Variant::parse(game.parse()?, variant).map(Self::of)
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Rating(game) => game.title(),
            Self::Runs(variant) => variant.title(),
            Self::Daily => "Tribe, today's map",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Merit {
    Rating(Rating),
    /// A private run's id is left out.
    Run {
        actions: u32,
        id: Option<Id>,
    },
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
            Self::Run { actions, .. } => write!(f, "{actions} actions"),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Leaderboard {
    pub ranking: Ranking,
    /// Best first.
    pub rows: Vec<(Name, Merit)>,
}

/// A finished match in someone's history.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Played {
    pub id: Id,
    pub variant: Variant,
    pub seats: Vec<Occupant>,
    pub result: Outcome,
    pub plies: u32,
    /// Seconds since 1970.
    pub ended: u64,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    pub name: Name,
    pub merits: Vec<(Ranking, Merit)>,
    /// Newest first. Private matches are shown to their players alone.
    pub history: Vec<Played>,
    /// Pass as `before` for older matches.
    pub next: Option<u64>,
    /// Rated results against each opponent, the most played first.
    pub head_to_head: Vec<(Name, Tally)>,
}

/// What two people must both want for quick match to pair them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Terms {
    pub variant: Variant,
    pub clock: Option<Clock>,
}

impl fmt::Display for Terms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let clock = self
            .clock
            .map(|clock| format!(" {clock}"))
            .unwrap_or_default();
        f.pad(&format!("{}{clock}", self.variant.title()))
    }
}

word_enum! {
    Format, "a tournament format" {
        RoundRobin = "round_robin",
        Swiss = "swiss",
    }
}

word_enum! {
    Stage, "a stage" {
        Open = "open",
        Running = "running",
        Finished = "finished",
    }
}

/// A wish for a new tournament.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    pub title: Option<Text>,
    pub format: Format,
    pub terms: Terms,
    /// For a Swiss; by default, enough to find one winner.
    pub rounds: Option<u8>,
    /// Starts by itself once this many have entered.
    pub players: Option<u8>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum TournamentCommand {
    /// Answers with the tournament, and pushes it whenever it changes.
    Follow,
    Unfollow,
    Enter,
    /// The organiser enters a computer.
    Add(Level),
    Withdraw,
    Start,
    /// The organiser calls it off before it starts.
    Cancel,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct TournamentInfo {
    pub id: Id,
    pub title: Text,
    pub organiser: Name,
    pub format: Format,
    pub terms: Terms,
    pub stage: Stage,
    pub players: u32,
    /// The round being played, from 1; 0 before the start.
    pub round: u32,
    pub rounds: u32,
}

/// One row of the standings. Scores are multiples of a quarter, which floats hold exactly.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub player: Occupant,
    pub points: f32,
    /// The sum of the opponents' points.
    pub buchholz: f32,
    /// The points of the opponents beaten, and half those of the opponents drawn with.
    pub sonneborn_berger: f32,
    pub wins: u32,
    pub withdrawn: bool,
}

/// One game of a round.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub id: Id,
    pub seats: [Occupant; 2],
    pub result: Option<Outcome>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    pub boards: Vec<Board>,
    pub byes: Vec<Occupant>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tournament {
    pub info: TournamentInfo,
    /// Best first.
    pub standings: Vec<Standing>,
    pub rounds: Vec<Round>,
}
