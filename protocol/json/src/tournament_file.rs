//! A tournament's results as files to take away: the crosstable as CSV, and all the games.

use std::collections::HashMap;

use parlor_protocol::{
    Id, Occupant, Outcome, Reason, Seat, Text, TournamentEvent,
    tournament::{Board, ExportedGame, Round, Ruling, Tournament},
};

use crate::record;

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
        record::write_with(&exported.record, &tags)
    };
    games.iter().map(write).collect::<Vec<_>>().join("\n")
}

fn crosstable(tournament: &Tournament) -> Result<String, Box<dyn std::error::Error>> {
    let (standings, rounds) = (&tournament.standings, &tournament.rounds);
    let places: HashMap<_, _> = standings.iter().map(|row| &row.player).zip(1..).collect();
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
    for (place, row) in (1..).zip(standings) {
        let totals = [
            format!("{place}"),
            as_text(&row.player.to_string()),
            row.points.to_string(),
            row.buchholz.to_string(),
            row.sonneborn_berger.to_string(),
            row.wins.to_string(),
            row.status.as_str().to_owned(),
        ];
        let results = rounds.iter().map(|round| cell(&places, round, &row.player));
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

/// One player's round: `bye`, or each game as its result and the opponent's place, such as `W3`.
fn cell(places: &HashMap<&Occupant, u32>, round: &Round, player: &Occupant) -> String {
    if round.byes.contains(player) {
        return "bye".into();
    }
    let describe = |board: &Board| {
        let seat = Seat::ALL
            .into_iter()
            .find(|&seat| board.seats[seat] == *player)?;
        let opponent = places.get(&board.seats[!seat])?;
        let remark = match board.played {
            _ if board.ruling.is_some() => " (ruling)",
            Some(result) if result.reason == Reason::Abandoned => " (forfeit)",
            Some(_) | None => "",
        };
        Some(format!("{}{opponent}{remark}", letter(board, seat)))
    };
    let games: Vec<String> = round.boards.iter().filter_map(describe).collect();
    games.join(" ")
}

fn letter(board: &Board, seat: Seat) -> char {
    let is_draw = match board.ruling {
        Some(ruling) => ruling == Ruling::Draw,
        None => board.played.is_some_and(Outcome::is_draw),
    };
    match board.score() {
        None => '?',
        Some(_) if board.winner() == Some(seat) => 'W',
        Some(_) if is_draw => 'D',
        Some(_) => 'L',
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
