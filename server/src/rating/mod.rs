//! What a result counts for. These are pure functions, and the store keeps what they return.

mod glicko;
pub mod puzzle;

pub use glicko::Rating;
use parlor_protocol::{
    Game, Id, Name, Seat, Variant, View,
    club::{BestRun, Tally},
    tribe::Points,
};

use crate::matches::{Concession, Header, Match};

pub const SECONDS_A_DAY: u64 = 24 * 60 * 60;

/// A result that counts.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Score {
    Game(RatedGame),
    Run(Run),
}

/// A game that changes two people's ratings.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RatedGame {
    pub game: Game,
    /// By seat.
    pub players: [Name; 2],
    /// `None` is a draw.
    pub winner: Option<Seat>,
    pub private: bool,
    /// Seconds since 1970.
    pub ended: u64,
}

/// A run of Save the Tribe that reached the artifact.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Run {
    pub board: Board,
    pub person: Name,
    pub actions: u32,
    /// What an expedition scored.
    pub points: Option<Points>,
    /// A private run's id is not shown.
    pub id: Option<Id>,
    /// Seconds since 1970.
    pub ended: u64,
}

/// A leaderboard of runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Board {
    Variant(Variant),
    /// The daily map of this day since 1970.
    Day(u64, Variant),
}

impl Board {
    fn of(header: &Header) -> Self {
        header
            .daily_board()
            .unwrap_or(Self::Variant(header.info.variant))
    }

    /// Par makes expeditions on any maps comparable, so a daily one can be a personal best too.
    pub fn wider(self) -> Option<Self> {
        matches!(self, Self::Day(_, Variant::Expedition))
            .then_some(Self::Variant(Variant::Expedition))
    }

    /// For a finished run: its leaderboard, and its player.
    pub fn at_end_of(state: &Match) -> Option<(Self, Name)> {
        state.result().filter(|_| state.seats().len() == 1)?;
        Some((Self::of(state.header()), state.holder(Seat::One)?.clone()))
    }
}

/// Someone's rows on a run's leaderboard, and on the [wider](Board::wider) one.
#[derive(Debug, Clone, Copy, Default)]
pub struct BestRuns {
    pub own: Option<BestRun>,
    pub wider: Option<BestRun>,
}

impl Run {
    pub fn boards(&self) -> impl Iterator<Item = Board> {
        std::iter::once(self.board).chain(self.board.wider())
    }
}

fn points(state: &Match) -> Option<Points> {
    let View::Tribe(scene) = state.table().game().view(None, false) else {
        return None;
    };
    Some(scene.position.expedition?.points())
}

impl Score {
    /// What a change at `now`, in seconds since 1970, makes a match count for. A match counts once.
    pub fn between(before: &Match, after: &Match, now: u64) -> Option<Self> {
        Self::of(after, now).filter(|_| Self::of(before, now).is_none())
    }

    fn of(state: &Match, now: u64) -> Option<Self> {
        if let Some(Concession { players, loser }) = state.concession() {
            return Some(Self::Game(RatedGame {
                game: state.header().info.variant.game(),
                players: players.clone(),
                winner: Some(!*loser),
                private: state.header().info.private,
                ended: now,
            }));
        }
        let result = state.result().filter(|_| state.is_ranked())?;
        let header = state.header();
        let variant = header.info.variant;
        let people: Vec<&Name> = state.people().collect();
        match people[..] {
            [first, second] => Some(Self::Game(RatedGame {
                game: variant.game(),
                players: [first.clone(), second.clone()],
                winner: result.winner,
                private: header.info.private,
                ended: now,
            })),
            [person] => Some(Self::Run(Run {
                board: Board::of(header),
                person: person.clone(),
                actions: state.table().ply(),
                points: points(state),
                id: (!header.info.private).then_some(header.id),
                ended: now,
            })),
            _ => None,
        }
    }
}

impl RatedGame {
    /// Both players' ratings after the game.
    pub fn rate(&self, before: [Option<Rating>; 2]) -> [Rating; 2] {
        let day = self.ended / SECONDS_A_DAY;
        glicko::after_game(self.or_first(before), self.winner, day)
    }

    /// Someone who has no rating yet starts from the usual one.
    pub fn or_first(&self, ratings: [Option<Rating>; 2]) -> [Rating; 2] {
        ratings.map(|rating| rating.unwrap_or(Rating::first(self.ended / SECONDS_A_DAY)))
    }

    /// What the game adds to one player's wins, draws and losses.
    pub fn tally(&self, seat: Seat) -> Tally {
        Tally {
            wins: (self.winner == Some(seat)).into(),
            draws: self.winner.is_none().into(),
            losses: (self.winner == Some(!seat)).into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(winner: Option<Seat>) -> RatedGame {
        RatedGame {
            game: Game::Morris,
            players: ["ada", "bob"].map(|name| name.parse().unwrap()),
            winner,
            private: false,
            ended: 3 * SECONDS_A_DAY + 5,
        }
    }

    #[test]
    fn newcomers_start_level() {
        let shown = |winner| {
            let after = game(winner).rate([None; 2]);
            after.map(|it| (it.rating.round(), it.deviation.round(), it.day))
        };
        assert_eq!(
            shown(Some(Seat::Two)),
            [(1338.0, 290.0, 3), (1662.0, 290.0, 3)]
        );
        assert_eq!(shown(None), [(1500.0, 290.0, 3); 2]);
    }

    #[test]
    fn a_game_is_one_win_and_one_loss_or_two_draws() {
        let tallies = |winner| Seat::ALL.map(|seat| game(winner).tally(seat).to_string());
        assert_eq!(tallies(Some(Seat::One)), ["+1 =0 -0", "+0 =0 -1"]);
        assert_eq!(tallies(None), ["+0 =1 -0"; 2]);
    }
}
