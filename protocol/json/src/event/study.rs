//! Study: a game position by position, saved studies, the value of every action, a review's plies, and puzzles.

use parlor_protocol::{
    Action, Id, Name, Text, Value,
    morris::Naming,
    study::{self, Mark, Severity, Status},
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
    plies: Vec<Annotated<'a>>,
    branches: Vec<Branch<'a>>,
    title: Option<&'a Text>,
    saved: Option<Saved<'a>>,
    list: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Annotated<'a> {
    #[serde(flatten)]
    ply: Ply<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    mark: Option<Word<Mark>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    comment: Option<&'a str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Branch<'a> {
    parent: usize,
    #[serde(flatten)]
    ply: Annotated<'a>,
    outcome: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Saved<'a> {
    study: Id,
    title: &'a Text,
    #[serde(flatten)]
    variant: GameAndVariant,
    owner: &'a Name,
    shared: bool,
    rev: u32,
    time: u64,
}

impl<'a> From<&'a study::Saved> for Saved<'a> {
    fn from(saved: &'a study::Saved) -> Self {
        Self {
            study: saved.id,
            title: &saved.title,
            variant: saved.variant.into(),
            owner: &saved.owner,
            shared: saved.shared,
            rev: saved.rev,
            time: saved.time,
        }
    }
}

impl<'a> Line<'a> {
    /// `None` if it is too long.
    pub fn new(line: &'a study::Line) -> Option<Self> {
        let all = || {
            line.positions()
                .chain(line.branches.iter().map(|it| &it.ply))
        };
        let fitting = super::plies::that_fit(all(), super::plies::LINE_BYTES);
        if fitting.len() < all().count() {
            return None;
        }
        let mut annotated = fitting.into_iter().enumerate().map(|(number, ply)| {
            let annotation = line.annotations.get(&number);
            Annotated {
                ply,
                mark: annotation.and_then(|it| it.mark).map(Word),
                comment: annotation
                    .map(|it| it.comment.as_str())
                    .filter(|it| !it.is_empty()),
            }
        });
        let plies = annotated.by_ref().take(line.positions().count()).collect();
        let branches = annotated.zip(&line.branches).map(|(ply, branch)| Branch {
            parent: branch.parent,
            ply,
            outcome: branch.result.map(|result| result.explain(&line.names())),
        });
        Some(Self {
            variant: line.variant.into(),
            players: &line.players,
            result: line.result.map(GameResult::from),
            outcome: line.result.map(|result| result.explain(&line.names())),
            score: line.result.map(|result| result.score()),
            plies,
            branches: branches.collect(),
            title: line.title.as_ref(),
            saved: line.saved.as_ref().map(Into::into),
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
    building: Option<u8>,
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
            building: exploration.building,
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
    refutation: Vec<Ply<'a>>,
    refutation_text: Option<String>,
    hint: Vec<Word<&'a Action>>,
    hint_text: Option<String>,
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
            refutation: puzzle
                .refutation
                .iter()
                .flat_map(|it| &it.plies)
                .map(Ply::from)
                .collect(),
            refutation_text: parlor_words::refutation(puzzle, Naming::Letters),
            hint: words(&puzzle.hint),
            hint_text: parlor_words::hint(puzzle, Naming::Letters),
        }
    }
}
