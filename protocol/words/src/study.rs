//! The coach's values, and what a puzzle asks.

use parlor_protocol::{
    Action, Value,
    morris::{self, Naming},
    study::{Puzzle, Saved, Severity},
    text,
};

use crate::{Notation, date};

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

/// Why a wrong answer fails, such as "d6 is met by f4, which draws."
pub fn refutation(puzzle: &Puzzle, naming: Naming) -> Option<String> {
    let (refutation, notation) = (
        puzzle.refutation.as_ref()?,
        Notation::at(&puzzle.view, naming),
    );
    let plies = &refutation.plies;
    let mut turns = plies
        .chunk_by(|_, next| next.view.last().is_some_and(Action::continues_turn))
        .map(|turn| {
            let written = turn
                .iter()
                .filter_map(|ply| Some(notation.played(ply.view.last()?, &ply.notes)));
            written.collect::<String>()
        });
    let effect = match refutation.value {
        Value::Loss(_) => "which wins",
        Value::Draw => "which draws",
        Value::Win(_) | Value::Eval(_) => "and the quick win is gone",
    };
    Some(match (turns.next()?, turns.next()) {
        (own, Some(answer)) => format!("{own} is met by {answer}, {effect}."),
        (own, None) => format!("{own} ends the game with no win."),
    })
}

/// A puzzle's hint: the piece to move, or else a few actions of which one is right.
pub fn hint(puzzle: &Puzzle, naming: Naming) -> Option<String> {
    let notation = Notation::at(&puzzle.view, naming);
    let piece = match *puzzle.hint.first()? {
        Action::Morris(morris::Action::Move(from, _)) => Some(format!(
            "man on {}",
            notation.action(morris::Action::Put(from).into())
        )),
        Action::Onitama(step) => step.squares().map(|(from, _)| format!("piece on {from}")),
        Action::Morris(_) | Action::Tribe(_) => None,
    };
    let choices = puzzle.hint.iter().map(|&action| notation.action(action));
    Some(match piece {
        Some(piece) => format!("Move the {piece}."),
        None => format!("Play {}.", text::list(choices, "or")),
    })
}

/// For a puzzle after its hint.
pub const UNRATED: &str = "After a hint, this puzzle changes no rating.";

/// While an ending's table is being built.
pub fn building(percent: u8) -> String {
    format!("Building this ending's table: {percent}%")
}

/// What a list of studies says beside a title.
pub fn study(saved: &Saved) -> String {
    let access = if saved.shared { "shared" } else { "private" };
    format!("{}, {access}, {}", saved.variant.title(), date(saved.time))
}
