//! Leaderboards and profiles.

use parlor_protocol::{Game, Id, Level, Name, club, progress};
use serde::Serialize;

use super::tournaments::{CountedResult, Summary};
use crate::word::{GameAndVariant, Player, Word, players};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Leaderboard<'a> {
    rows: Vec<Row<'a>>,
    #[serde(flatten)]
    ranking: Ranking,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "LeaderboardRow"))]
struct Row<'a> {
    name: &'a Name,
    #[serde(flatten)]
    merit: Merit,
}

impl<'a> From<&'a club::Leaderboard> for Leaderboard<'a> {
    fn from(board: &'a club::Leaderboard) -> Self {
        let rows = board.rows.iter().map(|(name, merit)| Row {
            name,
            merit: (*merit).into(),
        });
        Self {
            rows: rows.collect(),
            ranking: board.ranking.into(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Profile<'a> {
    name: &'a Name,
    records: Vec<Record>,
    history: Vec<Played<'a>>,
    next: Option<Word<u64>>,
    head_to_head: Vec<Opponent<'a>>,
    levels: Vec<LevelScore>,
    courses: Vec<Course<'a>>,
    trophies: Vec<Trophy<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Trophy<'a> {
    place: u32,
    place_text: String,
    #[serde(flatten)]
    tournament: Summary<'a>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ProfileRecord"))]
struct Record {
    #[serde(flatten)]
    ranking: Ranking,
    #[serde(flatten)]
    merit: Merit,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Opponent<'a> {
    name: &'a Name,
    #[serde(flatten)]
    tally: Tally,
}

impl<'a> From<&'a club::Profile> for Profile<'a> {
    fn from(profile: &'a club::Profile) -> Self {
        let records = profile.merits.iter().map(|&(ranking, merit)| Record {
            ranking: ranking.into(),
            merit: merit.into(),
        });
        let opponents = profile.head_to_head.iter().map(|(name, tally)| Opponent {
            name,
            tally: (*tally).into(),
        });
        let trophies = profile.trophies.iter().map(|trophy| Trophy {
            place: trophy.place,
            place_text: parlor_words::trophy_place(trophy),
            tournament: (&trophy.tournament).into(),
        });
        Self {
            trophies: trophies.collect(),
            name: &profile.name,
            records: records.collect(),
            history: profile.history.iter().map(Played::from).collect(),
            next: profile.next.map(Word),
            head_to_head: opponents.collect(),
            levels: profile.progress.levels.iter().map(Into::into).collect(),
            courses: profile.progress.courses.iter().map(Into::into).collect(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct LevelScore {
    #[serde(flatten)]
    variant: GameAndVariant,
    level: Word<Level>,
    #[serde(flatten)]
    tally: Tally,
}

impl From<&progress::LevelScore> for LevelScore {
    fn from(score: &progress::LevelScore) -> Self {
        Self {
            variant: score.variant.into(),
            level: Word(score.level),
            tally: score.tally.into(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Course<'a> {
    game: Word<Game>,
    /// The variant, for a rating in puzzles.
    puzzles: Option<&'static str>,
    title: String,
    ratings: &'a [i32],
}

impl<'a> From<&'a progress::Course> for Course<'a> {
    fn from(course: &'a progress::Course) -> Self {
        let (game, puzzles) = match course.skill {
            progress::Skill::Games(game) => (game, None),
            progress::Skill::Puzzles(variant) => (variant.game(), Some(variant.as_str())),
        };
        Self {
            game: Word(game),
            puzzles,
            title: course.skill.title(),
            ratings: &course.ratings,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Played<'a> {
    r#match: Id,
    seats: Vec<Player<'a>>,
    #[serde(flatten)]
    result: CountedResult,
    score: &'static str,
    ply: u32,
    ended: u64,
    #[serde(flatten)]
    variant: GameAndVariant,
}

impl<'a> From<&'a club::Played> for Played<'a> {
    fn from(played: &'a club::Played) -> Self {
        Self {
            r#match: played.id,
            seats: players(&played.seats),
            result: CountedResult::new(Some(played.result), played.ruling),
            score: played.score(),
            ply: played.plies,
            ended: played.ended,
            variant: played.variant.into(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
enum Ranking {
    Rating {
        game: Word<Game>,
    },
    Runs(GameAndVariant),
    Daily {
        #[serde(flatten)]
        variant: GameAndVariant,
        daily: bool,
    },
}

impl From<club::Ranking> for Ranking {
    fn from(ranking: club::Ranking) -> Self {
        match ranking {
            club::Ranking::Rating(game) => Self::Rating { game: Word(game) },
            club::Ranking::Runs(variant) => Self::Runs(variant.into()),
            club::Ranking::Daily(variant) => Self::Daily {
                variant: variant.into(),
                daily: true,
            },
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Merit {
    Rating {
        rating: i32,
        deviation: i32,
        #[serde(flatten)]
        tally: Tally,
    },
    Run {
        actions: u32,
        r#match: Option<Id>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        score: Option<u16>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        par: Option<u16>,
    },
}

impl From<club::Merit> for Merit {
    fn from(merit: club::Merit) -> Self {
        match merit {
            club::Merit::Rating(rating) => Self::Rating {
                rating: rating.rating,
                deviation: rating.deviation,
                tally: rating.tally.into(),
            },
            club::Merit::Run {
                actions,
                id,
                points,
            } => Self::Run {
                actions,
                r#match: id,
                score: points.map(|it| it.score),
                par: points.map(|it| it.par),
            },
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tally {
    wins: u32,
    draws: u32,
    losses: u32,
}

impl From<club::Tally> for Tally {
    fn from(tally: club::Tally) -> Self {
        Self {
            wins: tally.wins,
            draws: tally.draws,
            losses: tally.losses,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Device {
    device: Id,
    current: bool,
    online: bool,
    added: Option<u64>,
    seen: Option<u64>,
    text: String,
}

impl From<&parlor_protocol::Device> for Device {
    fn from(device: &parlor_protocol::Device) -> Self {
        Self {
            device: device.id,
            current: device.current,
            online: device.online,
            added: device.added,
            seen: device.seen,
            text: parlor_words::device(device),
        }
    }
}
