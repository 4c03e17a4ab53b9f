//! Actions and values in few columns.

use parlor_protocol::{Action, Value, morris, study::Severity};
use ratatui::style::Style;

use crate::tui::widgets::Theme;

/// With the letters that the board shows: `e`, `e-h`, `×f`, `crab c5c4`.
pub fn action(action: Action) -> String {
    match action {
        Action::Morris(morris::Action::Put(point)) => point.to_string(),
        Action::Morris(morris::Action::Move(from, to)) => format!("{from}-{to}"),
        Action::Morris(morris::Action::Remove(point)) => format!("×{point}"),
        Action::Onitama(step) => match step.squares() {
            Some((from, to)) => format!("{} {from}{to}", step.card),
            None => step.to_string(),
        },
        Action::Tribe(action) => action.to_string(),
    }
}

/// Whole turns, with commas between them.
pub fn line(actions: &[Action]) -> String {
    let turns = actions.chunk_by(|_, next| next.continues_turn());
    let turns: Vec<String> = turns
        .map(|turn| turn.iter().copied().map(action).collect())
        .collect();
    turns.join(", ")
}

/// In at most four columns, for a place on the board.
pub fn label(value: Value) -> String {
    match value {
        Value::Win(turns) => format!("W{}", turns.div_ceil(2)),
        Value::Loss(turns) => format!("L{}", turns / 2),
        Value::Draw => "=".into(),
        Value::Eval(-4..=4) => "0.0".into(),
        Value::Eval(score @ -994..=994) => format!("{:+.1}", f32::from(score) / 100.0),
        Value::Eval(score) => format!("{:+}", score / 100),
    }
}

/// The sign that follows a bad move.
pub fn mark(severity: Severity) -> &'static str {
    match severity {
        Severity::Inaccuracy => "?!",
        Severity::Mistake => "?",
        Severity::Blunder => "??",
    }
}

pub fn severity_style(severity: Severity, theme: &Theme) -> Style {
    if severity == Severity::Inaccuracy {
        theme.notice
    } else {
        theme.alert
    }
}
