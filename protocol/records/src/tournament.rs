//! A tournament's results as files to take away: the crosstable as CSV, and all the games.

use std::collections::HashMap;

use parlor_protocol::{
    Id, Occupant, Outcome, Reason, Seat, Text, TournamentEvent,
    tournament::{Board, ExportedGame, Round, Ruling, Stage, Standing, Status, Tournament},
};

use crate::write_with;

/// A file, ready to be saved.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TournamentFile {
    /// The tournament.
    pub tournament: Id,
    /// `csv` or `games`.
    pub format: &'static str,
    /// What to call it.
    pub name: String,
    /// What is in it.
    pub text: String,
}

impl TournamentFile {
    /// The file that this event brings, if any.
    pub fn of(event: &TournamentEvent) -> Option<Self> {
        match event {
            TournamentEvent::Crosstable(tournament) => Some(Self {
                tournament: tournament.info.id,
                format: "csv",
                name: format!("parlor-{}.csv", tournament.info.id),
                text: crosstable(tournament).ok()?,
            }),
            TournamentEvent::Games { id, title, games } => Some(Self {
                tournament: *id,
                format: "games",
                name: format!("parlor-{id}-games.txt"),
                text: all_games(title, games),
            }),
            TournamentEvent::List(_) | TournamentEvent::State(_) => None,
        }
    }
}

fn all_games(title: &Text, games: &[ExportedGame]) -> String {
    let write = |exported: &ExportedGame| {
        let round = match exported.game {
            Some(game) => format!("{}.{game}", exported.round),
            None => exported.round.to_string(),
        };
        let mut tags = vec![("Event", title.as_str()), ("Round", &round)];
        tags.extend(exported.ruling.map(|ruling| ("Ruling", ruling.score())));
        write_with(&exported.record, &tags)
    };
    games.iter().map(write).collect::<Vec<_>>().join("\n")
}

/// Each player's row, and its number from 1.
type Rows<'a> = HashMap<&'a Occupant, (u32, &'a Standing)>;

fn crosstable(tournament: &Tournament) -> Result<String, Box<dyn std::error::Error>> {
    let (standings, rounds) = (&tournament.standings, &tournament.rounds);
    let numbered_rows = (1..).zip(standings);
    let rows: Rows<'_> = numbered_rows.map(|row| (&row.1.player, row)).collect();
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::new());

    let head = [
        "Place",
        "Name",
        "Points",
        "Buchholz",
        "Sonneborn-Berger",
        "Wins",
        "Status",
    ];
    let numbered = (1..=rounds.len()).map(|number| format!("Round {number}"));
    writer.write_record(head.map(String::from).into_iter().chain(numbered))?;
    for row in standings {
        let status = match row.status {
            Status::Away | Status::Withdrawn if row.struck => "struck",
            Status::Playing if tournament.cancelled => "cancelled",
            Status::Playing if tournament.info.stage == Stage::Finished => "finished",
            status => status.as_str(),
        };
        let place = row.place.filter(|_| !tournament.cancelled);
        let totals = [
            place.map(|place| place.to_string()).unwrap_or_default(),
            as_text(&row.player.to_string()),
            row.points.to_string(),
            row.buchholz.to_string(),
            row.sonneborn_berger.to_string(),
            row.wins.to_string(),
            status.to_owned(),
        ];
        let results = rounds.iter().map(|round| cell(&rows, round, row));
        writer.write_record(totals.into_iter().chain(results))?;
    }
    let text = String::from_utf8(writer.into_inner()?)?;
    // Without the mark, Excel reads the file in the machine's own code page.
    Ok(if text.is_ascii() {
        text
    } else {
        format!("\u{feff}{text}")
    })
}

/// Keeps a spreadsheet from taking a name for a formula or a number, even one that splits cells at semicolons.
fn as_text(name: &str) -> String {
    let guard = |cell: &str| {
        let start = cell.trim_start_matches([' ', '"']);
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        let is_number = cell.contains(char::is_numeric)
            && (!cell.contains(char::is_alphabetic) || cell.parse::<f64>().is_ok());
        format!("{}{cell}", if is_formula || is_number { "'" } else { "" })
    };
    name.split(';').map(guard).collect::<Vec<_>>().join(";")
}

