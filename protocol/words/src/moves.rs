//! Actions as a move list has them, with the letters that the board shows.

use parlor_protocol::{Action, Note, morris};

/// Such as `e`, `e-h`, `×f` and `crab c5-c4`.
pub fn action(action: Action) -> String {
    played_action(action, &[])
}

/// The same, for an action whose notes tell whether it has captured: `crab c5×c4`.
pub fn played_action(action: Action, notes: &[Note]) -> String {
    let captures = notes
        .iter()
        .any(|note| matches!(note, Note::Capture { .. }));
    let link = if captures { '×' } else { '-' };
    match action {
        Action::Morris(morris::Action::Put(point)) => point.to_string(),
        Action::Morris(morris::Action::Move(from, to)) => format!("{from}-{to}"),
        Action::Morris(morris::Action::Remove(point)) => format!("×{point}"),
        Action::Onitama(step) => match step.squares() {
            Some((from, to)) => format!("{} {from}{link}{to}", step.card),
            None => step.to_string(),
        },
        Action::Tribe(action) => action.to_string(),
    }
}

/// Whole turns, with commas between them.
pub fn turns(actions: &[Action]) -> String {
    let turns = actions.chunk_by(|_, next| next.continues_turn());
    let written = turns.map(|turn| turn.iter().copied().map(action).collect());
    written.collect::<Vec<String>>().join(", ")
}
