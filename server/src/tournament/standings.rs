//! Points, tie-breaks, and the places that they give.

use std::{cmp::Reverse, collections::HashSet};

use parlor_protocol::{
    Seat,
    tournament::{Format, Status},
};

use super::state::Tournament;

/// How the standings are worked out. A tournament keeps the rules that it began with, so that no upgrade changes them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scoring {
    /// As `EntryOrder`, but a bye adds nothing to the tie-breaks, and a forfeit is like any game.
    Legacy,
    /// Everyone has a place of their own: order of entry is the last tie-break, and nobody is struck.
    EntryOrder,
    /// Today's rules.
    SharedPlaces,
}

/// One player's row.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Totals {
    pub player: usize,
    pub place: Option<u32>,
    /// They left a round robin early, and their games count for nobody.
    pub is_struck: bool,
    pub points: f32,
    pub buchholz: f32,
    /// Their points against those who are level with them so far, if all of those have met.
    pub head_to_head: f32,
    pub sonneborn_berger: f32,
    pub wins: u32,
}

/// One player's side of a game or of a bye.
struct Entry {
    player: usize,
    /// `None` for a bye.
    opponent: Option<usize>,
    is_forfeit: bool,
    score: f32,
}

/// Scores are multiples of a quarter.
fn quarters(score: f32) -> u32 {
    (score * 4.0) as u32
}

impl Tournament {
    /// Best first, and last those who have no place.
    pub(super) fn standings(&self) -> Vec<Totals> {
        let struck = self.struck();
        let entries = self.entries(&struck);
        let mut rows = self.totals(&struck, &entries);
        let shares_places = self.scoring == Scoring::SharedPlaces;
        let has_place = |row: &Totals| {
            let is_removed = self.entrants[row.player].status == Status::Removed;
            !(shares_places && (is_removed || row.is_struck))
        };
        // In a round robin, Buchholz only mirrors the points, and so decides nothing.
        let is_swiss = self.plan.format == Format::Swiss;
        let first_keys = |row: &Totals| {
            let buchholz = is_swiss.then(|| quarters(row.buchholz));
            (has_place(row), quarters(row.points), buchholz)
        };
        let all_keys = |row: &Totals| {
            let scores = [row.head_to_head, row.sonneborn_berger].map(quarters);
            (first_keys(row), scores, row.wins)
        };

        rows.sort_by_key(|row| Reverse(first_keys(row)));
        for tied in rows.chunk_by_mut(|one, other| first_keys(one) == first_keys(other)) {
            if shares_places && tied.len() > 1 {
                self.score_head_to_head(tied, &entries);
            }
        }
        rows.sort_by_key(|row| Reverse(all_keys(row)));

        let mut next_place = 1;
        let is_level =
            |one: &Totals, other: &Totals| shares_places && all_keys(one) == all_keys(other);
        for level in rows.chunk_by_mut(is_level) {
            for row in &mut *level {
                row.place = has_place(row).then_some(next_place);
            }
            next_place += level.len() as u32;
        }
        rows
    }

    /// For each player, whether they have left a round robin before playing half of their games. One who is away
    /// has left once they have missed two rounds.
    pub(super) fn struck(&self) -> Vec<bool> {
        let can_strike =
            self.scoring == Scoring::SharedPlaces && self.plan.format == Format::RoundRobin;
        let (games, opponents) = (
            usize::from(self.plan.games),
            self.entrants.len().saturating_sub(1),
        );
        let played = self.games_played();
        // A bye and an opponent's absence are no games that they have missed.
        let mut attended = played.clone();
        for (game, players) in self.games().filter(|(game, _)| !game.was_played()) {
            for seat in Seat::ALL {
                attended[players[seat]] += usize::from(game.score(seat) == Some(1.0));
            }
        }
        for &player in self.rounds.iter().flat_map(|round| &round.byes) {
            attended[player] += games;
        }
        let is_struck = |player: usize| {
            let has_left = match self.entrants[player].status {
                Status::Playing => false,
                Status::Away => attended[player] + 2 * games <= self.rounds.len() * games,
                Status::Withdrawn | Status::Removed => true,
            };
            can_strike && has_left && 2 * played[player] < opponents * games
        };
        (0..self.entrants.len()).map(is_struck).collect()
    }

