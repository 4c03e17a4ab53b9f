//! Study: a game position by position, the value of every action, a review's plies, and puzzles.

use parlor_protocol::{
    Action, Id, Text, Value,
    study::{self, Severity, Status},
};
use parlor_words::Notation;
use serde::Serialize;

use super::plies::Ply;
use crate::{
    view::{self, View},
    word::{GameAndVariant, GameResult, Word, words},
};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Line<'a> {
    #[serde(flatten)]
    variant: GameAndVariant,
    players: &'a [Option<Text>; 2],
    result: Option<GameResult>,
    outcome: Option<String>,
    score: Option<&'static str>,
    plies: Vec<Ply<'a>>,
    list: String,
}

impl<'a> Line<'a> {
    /// `None` if it is too long.
    pub fn new(line: &'a study::Line) -> Option<Self> {
        let plies = super::plies::that_fit(line.positions(), super::plies::LINE_BYTES);
        (plies.len() == line.positions().count()).then(|| Self {
            variant: line.variant.into(),
            players: &line.players,
            result: line.result.map(GameResult::from),
            outcome: line.result.map(|result| result.explain(&line.names())),
            score: line.result.map(|result| result.score()),
            plies,
            list: parlor_records::write_line(line),
        })
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Explored<'a> {
    #[serde(flatten)]
    variant: GameAndVariant,
    position: &'a Text,
    turn: u8,
    depth: u32,
    exact: bool,
    r#final: bool,
    moves: Vec<Candidate<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Valued"))]
struct Candidate<'a> {
    r#move: Word<Action>,
    position: &'a Text,
    value: Word<Value>,
    advantage: f32,
    severity: Option<Word<Severity>>,
    action: view::Action,
    text: String,
    value_text: String,
    value_label: String,
    line_text: String,
    line: Vec<Word<&'a Action>>,
}

impl<'a> From<&'a study::Exploration> for Explored<'a> {
    fn from(exploration: &'a study::Exploration) -> Self {
        let onitama = exploration.position.as_str().parse();
        let notation = onitama.map_or_else(|_| Notation::default(), |it| Notation::among(&it));
        let candidate = |candidate: &'a study::Candidate| Candidate {
            r#move: Word(candidate.action),
            position: &candidate.position,
            value: Word(candidate.value),
            advantage: candidate.value.advantage(),
            severity: candidate.severity.map(Word),
            action: candidate.action.into(),
            text: notation.action(candidate.action),
            value_text: parlor_words::value(candidate.value),
            value_label: parlor_words::short_value(candidate.value),
            line_text: notation.clone().line(&candidate.line),
            line: words(&candidate.line),
        };
        Self {
            variant: exploration.variant.into(),
            position: &exploration.position,
            turn: exploration.seat.number(),
            depth: exploration.depth,
            exact: exploration.exact,
            r#final: exploration.last,
            moves: exploration.candidates.iter().map(candidate).collect(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Judged {
    ply: u32,
    plies: u32,
    turn: u8,
    value: Word<Value>,
    advantage: f32,
    best: Option<Word<Action>>,
    action: Option<view::Action>,
    best_text: Option<String>,
    value_text: String,
    played: Option<Word<Action>>,
    played_value: Option<Word<Value>>,
    severity: Option<Word<Severity>>,
    accuracy: [Option<u8>; 2],
}

impl From<&study::Judgement> for Judged {
    fn from(judgement: &study::Judgement) -> Self {
        let (played, played_value) = judgement.played.unzip();
        Self {
            ply: judgement.ply,
            plies: judgement.plies,
            turn: judgement.seat.number(),
            value: Word(judgement.value),
            advantage: judgement.value.advantage(),
            best: judgement.best.map(Word),
            action: judgement.best.map(view::Action::from),
            best_text: judgement.best.map(|best| Notation::default().action(best)),
            value_text: parlor_words::value(judgement.value),
            played: played.map(Word),
            played_value: played_value.map(Word),
            severity: judgement.severity.map(Word),
            accuracy: judgement.accuracy,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Puzzle<'a> {
    puzzle: Id,
    #[serde(flatten)]
    variant: GameAndVariant,
    status: Option<Word<Status>>,
    also_wins: bool,
    position: String,
    board: Vec<String>,
    legal: Vec<String>,
    seat: u8,
    turns: u8,
    rating: i32,
    your_rating: i32,
    rating_change: Option<i32>,
    origin: Option<Origin>,
    view: View,
    plies: Vec<Ply<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Origin {
    r#match: Id,
    ply: u32,
}

impl<'a> From<&'a study::Puzzle> for Puzzle<'a> {
    fn from(puzzle: &'a study::Puzzle) -> Self {
        let notes = puzzle.plies.last().map_or(&[][..], |ply| &ply.notes);
        Self {
            puzzle: puzzle.id,
            variant: puzzle.variant.into(),
            status: puzzle.status.map(Word),
            also_wins: puzzle.also_wins,
            position: puzzle.view.position(),
            board: puzzle.view.board(),
            legal: puzzle.view.legal_text(),
            seat: puzzle.seat.number(),
            turns: puzzle.turns,
            rating: puzzle.rating,
            your_rating: puzzle.your_rating,
            rating_change: puzzle.rating_change,
            origin: puzzle.origin.map(|(r#match, ply)| Origin { r#match, ply }),
            view: View::new(&puzzle.view, notes),
            plies: puzzle.plies.iter().map(Ply::from).collect(),
        }
    }
}
