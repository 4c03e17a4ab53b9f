//! Tournaments, their standings and their rounds.

use parlor_protocol::{Clock, Id, Name, Text, club};
use serde::Serialize;

use crate::word::{GameAndVariant, GameResult, Player, Word, player, players};

#[derive(Serialize)]
pub struct Summary<'a> {
    tournament: Id,
    title: &'a Text,
    organiser: &'a Name,
    format: &'static str,
    clock: Option<Word<Clock>>,
    stage: &'static str,
    players: u32,
    round: u32,
    rounds: u32,
    #[serde(flatten)]
    variant: GameAndVariant,
}

impl<'a> From<&'a club::TournamentInfo> for Summary<'a> {
    fn from(info: &'a club::TournamentInfo) -> Self {
        Self {
            tournament: info.id,
            title: &info.title,
            organiser: &info.organiser,
            format: info.format.as_str(),
            clock: info.terms.clock.map(Word),
            stage: info.stage.as_str(),
            players: info.players,
            round: info.round,
            rounds: info.rounds,
            variant: info.terms.variant.into(),
        }
    }
}

#[derive(Serialize)]
pub struct Tournament<'a> {
    #[serde(flatten)]
    summary: Summary<'a>,
    standings: Vec<Standing<'a>>,
    pairings: Vec<Round<'a>>,
}

impl<'a> From<&'a club::Tournament> for Tournament<'a> {
    fn from(tournament: &'a club::Tournament) -> Self {
        Self {
            summary: (&tournament.info).into(),
            standings: tournament.standings.iter().map(Standing::from).collect(),
            pairings: tournament.rounds.iter().map(Round::from).collect(),
        }
    }
}

#[derive(Serialize)]
struct Standing<'a> {
    name: Player<'a>,
    points: f64,
    buchholz: f64,
    sonneborn_berger: f64,
    wins: u32,
    withdrawn: bool,
}

impl<'a> From<&'a club::Standing> for Standing<'a> {
    fn from(row: &'a club::Standing) -> Self {
        Self {
            name: player(&row.player),
            points: row.points.into(),
            buchholz: row.buchholz.into(),
            sonneborn_berger: row.sonneborn_berger.into(),
            wins: row.wins,
            withdrawn: row.withdrawn,
        }
    }
}

#[derive(Serialize)]
struct Round<'a> {
    boards: Vec<Board<'a>>,
    byes: Vec<Player<'a>>,
}

impl<'a> From<&'a club::Round> for Round<'a> {
    fn from(round: &'a club::Round) -> Self {
        Self {
            boards: round.boards.iter().map(Board::from).collect(),
            byes: players(&round.byes),
        }
    }
}

#[derive(Serialize)]
struct Board<'a> {
    r#match: Id,
    seats: Vec<Player<'a>>,
    result: Option<GameResult>,
}

impl<'a> From<&'a club::Board> for Board<'a> {
    fn from(board: &'a club::Board) -> Self {
        Self {
            r#match: board.id,
            seats: players(&board.seats),
            result: board.result.map(GameResult::from),
        }
    }
}
