//! Tournaments, their standings and their rounds.

use parlor_protocol::{
    Clock, Id, Name, Outcome, Seat, Text, TournamentEvent,
    onitama::Size,
    tournament::{self, Ability, Format, Ruling, Stage, Status, Wait},
};
use parlor_records::TournamentFile;
use serde::Serialize;

use super::can::Viewer;
use crate::word::{GameAndVariant, GameResult, Player, Word, player, players};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TournamentInfo"))]
pub struct Summary<'a> {
    tournament: Id,
    title: &'a Text,
    organiser: &'a Name,
    format: Word<Format>,
    clock: Option<Word<Clock>>,
    rated: bool,
    commentary: bool,
    stage: Word<Stage>,
    format_text: &'static str,
    stage_text: String,
    players: u32,
    round: u32,
    rounds: u32,
    season: Option<&'a Text>,
    date: Option<u64>,
    winners: Vec<Player<'a>>,
    winners_text: Option<String>,
    paused: bool,
    cancelled: bool,
    #[serde(flatten)]
    variant: GameAndVariant,
}

impl<'a> From<&'a tournament::TournamentInfo> for Summary<'a> {
    fn from(info: &'a tournament::TournamentInfo) -> Self {
        Self {
            tournament: info.id,
            title: &info.title,
            organiser: &info.organiser,
            format: Word(info.format),
            clock: info.terms.clock.map(Word),
            rated: info.terms.is_rated(),
            stage: Word(info.stage),
            format_text: parlor_words::format(info.format),
            stage_text: parlor_words::capitalised(parlor_words::stage(info)),
            players: info.players,
            round: info.round,
            rounds: info.rounds,
            commentary: info.terms.commentary,
            season: info.season.as_ref(),
            date: info.date,
            winners: players(&info.winners),
            winners_text: parlor_words::won_by(info).map(parlor_words::capitalised),
            paused: info.paused,
            cancelled: info.cancelled,
            variant: info.terms.variant.into(),
        }
    }
}

const COMMANDS: [(&str, Ability); 13] = [
    ("tournament_enter", Ability::Enter),
    ("tournament_withdraw", Ability::Withdraw),
    ("tournament_add", Ability::Add),
    ("tournament_start", Ability::Start),
    ("tournament_cancel", Ability::Cancel),
    ("tournament_result", Ability::Rule),
    ("tournament_remove", Ability::Remove),
    ("tournament_readmit", Ability::Readmit),
    ("tournament_pause", Ability::Pause),
    ("tournament_resume", Ability::Resume),
    ("tournament_title", Ability::Retitle),
    ("tournament_season", Ability::SetSeason),
    ("tournament_again", Ability::Again),
];

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tournament<'a> {
    #[serde(flatten)]
    summary: Summary<'a>,
    standings: Vec<Standing<'a>>,
    podium: Vec<Standing<'a>>,
    pairings: Vec<Round<'a>>,
    games: u8,
    size: Option<u8>,
    starts_at: Option<u16>,
    rounds_chosen: Option<u8>,
    rounds_text: Option<String>,
    news: Option<String>,
    outlook: Option<String>,
    wait_ms: Option<u32>,
    your_place: Option<String>,
    your_notice: Option<String>,
    your_alert: Option<String>,
    removed: Vec<Player<'a>>,
    can: Vec<&'static str>,
}

impl<'a> Tournament<'a> {
    pub fn new(tournament: &'a tournament::Tournament, viewer: &Viewer) -> Self {
        let may = |ability| tournament.may(&viewer.name, viewer.access.role, ability);
        let allowed = COMMANDS.into_iter().filter(|&(_, ability)| may(ability));
        let can = allowed.map(|(command, _)| command);
        Self {
            summary: (&tournament.info).into(),
            standings: tournament.standings.iter().map(Standing::new).collect(),
            podium: tournament.podium().map(Standing::new).collect(),
            pairings: tournament.rounds.iter().map(Round::new).collect(),
            games: tournament.games,
            size: tournament.size.map(Size::get),
            starts_at: tournament.starts_at,
            rounds_chosen: tournament.rounds_chosen,
            rounds_text: parlor_words::tournament_shortfall(tournament),
            outlook: parlor_words::outlook(tournament),
            wait_ms: tournament.wait.map(Wait::millis),
            your_place: parlor_words::entrant_place(tournament, &viewer.name),
            your_notice: parlor_words::entrant_notice(tournament, &viewer.name),
            your_alert: parlor_words::entrant_alert(tournament, &viewer.name),
            news: parlor_words::tournament_news(tournament),
            removed: players(&tournament.removed),
            can: can.chain(["tournament_export"]).collect(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Standing<'a> {
    place: Option<u32>,
    name: Player<'a>,
    points: f64,
    buchholz: f64,
    sonneborn_berger: f64,
    wins: u32,
    withdrawn: bool,
    struck: bool,
    /// Only where it says more than `withdrawn`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    status: Option<&'static str>,
}

impl<'a> Standing<'a> {
    fn new(row: &'a tournament::Standing) -> Self {
        let status = row.status;
        Self {
            place: row.place,
            struck: row.struck,
            name: player(&row.player),
            points: row.points.into(),
            buchholz: row.buchholz.into(),
            sonneborn_berger: row.sonneborn_berger.into(),
            wins: row.wins,
            withdrawn: status != Status::Playing,
            status: matches!(status, Status::Away | Status::Removed).then(|| status.as_str()),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Round<'a> {
    boards: Vec<Board<'a>>,
    byes: Vec<Player<'a>>,
}

impl<'a> Round<'a> {
    fn new(round: &'a tournament::Round) -> Self {
        Self {
            boards: round.boards.iter().map(Board::new).collect(),
            byes: players(&round.byes),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Board<'a> {
    r#match: Id,
    seats: Vec<Player<'a>>,
    score: Option<&'static str>,
    remark: Option<&'static str>,
    struck: bool,
    #[serde(flatten)]
    result: CountedResult,
}

impl<'a> Board<'a> {
    fn new(board: &'a tournament::Board) -> Self {
        Self {
            r#match: board.id,
            seats: players(&board.seats),
            score: board.score(),
            remark: parlor_words::board_remark(board),
            struck: board.struck,
            result: CountedResult::new(board.played, board.ruling),
        }
    }
}

/// The result that counts, which may be an arbiter's.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CountedResult {
    result: Option<BoardResult>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    ruled: bool,
    /// Beside a ruling, the game's own result.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    played: Option<GameResult>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
enum BoardResult {
    Played(GameResult),
    Ruled {
        winner: Option<u8>,
        reason: &'static str,
    },
}

impl CountedResult {
    pub fn new(played: Option<Outcome>, ruling: Option<Ruling>) -> Self {
        let played = played.map(GameResult::from);
        let (result, played) = match ruling {
            None => (played.map(BoardResult::Played), None),
            Some(ruling) => {
                let winner = ruling.winner().map(Seat::number);
                let reason = "ruling";
                (Some(BoardResult::Ruled { winner, reason }), played)
            }
        };
        Self {
            result,
            ruled: ruling.is_some(),
            played,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct File {
    format: &'static str,
    file: String,
    text: String,
}

impl File {
    pub fn of(event: &TournamentEvent) -> Option<Self> {
        let TournamentFile { format, name, text } = TournamentFile::of(event)?;
        Some(Self {
            format,
            file: name,
            text,
        })
    }
}
