//! A tournament as clients are told of it.

use parlor_protocol::{
    Occupant,
    tournament::{self as shown, Board, Stage, Standing, Status, TournamentInfo, default_title},
};

use super::{
    round::{Game, Round},
    standings::{Scoring, Totals},
    state::Tournament,
};

impl Tournament {
    pub fn info(&self) -> TournamentInfo {
        // Only a finished one has winners, and so needs its standings worked out.
        let rows = (self.stage == Stage::Finished).then(|| self.standings());
        self.info_with(&rows.unwrap_or_default())
    }

    fn info_with(&self, rows: &[Totals]) -> TournamentInfo {
        let title = self.plan.title.clone();
        TournamentInfo {
            id: self.id,
            title: title.unwrap_or_else(|| default_title(&self.organiser)),
            organiser: self.organiser.clone(),
            format: self.plan.format,
            terms: self.plan.terms,
            stage: self.stage,
            players: self.entrants.len() as u32,
            round: self.rounds.len() as u32,
            rounds: self.total_rounds() as u32,
            season: self.plan.season.clone().filter(|_| !self.cancelled),
            date: self.date,
            winners: self.winners(rows),
            paused: self.paused,
            cancelled: self.cancelled,
        }
    }

    pub fn view(&self) -> shown::Tournament {
        let (rows, struck) = (self.standings(), self.struck());
        let who = |player: usize| self.entrants[player].who.clone();
        let standing = |row: Totals| Standing {
            player: who(row.player),
            points: row.points,
            buchholz: row.buchholz,
            sonneborn_berger: row.sonneborn_berger,
            wins: row.wins,
            status: self.entrants[row.player].status,
            place: row.place,
            struck: row.is_struck,
        };
        let board = |(game, players): (&Game, [usize; 2])| Board {
            id: game.id,
            seats: players.map(who),
            played: game.result,
            ruling: game.ruling,
            struck: players.iter().any(|&player| struck[player]),
        };
        let round = |round: &Round| shown::Round {
            boards: round.games().map(board).collect(),
            byes: round.byes.iter().copied().map(who).collect(),
        };
        shown::Tournament {
            info: self.info_with(&rows),
            standings: rows.into_iter().map(standing).collect(),
            rounds: self.rounds.iter().map(round).collect(),
            games: self.plan.games,
            size: self.plan.size,
            starts_at: self.plan.players,
            rounds_chosen: self.plan.rounds,
            wait: None,
            removed: self.removed.clone(),
        }
    }

    /// Those in first place, once it has been played to its end.
    fn winners(&self, rows: &[Totals]) -> Vec<Occupant> {
        let was_played = match self.scoring {
            Scoring::SharedPlaces => self.games().any(|(game, _)| game.was_played()),
            // Their games do not say whether a forfeit came before the first turns or after them.
            Scoring::Legacy | Scoring::EntryOrder => rows.iter().any(|row| row.points > 0.0),
        };
        let is_decided = self.stage == Stage::Finished && !self.cancelled && was_played;
        let first = rows
            .iter()
            .filter(move |row| is_decided && row.place == Some(1));
        first
            .map(|row| &self.entrants[row.player])
            .filter(|entrant| entrant.status != Status::Removed)
            .map(|entrant| entrant.who.clone())
            .collect()
    }
}