/// One player's round: `bye`, or each game as its result and the number of the opponent's row, such as `W3`.
fn cell(rows: &Rows<'_>, round: &Round, row: &Standing) -> String {
    let player = &row.player;
    if round.byes.contains(player) {
        return if row.struck { "bye (struck)" } else { "bye" }.into();
    }
    let describe = |board: &Board| {
        let seat = Seat::ALL
            .into_iter()
            .find(|&seat| board.seats[seat] == *player)?;
        let (number, opponent) = rows.get(&board.seats[!seat])?;
        let remark = match board.played {
            _ if row.struck || opponent.struck => " (struck)",
            _ if board.ruling.is_some() => " (ruling)",
            Some(result) if result.reason == Reason::Abandoned => " (forfeit)",
            Some(result) if result.reason == Reason::Aborted => " (called off)",
            Some(_) | None => "",
        };
        Some(format!("{}{number}{remark}", letter(board, seat)))
    };
    let games: Vec<String> = round.boards.iter().filter_map(describe).collect();
    games.join(" ")
}

fn letter(board: &Board, seat: Seat) -> char {
    let is_draw = match board.ruling {
        Some(ruling) => ruling == Ruling::Draw,
        None => board.played.is_some_and(Outcome::is_draw),
    };
    let is_called_off = |result: Outcome| result.reason == Reason::Aborted;
    match board.score() {
        None => '?',
        Some(_) if board.ruling.is_none() && board.played.is_some_and(is_called_off) => '?',
        Some(_) if board.winner() == Some(seat) => 'W',
        Some(_) if is_draw => 'D',
        Some(_) => 'L',
    }
}

#[cfg(test)]
mod tests {
    use parlor_protocol::{
        Variant,
        club::Terms,
        tournament::{Format, TournamentInfo},
    };

    use super::*;

    #[test]
    fn a_cancelled_tournament_has_no_places_and_its_open_game_no_loser() {
        let seats = ["ada", "bob"].map(|name| Occupant::Person(name.parse().unwrap()));
        let standing = |player| Standing {
            player,
            place: Some(1),
            struck: false,
            points: 0.0,
            buchholz: 0.0,
            sonneborn_berger: 0.0,
            wins: 0,
            status: Status::Playing,
        };
        let id = "k7qm".parse().unwrap();
        let board = Board {
            id,
            seats: seats.clone(),
            played: Some(Outcome::no_winner(Reason::Aborted)),
            ruling: None,
        };
        let info = TournamentInfo {
            id,
            title: "t".into(),
            organiser: "cy".parse().unwrap(),
            format: Format::Swiss,
            terms: Terms::new(Variant::Six, None),
            stage: Stage::Finished,
            players: 2,
            round: 1,
            rounds: 1,
        };
        let tournament = Tournament {
            info,
            standings: seats.map(standing).into(),
            rounds: vec![Round {
                boards: vec![board],
                byes: vec![],
            }],
            games: 1,
            size: None,
            starts_at: None,
            paused: false,
            cancelled: true,
            removed: vec![],
            winners: vec![],
        };
        let text = crosstable(&tournament).unwrap();
        assert_eq!(
            text.lines().nth(1),
            Some(",ada,0,0,0,0,cancelled,?2 (called off)")
        );
    }

    #[test]
    fn a_name_stays_text_in_a_spreadsheet() {
        for name in ["=1+1", "+SUM(A1)", "-x", "@x", "＝1", "007", "1/2", "1e5"] {
            assert_eq!(as_text(name), format!("'{name}"));
        }
        assert_eq!(as_text("x;=1+1; @a;b"), "x;'=1+1;' @a;b");
        for name in ["ada", "2pac", "a=b", "李", "🙂"] {
            assert_eq!(as_text(name), name);
        }
    }
}
