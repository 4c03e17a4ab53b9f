//! A tournament as clients are told of it.

use parlor_protocol::{
    Text,
    tournament::{self as shown, Board, Stage, Standing, Status, TournamentInfo},
};

use super::{
    round::{Game, Round},
    standings::{Scoring, Totals},
    state::Tournament,
};

impl Tournament {
    pub fn default_title(&self) -> Text {
        format!("{}'s tournament", self.organiser).into()
    }

    pub fn info(&self) -> TournamentInfo {
        let title = self.plan.title.clone();
        TournamentInfo {
            id: self.id,
            title: title.unwrap_or_else(|| self.default_title()),
            organiser: self.organiser.clone(),
            format: self.plan.format,
            terms: self.plan.terms,
            stage: self.stage,
            players: self.entrants.len() as u32,
            round: self.rounds.len() as u32,
            rounds: self.total_rounds() as u32,
        }
    }

    pub fn view(&self) -> shown::Tournament {
        let rows = self.standings();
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
        };
        let round = |round: &Round| shown::Round {
            boards: round.games().map(board).collect(),
            byes: round.byes.iter().copied().map(who).collect(),
        };
        shown::Tournament {
            info: self.info(),
            winners: self.winners(&rows).map(who).collect(),
            standings: rows.into_iter().map(standing).collect(),
            rounds: self.rounds.iter().map(round).collect(),
            games: self.plan.games,
            size: self.plan.size,
            starts_at: self.plan.players,
            paused: self.paused,
            cancelled: self.cancelled,
            removed: self.removed.clone(),
        }
    }

    /// Those in first place, once it has been played to its end.
    fn winners(&self, rows: &[Totals]) -> impl Iterator<Item = usize> {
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
            .map(|row| row.player)
            .filter(|&player| self.entrants[player].status != Status::Removed)
    }
}
