//! The commands of study: positions and games outside any match, their values, saved studies, and puzzles.

use parlor_protocol::{
    Code, Game, Id, Play, Refusal, StudyRequest, Variant,
    study::{Draft, MAX_TEXT, Pick, Source},
};
use serde::Deserialize;

use super::common::{OnVariant, commands, id};
use crate::{fields::missing, word::Word};

commands! {
    "line" (game: Studied, on: MaybeVariant) => StudyRequest::Open(game.source(on)?),
    "review" (game: Studied, on: MaybeVariant) => StudyRequest::Review(game.source(on)?),
    "explore" (it: Explore, on: OnVariant) => StudyRequest::Explore {
        variant: on.variant()?,
        position: it.position,
        follow: it.follow.unwrap_or(false),
    },
    "studies" () => StudyRequest::List,
    "study_save" (it: Save, game: Studied, on: MaybeVariant) => StudyRequest::Save(Box::new(Draft {
        replaces: game.study.as_deref().map(study).transpose()?,
        source: game.source(on)?,
        title: it.title.map(Into::into),
        rev: it.rev,
    })),
    "study_share" (it: Share, on: OnStudy) => StudyRequest::Share(study(&on.study)?, it.shared.unwrap_or(true)),
    "study_delete" (on: OnStudy) => StudyRequest::Delete(study(&on.study)?),
    "study_stop" () => StudyRequest::Stop,
    "puzzle" (wanted: Wanted, on: MaybeVariant) => StudyRequest::Puzzle(wanted.pick(on)?),
    "puzzle_move" (it: Answer, on: OnPuzzle) => StudyRequest::Answer(puzzle(&on.puzzle)?, Play::text(&it.r#move)),
    "puzzle_hint" (on: OnPuzzle) => StudyRequest::Hint(puzzle(&on.puzzle)?),
    "puzzle_solution" (on: OnPuzzle) => StudyRequest::Reveal(puzzle(&on.puzzle)?),
}

/// For commands whose other fields can stand in for the game.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct MaybeVariant {
    game: Option<Word<Game>>,
    variant: Option<String>,
}

impl MaybeVariant {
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
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct Studied {
    r#match: Option<String>,
    position: Option<String>,
    moves: Option<Vec<String>>,
    text: Option<String>,
    study: Option<String>,
}

impl Studied {
    fn source(self, on: MaybeVariant) -> Result<Source, Refusal> {
        if let Some(word) = self.r#match {
            return id(&word, "match", Code::NoSuchMatch).map(Source::Match);
        }
        let has_moves = self.text.is_some() || self.position.is_some() || self.moves.is_some();
        if let Some(word) = self.study.filter(|_| !has_moves) {
            return study(&word).map(Source::Study);
        }
        match self.text {
            Some(_) if self.position.is_some() || self.moves.is_some() => Err(Code::BadRequest
                .because("give \"text\", or \"position\" and \"moves\", but not both")),
            Some(text) if text.len() > MAX_TEXT => Err(Code::Limit.because(format!(
                "a pasted game has at most {MAX_TEXT} bytes; parlor replay opens larger files"
            ))),
            Some(text) => Ok(Source::Text {
                variant: on.variant()?,
                text,
            }),
            None => {
                let moves = self.moves.iter().flatten();
                Ok(Source::Moves {
                    variant: on.required()?,
                    position: self.position,
                    moves: moves.map(|it| Play::text(it)).collect(),
                })
            }
        }
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct Save {
    title: Option<String>,
    rev: Option<u32>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct Share {
    shared: Option<bool>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct OnStudy {
    study: String,
}

fn study(word: &str) -> Result<Id, Refusal> {
    id(word, "study", Code::NotFound)
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct Explore {
    position: String,
    follow: Option<bool>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct Wanted {
    puzzle: Option<String>,
    daily: Option<bool>,
    missed: Option<bool>,
}

impl Wanted {
    fn pick(self, on: MaybeVariant) -> Result<Pick, Refusal> {
        if let Some(word) = self.puzzle {
            return puzzle(&word).map(Pick::Again);
        }
        match (self.daily.unwrap_or(false), self.missed.unwrap_or(false)) {
            (true, true) => {
                Err(Code::BadRequest.because("a puzzle is \"daily\" or \"missed\", but not both"))
            }
            (true, false) => on.required().map(Pick::Daily),
            (false, true) => on.required().map(Pick::Missed),
            (false, false) => on.required().map(Pick::Next),
        }
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct OnPuzzle {
    puzzle: String,
}

fn puzzle(word: &str) -> Result<Id, Refusal> {
    id(word, "puzzle", Code::NotFound)
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
struct Answer {
    r#move: String,
}
