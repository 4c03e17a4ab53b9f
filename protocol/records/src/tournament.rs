//! Results as files to take away: a tournament's crosstable and a season's table as CSV, and a tournament's games.

use std::collections::HashMap;

use parlor_protocol::{
    Occupant, Outcome, Reason, Seat, Text, TournamentEvent,
    season::Season,
    tournament::{
        Board, ExportedGame, Round, Ruling, Stage, Standing, Status, Tournament, TournamentInfo,
    },
};
use parlor_words::date;

use crate::write_with;

/// A file, ready to be saved.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TournamentFile {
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
                format: "csv",
                name: stem_of(&tournament.info) + ".csv",
                text: csv(crosstable(tournament))?,
            }),
            TournamentEvent::Games { info, games } => Some(Self {
                format: "games",
                name: stem_of(info) + "-games.txt",
                text: all_games(&info.title, games),
            }),
            TournamentEvent::SeasonTable(season) => {
                let latest = season.played.iter().filter_map(|info| info.date).max();
                Some(Self {
                    format: "csv",
                    name: stem(&season.title, latest) + "-season.csv",
                    text: csv(season_table(season))?,
                })
            }
            TournamentEvent::List(_) | TournamentEvent::State(_) | TournamentEvent::Season(_) => {
                None
            }
        }
    }
}

fn stem_of(info: &TournamentInfo) -> String {
    let stem = stem(&info.title, info.date);
    match info.date {
        Some(_) => stem,
        None => format!("{stem}-{}", info.id),
    }
}

/// Such as `friday-club-2026-12-25`. It has only letters, digits and hyphens, whatever the title has.
fn stem(title: &Text, time: Option<u64>) -> String {
    /// File systems count bytes, and a letter may have four.
    const LONGEST: usize = 40;
    let title = title.as_str().to_lowercase().replace(['\'', '’'], "");
    let title: String = title.chars().take(LONGEST).collect();
    let title = match title.contains(char::is_alphanumeric) {
        true => title,
        false => "parlor".into(),
    };
    let whole = format!("{title} {}", time.map(date).unwrap_or_default());
    let words = whole.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.join("-")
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

/// The number of each player's row, from 1.
type Rows<'a> = HashMap<&'a Occupant, u32>;

fn crosstable(tournament: &Tournament) -> Vec<Vec<String>> {
    let (standings, rounds) = (&tournament.standings, &tournament.rounds);
    let rows: Rows<'_> = standings.iter().map(|row| &row.player).zip(1..).collect();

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
    let mut table = vec![head.map(String::from).into_iter().chain(numbered).collect()];
    for row in standings {
        let status = match row.status {
            Status::Away | Status::Withdrawn if row.struck => "struck",
            Status::Playing if tournament.info.cancelled => "cancelled",
            Status::Playing if tournament.info.stage == Stage::Finished => "finished",
            status => status.as_str(),
        };
        let place = row.place.filter(|_| !tournament.info.cancelled);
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
        table.push(totals.into_iter().chain(results).collect());
    }
    table
}

fn season_table(season: &Season) -> Vec<Vec<String>> {
    let head = ["Place", "Name", "Points", "Won", "Played"].map(String::from);
    let nights = season.played.iter().map(|info| {
        let day = info.date.map(|time| format!(" ({})", date(time)));
        as_text(&format!("{}{}", info.title, day.unwrap_or_default()))
    });
    let mut table = vec![head.into_iter().chain(nights).collect()];
    for row in &season.rows {
        let totals = [
            row.place.to_string(),
            as_text(&row.player.to_string()),
            row.points.to_string(),
            row.wins.to_string(),
            row.results.iter().flatten().count().to_string(),
        ];
        let cell = |points: &Option<f32>| points.map(|it| it.to_string()).unwrap_or_default();
        let results = row.results.iter().map(cell);
        table.push(totals.into_iter().chain(results).collect());
    }
    table
}

fn csv(table: Vec<Vec<String>>) -> Option<String> {
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::new());
    for row in table {
        writer.write_record(row).ok()?;
    }
    let text = String::from_utf8(writer.into_inner().ok()?).ok()?;
    // Without the mark, Excel reads the file in the machine's own code page.
    let mark = if text.is_ascii() { "" } else { "\u{feff}" };
    Some(format!("{mark}{text}"))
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
        let number = rows.get(&board.seats[!seat])?;
        let remark = match board.played {
            _ if board.struck => " (struck)",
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
    use parlor_protocol::{Variant, club::Terms, tournament::Format};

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
            struck: false,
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
            season: None,
            date: None,
            winners: vec![],
            paused: false,
            cancelled: true,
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
            rounds_chosen: None,
            wait: None,
            removed: vec![],
        };
        let text = csv(crosstable(&tournament)).unwrap();
        assert_eq!(
            text.lines().nth(1),
            Some(",ada,0,0,0,0,cancelled,?2 (called off)")
        );
    }

    #[test]
    fn a_file_is_named_for_its_title_and_date_and_stays_in_its_folder() {
        for (title, name) in [
            ("Ada's Friday: Year 9!", "adas-friday-year-9-2026-12-25"),
            ("../../.profile", "profile-2026-12-25"),
            ("Åsa 李", "åsa-李-2026-12-25"),
            ("🏆", "parlor-2026-12-25"),
        ] {
            assert_eq!(stem(&title.into(), Some(1_798_224_973)), name);
        }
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
