//! The coach's values, and what a puzzle asks.

use parlor_protocol::{Value, study::Severity};

/// As the side to act sees it. A value counts the turns of both sides, and a player counts their own.
pub fn value(value: Value) -> String {
    match value {
        Value::Win(turns) => format!("win in {}", turns.div_ceil(2)),
        Value::Loss(turns) => format!("loss in {}", turns / 2),
        Value::Draw => "draw".into(),
        Value::Eval(0) => "0.00".into(),
        Value::Eval(score) => format!("{:+.2}", f32::from(score) / 100.0),
    }
}

/// The same in at most four columns, for a place on the board.
pub fn short_value(value: Value) -> String {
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

/// What a puzzle asks for.
pub fn task(turns: u8) -> String {
    match turns {
        ..=1 => "win this turn".into(),
        _ => format!("win in {turns} turns"),
    }
}

/// For an answer to a puzzle that wins later than the solution does.
pub const ALSO_WINS: &str = "That wins too, but there is a quicker way.";

/// For any other wrong answer.
pub const WRONG_ANSWER: &str = "That is not the quickest win. Try another move.";
