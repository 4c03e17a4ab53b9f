//! Scores: estimates in hundredths of a piece, and proven results beyond them.

use parlor_protocol::Value;

use crate::solver::Dtm;

/// The score of a win on the spot. A win in `n` turns scores `WIN - n`.
pub const WIN: i32 = 30_000;
/// Scores past this are proven results.
pub const PROVEN: i32 = WIN - 1000;

/// The turns until the game ends, if the score is proven.
#[inline]
pub fn distance(score: i32) -> Option<i32> {
    (score.abs() >= PROVEN).then(|| WIN - score.abs())
}

pub fn to_value(score: i32) -> Value {
    match distance(score) {
        Some(turns) if score > 0 => Value::Win(turns as u16),
        Some(turns) => Value::Loss(turns as u16),
        None => Value::Eval(score as i16),
    }
}

#[inline]
pub fn from_dtm(dtm: Dtm) -> i32 {
    match dtm.turns() {
        None => 0,
        Some(turns) if dtm.is_win() => WIN - i32::from(turns),
        Some(turns) => i32::from(turns) - WIN,
    }
}

/// The same result, `turns` further away. Tables count from their own position, and a search from
/// its root.
#[inline]
pub fn delayed(score: i32, turns: i32) -> i32 {
    if score.abs() >= PROVEN {
        score - score.signum() * turns
    } else {
        score
    }
}
