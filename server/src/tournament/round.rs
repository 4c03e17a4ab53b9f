//! A round, its pairings and their games. Players are numbered in order of entry.

use parlor_protocol::{Id, Outcome, Reason, Seat, tournament::Ruling};

#[derive(Debug, Clone, PartialEq)]
pub struct Round {
    pub pairings: Vec<Pairing>,
    /// Each scores what winning all of a pairing's games would.
    pub byes: Vec<usize>,
}

impl Round {
    /// Each game that has begun, with its players by seat.
    pub fn games(&self) -> impl Iterator<Item = (&Game, [usize; 2])> {
        self.pairings.iter().flat_map(|pairing| {
            let games = pairing.games.iter().enumerate();
            games.map(|(number, game)| (game, pairing.seats(number)))
        })
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Pairing {
    /// By seat in the first game.
    pub players: [usize; 2],
    /// What the games' dice come from.
    pub seed: u64,
    /// Those that have begun. They are played one after another.
    pub games: Vec<Game>,
}

impl Pairing {
    /// The players by seat in a game, counted from 0.
    pub fn seats(&self, game: usize) -> [usize; 2] {
        [self.players[game % 2], self.players[1 - game % 2]]
    }

    /// Every second game has the deal of the one before.
    pub fn deal(&self, game: usize) -> u64 {
        self.seed.wrapping_add(game as u64 / 2)
    }

    pub fn is_playing(&self) -> bool {
        self.games.last().is_some_and(|game| game.result.is_none())
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Game {
    pub id: Id,
    /// The match's own.
    pub result: Option<Outcome>,
    /// The loser stayed away, was removed or ran out of time, before both had had a turn.
    pub forfeited: bool,
    /// What an arbiter has made it count as.
    pub ruling: Option<Ruling>,
}

impl Game {
    pub fn new(id: Id) -> Self {
        Self {
            id,
            result: None,
            forfeited: false,
            ruling: None,
        }
    }

    pub fn is_decided(&self) -> bool {
        self.ruling.is_some() || self.result.is_some()
    }

    /// Whether it was decided at the board, or by an arbiter's word on what happened there.
    pub fn was_played(&self) -> bool {
        match self.ruling {
            Some(Ruling::Win(_) | Ruling::Draw) => true,
            Some(Ruling::Forfeit(_)) => self.result.is_some() && !self.forfeited,
            None => self.result.is_some_and(|it| it.reason != Reason::Aborted) && !self.forfeited,
        }
    }

    pub fn counts_as_forfeit(&self) -> bool {
        let is_forfeit = |ruling| matches!(ruling, Ruling::Forfeit(_));
        self.ruling.map_or(self.forfeited, is_forfeit)
    }

    /// `None` while it is not decided.
    pub fn score(&self, seat: Seat) -> Option<f32> {
        let (winner, is_draw) = match self.ruling {
            Some(ruling) => (ruling.winner(), ruling == Ruling::Draw),
            None => (self.result?.winner, self.result?.is_draw()),
        };
        Some(if is_draw {
            0.5
        } else {
            f32::from(winner == Some(seat))
        })
    }
}
