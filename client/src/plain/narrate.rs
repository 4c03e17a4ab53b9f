//! Tells what happens in a match, line by line.

use parlor_protocol::{Game, MatchState, Name, Occupant, Outcome, Ply, Seat};

use super::draw::Style;
use crate::{record::Replay, words};

pub fn players(state: &MatchState) -> String {
    let seats = Seat::ALL
        .iter()
        .zip(&state.roster.seats)
        .map(|(seat, who)| format!("Player {seat}: {who}"));
    seats.collect::<Vec<_>>().join("   ")
}

/// Why the match ended, and then who won.
pub fn ending(state: &MatchState, result: Outcome) -> Vec<String> {
    let last = match result.winner {
        Some(seat) => format!("Congratulation to the winner: Player {seat}!"),
        None if result.is_draw() => "The game is a draw.".into(),
        None => "Game over.".into(),
    };
    vec![result.explain(&state.names()), last]
}

pub fn actions_so_far(state: &MatchState, style: Style) -> String {
    let actions: Vec<String> = state
        .actions
        .iter()
        .map(|&action| style.action(action, &state.now.view))
        .collect();
    format!(
        "Actions so far: {}",
        if actions.is_empty() {
            "none".into()
        } else {
            actions.join(", ")
        }
    )
}

pub fn position(state: &MatchState, style: Style) -> Vec<String> {
    let mut lines = style.board(&state.now.view);
    lines.extend(state.now.notes.iter().map(ToString::to_string));
    if let Some([first, second]) = state.now.clocks_ms.map(|clocks| clocks.map(words::clock)) {
        lines.push(format!("Clocks: Player 1 {first}, Player 2 {second}"));
    }
    lines
}

/// What is new in `after`, the result aside.
pub fn change(before: &MatchState, after: &MatchState, me: &Name, style: Style) -> Vec<String> {
    let mut lines = Vec::new();
    if before.roster.seats != after.roster.seats {
        lines.push(players(after));
    }
    for (seat, who) in Seat::ALL.into_iter().zip(&after.roster.seats) {
        let stayed = before.occupant(seat) == Some(who)
            && matches!(who, Occupant::Person(name) if name != me);
        if stayed
            && after.now.result.is_none()
            && before.is_connected(seat) != after.is_connected(seat)
        {
            lines.push(format!(
                "{who} {}.",
                if after.is_connected(seat) {
                    "is back"
                } else {
                    "is disconnected"
                }
            ));
        }
    }
    if after.roster.claimable && !before.roster.claimable && after.is_run_by(me) {
        lines.push(
            "Your opponent has stayed away. Type claim to take the win, or keep waiting.".into(),
        );
    }
    if after.roster.spectators > before.roster.spectators && after.is_run_by(me) {
        lines.push(format!("Watching: {}", words::watchers(after)));
    }
    if before.now.rev == after.now.rev
        || (before.now.ply == after.now.ply && after.now.result.is_some())
    {
        return lines;
    }
    match after.now.view.last() {
        // The player's own answer stands on the screen already.
        Some(_) if after.now.ply == before.now.ply + 1 && before.awaits(me) => {}
        Some(last) if after.now.ply == before.now.ply + 1 => {
            lines.push(format!(
                "{}{}",
                style.prompt(&before.now.view),
                style.answer(last, &after.now.view)
            ));
        }
        _ if after.now.ply > before.now.ply => lines.push(actions_so_far(after, style)),
        _ => lines.push(format!("Back to ply {}.", after.now.ply)),
    }
    lines.extend(position(after, style));
    lines
}

/// Every position of a game, and its result.
pub fn replay(Replay { state, plies }: &Replay, style: Style) -> Vec<String> {
    let mut lines = vec![format!(
        "{}   {}",
        state.info.variant.title(),
        players(state)
    )];
    for Ply { ply, view, notes } in plies {
        lines.push(String::new());
        lines.extend(
            view.last()
                .map(|action| format!("{ply}. {}", style.action(action, view))),
        );
        lines.extend(style.board(view));
        lines.extend(notes.iter().map(ToString::to_string));
        lines.push(view.position());
    }
    lines.push(String::new());
    match state.now.result {
        Some(result) => {
            let score = if state.info.variant.game() == Game::Tribe {
                String::new()
            } else {
                format!("{} ", result.score())
            };
            lines.push(format!("Result: {score}{}", result.reason));
            lines.extend(ending(state, result));
        }
        None => lines.push("Result: * (unfinished)".into()),
    }
    lines
}
