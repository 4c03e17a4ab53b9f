//! A person's own games: those that wait for them, and those that have ended without them.

use parlor_protocol::{Clock, MatchState, Name, Turn};

use crate::{clock, counted, offer, players, progress, status, versus};

/// Such as "2d 23h left".
fn time_left(millis: u32) -> String {
    clock(millis) + " left"
}

pub fn turn(turn: &Turn) -> String {
    if let Some(from) = turn.challenger() {
        let clock = turn.clock.map(|it| format!(" {it}")).unwrap_or_default();
        let chosen = turn.chosen.map(|it| format!(", {}", it.phrase()));
        let (game, chosen) = (turn.variant.title(), chosen.unwrap_or_default());
        return format!("{from} challenges you to {game}{clock}{chosen}");
    }
    let left = turn.time_left_ms.map(|it| format!(", {}", time_left(it)));
    let (players, game) = (versus(&turn.seats), turn.variant.title());
    format!("{players}{}  {game}", left.unwrap_or_default())
}

/// A clock as a choice in a form, such as "5+3" or "3 days".
pub fn time_control(clock: Clock) -> String {
    match clock {
        Clock::Days(days) => counted(days, "day"),
        _ => clock.to_string(),
    }
}

/// How one of the reader's unfinished games stands. `left_ms` is on the clock that runs.
pub fn own_standing(state: &MatchState, reader: &Name, left_ms: Option<u32>) -> String {
    let left = left_ms.filter(|_| state.info.is_over_days()).map(time_left);
    let standing = match &state.offer {
        Some(it) if it.from != *reader => offer(it).trim_end_matches('.').into(),
        _ if state.awaits(reader) => "your turn".into(),
        _ if left.is_some() => "their turn".into(),
        _ => progress(state),
    };
    match left {
        Some(left) => format!("{standing}, {left}"),
        None => standing,
    }
}

/// How a game of the reader's has ended, for one who has not got it before them.
pub fn ended(state: &MatchState, reader: &Name) -> String {
    let rating = state
        .rating_change_of(reader)
        .map(|change| format!(" Rating {change:+}."));
    format!(
        "{}, {}: {}{}",
        players(state),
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