    /// By player.
    pub(super) fn games_played(&self) -> Vec<usize> {
        let mut played = vec![0; self.entrants.len()];
        for (_, players) in self.games().filter(|(game, _)| game.was_played()) {
            players.into_iter().for_each(|player| played[player] += 1);
        }
        played
    }

    /// All that counts.
    fn entries(&self, struck: &[bool]) -> Vec<Entry> {
        let mut entries = Vec::new();
        for (game, players) in self.games() {
            for seat in Seat::ALL {
                entries.extend(game.score(seat).map(|score| Entry {
                    player: players[seat],
                    opponent: Some(players[!seat]),
                    is_forfeit: game.counts_as_forfeit(),
                    score,
                }));
            }
        }
        for &player in self.rounds.iter().flat_map(|round| &round.byes) {
            entries.extend((0..self.plan.games).map(|_| Entry {
                player,
                opponent: None,
                is_forfeit: false,
                score: 1.0,
            }));
        }
        entries.retain(|it| !struck[it.player] && !it.opponent.is_some_and(|other| struck[other]));
        entries
    }

    /// In order of entry.
    fn totals(&self, struck: &[bool], entries: &[Entry]) -> Vec<Totals> {
        let blank = |(player, &is_struck)| Totals {
            player,
            is_struck,
            ..Totals::default()
        };
        let mut rows: Vec<Totals> = struck.iter().enumerate().map(blank).collect();
        for entry in entries {
            rows[entry.player].points += entry.score;
            rows[entry.player].wins += u32::from(entry.opponent.is_some() && entry.score == 1.0);
        }

        let (is_legacy, drawn) = (
            self.scoring == Scoring::Legacy,
            self.points_for_missed_rounds(),
        );
        for entry in entries {
            let strength = match entry.opponent {
                Some(opponent) if is_legacy => rows[opponent].points,
                None if is_legacy => 0.0,
                Some(opponent) if !entry.is_forfeit => rows[opponent].points + drawn[opponent],
                Some(_) | None => rows[entry.player].points,
            };
            rows[entry.player].buchholz += strength;
            rows[entry.player].sonneborn_berger += entry.score * strength;
        }
        rows
    }

    /// For each player who has left, what drawing their missed rounds would have scored.
    fn points_for_missed_rounds(&self) -> Vec<f32> {
        let mut missed = vec![self.rounds.len(); self.entrants.len()];
        for round in &self.rounds {
            let paired = round.pairings.iter().flat_map(|pairing| &pairing.players);
            for &player in paired.chain(&round.byes) {
                missed[player] = missed[player].saturating_sub(1);
            }
        }
        let points = |(player, missed): (usize, usize)| match self.entrants[player].is_playing() {
            true => 0.0,
            false => missed as f32 * f32::from(self.plan.games) / 2.0,
        };
        missed.into_iter().enumerate().map(points).collect()
    }

    /// In a Swiss, two players whose game was forfeited have not met.
    fn score_head_to_head(&self, tied: &mut [Totals], entries: &[Entry]) {
        let mut rows = vec![None; self.entrants.len()];
        for (number, row) in tied.iter().enumerate() {
            rows[row.player] = Some(number);
        }
        let is_meeting =
            |entry: &&Entry| !entry.is_forfeit || self.plan.format == Format::RoundRobin;
        let (mut met, mut scores) = (HashSet::new(), vec![0.0; tied.len()]);
        for entry in entries.iter().filter(is_meeting) {
            let opponent = entry.opponent.and_then(|opponent| rows[opponent]);
            if let Some((row, opponent)) = rows[entry.player].zip(opponent) {
                met.insert((row, opponent));
                scores[row] += entry.score;
            }
        }
        if met.len() == tied.len() * (tied.len() - 1) {
            for (row, score) in tied.iter_mut().zip(scores) {
                row.head_to_head = score;
            }
        }
    }
}
