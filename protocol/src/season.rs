//! A season: the tournaments that share its name, and the points scored across them.

use serde::{Deserialize, Serialize};

use crate::{Occupant, Text, tournament::TournamentInfo};

/// A season and its table.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Season {
    /// Its name, as its first tournament spells it.
    pub title: Text,
    /// Those that have been played to their end, oldest first. They alone count.
    pub played: Vec<TournamentInfo>,
    /// Those that are open or running.
    pub coming: Vec<TournamentInfo>,
    /// Best first.
    pub rows: Vec<SeasonRow>,
}

/// One player's season.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SeasonRow {
    /// From 1, and shared by those who are level on points and on wins.
    pub place: u32,
    /// A person or a computer.
    pub player: Occupant,
    /// The sum of `results`.
    pub points: f32,
    /// The tournaments that they have won, alone or not.
    pub wins: u32,
    /// Their points in each of [`Season::played`]; `None` where they had no place.
    pub results: Vec<Option<f32>>,
}
