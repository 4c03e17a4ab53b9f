//! Points, tie-breaks, and the order that they give.

use std::cmp::Reverse;

use parlor_protocol::{Seat, tournament::Format};

use super::round::Round;

/// What the tie-breaks make of games that were not played.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TieBreaks {
    /// A bye or a forfeit is a game against someone with one's own score, and the rounds that an opponent has
    /// missed by leaving are draws.
    CountUnplayed,
    /// They add nothing, and a forfeit is like any game. What Parlor 0.1 began keeps the rules that it began with.
    Legacy,
}

/// One player's row.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Totals {
    pub player: usize,
    pub points: f32,
    pub buchholz: f32,
    pub sonneborn_berger: f32,
    pub wins: u32,
}

/// What the standings are worked out from.
pub struct Crosstable<'a> {
    pub format: Format,
    pub rounds: &'a [Round],
    /// The games of each pairing.
    pub games: u8,
    pub tie_breaks: TieBreaks,
    /// For each player, whether they are paired no more.
    pub has_left: Vec<bool>,
}

/// One player's side of a game or of a bye.
struct Entry {
    player: usize,
    /// `None` if it counts as a game against their own score.
    opponent: Option<usize>,
    score: f32,
}

impl Crosstable<'_> {
    /// Best first. In a round robin, Buchholz only mirrors the points, and so decides nothing.
    pub fn standings(&self) -> Vec<Totals> {
        let mut rows = self.totals();
        rows.sort_by_key(|row| {
            let buchholz = match self.format {
                Format::Swiss => row.buchholz,
                Format::RoundRobin => 0.0,
            };
            let scores = [row.points, buchholz, row.sonneborn_berger];
            Reverse((scores.map(|score| (score * 4.0) as u32), row.wins))
        });
        rows
    }

    fn totals(&self) -> Vec<Totals> {
        let blank = |player| Totals {
            player,
            ..Totals::default()
        };
        let mut rows: Vec<Totals> = (0..self.has_left.len()).map(blank).collect();
        let (games, byes) = (self.game_entries(), self.bye_entries());
        for entry in games.iter().chain(&byes) {
            rows[entry.player].points += entry.score;
        }
        for entry in &games {
            rows[entry.player].wins += entry.score as u32;
        }

        let (byes, drawn) = match self.tie_breaks {
            TieBreaks::CountUnplayed => (byes, self.points_for_missed_rounds()),
            TieBreaks::Legacy => (Vec::new(), vec![0.0; rows.len()]),
        };
        for entry in games.iter().chain(&byes) {
            let strength = match entry.opponent {
                Some(opponent) => rows[opponent].points + drawn[opponent],
                None => rows[entry.player].points,
            };
            rows[entry.player].buchholz += strength;
            rows[entry.player].sonneborn_berger += entry.score * strength;
        }
        rows
    }

    fn game_entries(&self) -> Vec<Entry> {
        let mut entries = Vec::new();
        for (game, players) in self.rounds.iter().flat_map(Round::games) {
            let was_played = !game.counts_as_forfeit() || self.tie_breaks == TieBreaks::Legacy;
            for seat in Seat::ALL {
                entries.extend(game.score(seat).map(|score| Entry {
                    player: players[seat],
                    opponent: was_played.then_some(players[!seat]),
                    score,
                }));
            }
        }
        entries
    }

    fn bye_entries(&self) -> Vec<Entry> {
        let byes = self.rounds.iter().flat_map(|round| &round.byes);
        let each_game = byes.flat_map(|&player| vec![player; self.games.into()]);
        let win = |player| Entry {
            player,
            opponent: None,
            score: 1.0,
        };
        each_game.map(win).collect()
    }

    /// For each player who has left, what drawing their missed rounds would have scored.
    fn points_for_missed_rounds(&self) -> Vec<f32> {
        let mut missed = vec![self.rounds.len(); self.has_left.len()];
        for round in self.rounds {
            let paired = round.pairings.iter().flat_map(|pairing| &pairing.players);
            for &player in paired.chain(&round.byes) {
                missed[player] = missed[player].saturating_sub(1);
            }
        }
        let points = |(missed, &has_left): (usize, &bool)| {
            f32::from(has_left) * missed as f32 * f32::from(self.games) / 2.0
        };
        missed.into_iter().zip(&self.has_left).map(points).collect()
    }
}
