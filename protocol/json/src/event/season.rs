//! A season's table.

use parlor_protocol::{Text, season};
use serde::Serialize;

use super::tournaments::Summary;
use crate::word::{Player, player};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Season<'a> {
    season: &'a Text,
    progress_text: String,
    tournaments: Vec<Summary<'a>>,
    coming: Vec<Summary<'a>>,
    rows: Vec<SeasonRow<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SeasonRow<'a> {
    place: u32,
    name: Player<'a>,
    points: f32,
    wins: u32,
    results: &'a [Option<f32>],
}

impl<'a> From<&'a season::Season> for Season<'a> {
    fn from(season: &'a season::Season) -> Self {
        let rows = season.rows.iter().map(|row| SeasonRow {
            place: row.place,
            name: player(&row.player),
            points: row.points,
            wins: row.wins,
            results: &row.results,
        });
        Self {
            season: &season.title,
            progress_text: parlor_words::season_progress(season),
            tournaments: season.played.iter().map(Into::into).collect(),
            coming: season.coming.iter().map(Into::into).collect(),
            rows: rows.collect(),
        }
    }
}
