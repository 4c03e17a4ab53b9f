use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{Action, Id, ParseError, Seat, text, tribe::Site};

/// What a position is worth to the side to act.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Value {
    /// Proven: the game ends after this many turns of both sides.
    Win(u16),
    /// Proven lost: the game ends after this many turns of both sides.
    Loss(u16),
    /// Proven: neither side can force a win.
    Draw,
    /// Not proven; 100 is one piece.
    Eval(i16),
}

impl Value {
    /// From -1 (lost) to 1 (won): how full an evaluation bar is.
    pub fn advantage(self) -> f32 {
        match self {
            Self::Win(_) => 1.0,
            Self::Loss(_) => -1.0,
            Self::Draw => 0.0,
            Self::Eval(score) => 0.95 * (f32::from(score) / 250.0).tanh(),
        }
    }
}

/// The same value, as the other side sees it.
impl std::ops::Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Win(turns) => Self::Loss(turns),
            Self::Loss(turns) => Self::Win(turns),
            Self::Draw => Self::Draw,
            Self::Eval(score) => Self::Eval(score.saturating_neg()),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(turns) => write!(f, "win {turns}"),
            Self::Loss(turns) => write!(f, "loss {turns}"),
            Self::Draw => f.write_str("draw"),
            Self::Eval(score) => write!(f, "eval {score}"),
        }
    }
}

impl FromStr for Value {
    type Err = ParseError;

    fn from_str(s: &str) -> Result<Self, ParseError> {
        let line = text::normalise(s);
        let value = match line.split_once(' ') {
            Some(("win", turns)) => turns.parse().ok().map(Self::Win),
            Some(("loss", turns)) => turns.parse().ok().map(Self::Loss),
            Some(("eval", score)) => score.parse().ok().map(Self::Eval),
            _ => (line == "draw").then_some(Self::Draw),
        };
        value.ok_or_else(|| ParseError::expected("a value (win N, loss N, draw, eval N)", s))
    }
}

/// The coach's word on the position after `ply` actions of a match at `rev`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Analysis {
    /// The match.
    pub id: Id,
    /// The match's revision when the question was asked.
    pub rev: u32,
    /// How many actions led to the position.
    pub ply: u32,
    /// The side to act, whose view `value` takes.
    pub seat: Seat,
    /// What the position is worth to `seat`.
    pub value: Value,
    /// The best action; `None` in a finished position.
    pub best: Option<Action>,
    /// In an expedition, where that step is bound for. There `value` is the best score in reach, or 0 if no win is.
    pub goal: Option<Site>,
}

impl Analysis {
    /// The value as this seat sees it.
    pub fn value_for(&self, seat: Seat) -> Value {
        if seat == self.seat {
            self.value
        } else {
            -self.value
        }
    }
}
