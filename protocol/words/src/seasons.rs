//! Seasons and trophies.

use parlor_protocol::{
    club::Trophy,
    season::{Season, SeasonRow},
};

use crate::{counted, date, ordinal};

pub const SEASON_HEAD: &str = " #   Pts  Won  Played  Player";

pub fn season_row(row: &SeasonRow) -> String {
    let (place, points, wins) = (row.place, row.points, row.wins);
    let played = row.results.iter().flatten().count();
    format!(
        "{place:>2} {points:>5} {wins:>4} {played:>7}  {}",
        row.player
    )
}

/// How far a season has come.
pub fn season_progress(season: &Season) -> String {
    match season.played.len() {
        0 => "No tournament has finished yet".into(),
        played => format!("After {}", counted(played, "tournament")),
    }
}

/// Such as "1st of 8".
pub fn trophy_place(trophy: &Trophy) -> String {
    format!("{} of {}", ordinal(trophy.place), trophy.tournament.players)
}

pub fn trophy(trophy: &Trophy) -> String {
    let info = &trophy.tournament;
    let day = info.date.map(|time| format!("{}  ", date(time)));
    let (day, place) = (day.unwrap_or_default(), trophy_place(trophy));
    format!("{day}{place}  {}", info.title)
}
