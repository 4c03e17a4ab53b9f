//! A season's table. It is worked out from its tournaments whenever it is asked for, so a late ruling counts.

use std::collections::HashMap;

use parlor_protocol::{Occupant, season::SeasonRow, text, tournament::Tournament as Shown};

use super::state::Tournament;

/// It keeps a season's event well within what the wire carries.
const MOST_ROWS: usize = 1000;

/// What the spellings of one season's name have in common.
pub fn season_key(name: &str) -> String {
    text::normalise(name)
}

impl Tournament {
    /// One that was called off is in no season.
    pub fn season_key(&self) -> Option<String> {
        let season = self.plan.season.as_ref().filter(|_| !self.cancelled)?;
        Some(season_key(season.as_str()))
    }
}

/// The points of all who had a place in these finished tournaments, best first.
pub fn season_table(played: &[Shown]) -> Vec<SeasonRow> {
    let mut rows: Vec<SeasonRow> = Vec::new();
    let mut numbers: HashMap<&Occupant, usize> = HashMap::new();
    for (night, tournament) in played.iter().enumerate() {
        for standing in tournament.standings.iter().filter(|it| it.place.is_some()) {
            let number = *numbers.entry(&standing.player).or_insert(rows.len());
            if number == rows.len() {
                rows.push(SeasonRow {
                    place: 0,
                    player: standing.player.clone(),
                    points: 0.0,
                    wins: 0,
                    results: vec![None; played.len()],
                });
            }
            let row = &mut rows[number];
            row.points += standing.points;
            row.wins += u32::from(tournament.info.winners.contains(&standing.player));
            row.results[night] = Some(standing.points);
        }
    }

    let order = |one: &SeasonRow, other: &SeasonRow| {
        let by_points = other.points.total_cmp(&one.points);
        by_points.then(other.wins.cmp(&one.wins))
    };
    rows.sort_by(order);
    rows.truncate(MOST_ROWS);
    let mut place = 1;
    for level in rows.chunk_by_mut(|one, other| order(one, other).is_eq()) {
        level.iter_mut().for_each(|row| row.place = place);
        place += level.len() as u32;
    }
    rows
}
