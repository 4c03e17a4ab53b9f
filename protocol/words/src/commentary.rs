//! Commentary, for a match's spectators.

use parlor_protocol::{MatchState, Seat, Value, commentary::TurningPoint, morris::Naming};

use crate::{Notation, counted, names, turns};

/// An estimate within this many hundredths of a piece is called even.
const EVEN: u16 = 25;

/// Whether an estimate is too small to name a leader.
pub fn is_even(score: i16) -> bool {
    score.unsigned_abs() < EVEN
}

/// What players are told before they sit down.
pub const HAS_COMMENTARY: &str = "Spectators get the engine's commentary. The players never do.";

/// Who stands better, for a value as seat 1 sees it.
pub fn assessment(value: Value, names: &[String; 2]) -> String {
    let winning = |seat: Seat, turns: u16| match turns.div_ceil(2) {
        0 => format!("{} has won", names[seat]),
        own => format!("{} can win in {}", names[seat], counted(own, "turn")),
    };
    match value {
        Value::Win(turns) => winning(Seat::One, turns),
        Value::Loss(turns) => winning(Seat::Two, turns),
        Value::Draw => "A draw with best play".into(),
        Value::Eval(score) if is_even(score) => "Even".into(),
        Value::Eval(score) => {
            let leader = if score > 0 { Seat::One } else { Seat::Two };
            let lead = f32::from(score.unsigned_abs()) / 100.0;
            format!("{} is ahead by {lead:.1}", names[leader])
        }
    }
}

/// Such as "Move 9: ada plays e-h, and lets the win slip."
pub fn turning_point(point: &TurningPoint, state: &MatchState, naming: Naming) -> String {
    let names = names(state);
    let (mover, other) = (&names[point.seat], &names[!point.seat]);
    let cost = match (point.before, point.after) {
        (Value::Win(_), Value::Loss(_)) => "turns a win into a loss".into(),
        (_, Value::Loss(_)) => format!("{other} can force a win"),
        (Value::Win(_), _) => "lets the win slip".into(),
        (_, Value::Eval(score)) if score <= -EVEN.cast_signed() => format!("{other} pulls ahead"),
        (_, Value::Eval(score)) if score >= EVEN.cast_signed() => "loses much of the lead".into(),
        _ => "the lead is gone".to_owned(),
    };
    let played = Notation::at(&state.now.view, naming).played(point.action, &[]);
    let so_far = turns(state.info.first, &state.actions).take_while(|turn| turn.ply <= point.ply);
    let number = so_far.last().map_or(1, |turn| turn.number.number);
    format!("Move {number}: {mover} plays {played}, and {cost}.")
}

/// A form's choice of what spectators get.
pub fn commentary(is_on: bool) -> &'static str {
    if is_on {
        "get commentary"
    } else {
        "see the board"
    }
}
