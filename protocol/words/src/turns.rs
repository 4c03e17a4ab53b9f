//! A person's own games: those that wait for them, and those that have ended without them.

use parlor_protocol::{MatchState, Name, Turn};

use crate::{clock, counted, status, versus};

/// Such as "2d 23h left".
pub fn time_left(millis: u32) -> String {
    clock(millis) + " left"
}

pub fn turn(turn: &Turn) -> String {
    let left = turn.time_left_ms.map(|it| format!(", {}", time_left(it)));
    let (players, game) = (versus(&turn.seats), turn.variant.title());
    format!("{players}  {game}{}", left.unwrap_or_default())
}

pub fn turns_waiting(count: usize) -> String {
    format!("your turn in {}", counted(count, "game"))
}

/// How a game of the reader's has ended, for one who has not got it before them.
pub fn ended(state: &MatchState, reader: &Name) -> String {
    let rating = state
        .rating_change_of(reader)
        .map(|change| format!(" Rating {change:+}."));
    format!(
        "{}, {}: {}{}",
        versus(&state.roster.seats),
        state.info.variant.title(),
        status(state, Some(reader)),
        rating.unwrap_or_default()
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_time_is_in_days_and_hours_and_is_rounded_up() {
        let minutes = [3 * 1440, 3 * 1440 - 1, 2 * 1440 + 60, 1439, 181, 180, 1];
        assert_eq!(
            minutes.map(|minutes| clock(minutes * 60_000 - 1)),
            ["3d", "3d", "2d 1h", "23h 59m", "3h 1m", "180:00", "1:00"]
        );
    }
}
