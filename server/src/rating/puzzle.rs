//! A try at a puzzle is rated as a game between the player and the puzzle.

use parlor_protocol::Seat;

use super::glicko::{self, Rating};

/// A player starts below the usual 1500, at puzzles of two and three turns.
const NEWCOMER: f64 = 1000.0;
/// The engine's guess at a puzzle's rating is better than none.
const GUESSED_DEVIATION: f64 = 200.0;

/// The rating of a player who has tried no puzzle.
pub fn newcomer(day: u64) -> Rating {
    Rating {
        rating: NEWCOMER,
        ..Rating::first(day)
    }
}

/// The rating of a puzzle that nobody has tried.
pub fn guessed(rating: i32, day: u64) -> Rating {
    Rating {
        rating: rating.into(),
        deviation: GUESSED_DEVIATION,
        ..Rating::first(day)
    }
}

/// The player's and the puzzle's ratings after a first try on `day`.
pub fn after_try(player: Rating, puzzle: Rating, solved: bool, day: u64) -> [Rating; 2] {
    let winner = if solved { Seat::One } else { Seat::Two };
    // A puzzle does not change while it waits.
    glicko::after_game([player, Rating { day, ..puzzle }], Some(winner), day)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_player_gains_what_the_puzzle_loses_and_is_less_sure() {
        let after =
            |solved| after_try(newcomer(1), guessed(1000, 1), solved, 1).map(|it| it.rating);
        let ([won, beaten], [lost, unbeaten]) = (after(true), after(false));
        assert!(lost < beaten && beaten < 1000.0 && 1000.0 < unbeaten && unbeaten < won);
    }
}
