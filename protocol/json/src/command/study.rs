//! The commands of study: positions and games outside any match, their values, and puzzles.

use parlor_protocol::{
    Code, Game, Id, Play, Refusal, Variant,
    family::study::{MAX_TEXT, Pick, Request, Source},
    text,
};
use serde::Deserialize;

use super::common::{Command, Entry, OnMatch, Parsed, Question, read_both, request};
use crate::{
    fields::{Fields, missing},
    word::Word,
};

pub const COMMANDS: &[Entry] = &[
    ("line", |fields| request(Request::Open(source(fields)?))),
    ("review", |fields| request(Request::Review(source(fields)?))),
    ("explore", explore),
    ("study_stop", |_| request(Request::Stop)),
    ("puzzle", puzzle),
    ("puzzle_move", puzzle_move),
    ("puzzle_solution", puzzle_solution),
    ("cards", |_| Ok(Command::Question(Question::Cards))),
];

#[derive(Deserialize)]
struct OnVariant {
    game: Option<Word<Game>>,
    variant: Option<String>,
}

impl OnVariant {
    fn variant(self) -> Result<Option<Variant>, Refusal> {
        match (self.game, self.variant) {
            (Some(game), variant) => Ok(Some(Variant::parse(game.value(), variant.as_deref())?)),
            (None, Some(_)) => Err(missing("game")),
            (None, None) => Ok(None),
        }
    }

    fn required(self) -> Result<Variant, Refusal> {
        self.variant()?.ok_or_else(|| missing("game"))
    }
}

#[derive(Deserialize)]
struct Written {
    position: Option<String>,
    moves: Option<Vec<String>>,
    text: Option<String>,
}

fn source(fields: &Fields) -> Result<Source, Refusal> {
    if fields.get("match").is_some() {
        return Ok(Source::Match(fields.read::<OnMatch>()?.id()?));
    }
    let (written, on): (Written, OnVariant) = read_both(fields)?;
    match written.text {
        Some(_) if written.position.is_some() || written.moves.is_some() => {
            Err(Code::BadRequest
                .because("give \"text\", or \"position\" and \"moves\", but not both"))
        }
        Some(text) if text.len() > MAX_TEXT => Err(Code::Limit.because(format!(
            "a pasted game has at most {MAX_TEXT} bytes; parlor replay opens larger files"
        ))),
        Some(text) => Ok(Source::Text {
            variant: on.variant()?,
            text,
        }),
        None => Ok(Source::Moves {
            variant: on.required()?,
            position: written.position,
            moves: written
                .moves
                .iter()
                .flatten()
                .map(|it| Play::text(it))
                .collect(),
        }),
    }
}

#[derive(Deserialize)]
struct Explore {
    position: String,
    follow: Option<bool>,
}

fn explore(fields: &Fields) -> Parsed {
    let (Explore { position, follow }, on): (_, OnVariant) = read_both(fields)?;
    request(Request::Explore {
        variant: on.required()?,
        position,
        follow: follow.unwrap_or(false),
    })
}

#[derive(Deserialize)]
struct OnPuzzle {
    puzzle: String,
}

impl OnPuzzle {
    fn id(&self) -> Result<Id, Refusal> {
        let unknown = format!("there is no puzzle {}", text::quote(&self.puzzle));
        self.puzzle
            .parse()
            .map_err(|_| Code::NotFound.because(unknown))
    }
}

#[derive(Deserialize)]
struct Kind {
    daily: Option<bool>,
    missed: Option<bool>,
}

fn puzzle(fields: &Fields) -> Parsed {
    if fields.get("puzzle").is_some() {
        return request(Request::Puzzle(Pick::Again(
            fields.read::<OnPuzzle>()?.id()?,
        )));
    }
    let (Kind { daily, missed }, on): (_, OnVariant) = read_both(fields)?;
    let pick = match (daily, missed) {
        (Some(true), Some(true)) => {
            return Err(
                Code::BadRequest.because("a puzzle is \"daily\" or \"missed\", but not both")
            );
        }
        (Some(true), _) => Pick::Daily,
        (_, Some(true)) => Pick::Missed,
        _ => Pick::Next,
    };
    request(Request::Puzzle(pick(on.required()?)))
}

#[derive(Deserialize)]
struct Answer {
    r#move: String,
}

fn puzzle_move(fields: &Fields) -> Parsed {
    let (Answer { r#move }, on): (_, OnPuzzle) = read_both(fields)?;
    request(Request::Answer(on.id()?, Play::text(&r#move)))
}

fn puzzle_solution(fields: &Fields) -> Parsed {
    request(Request::Reveal(fields.read::<OnPuzzle>()?.id()?))
}
