//! What can be played, and how.

use parlor_lessons::{self as lessons, Task};
use parlor_protocol::{self as protocol, Level};
use serde::Serialize;

use crate::{
    view::View,
    word::{GameAndVariant, Word},
};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Games {
    games: Vec<Game>,
    levels: Vec<&'static str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "GameInfo"))]
struct Game {
    game: Word<protocol::Game>,
    title: &'static str,
    seats: usize,
    variants: Vec<Variant>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "VariantInfo"))]
struct Variant {
    variant: &'static str,
    title: &'static str,
}

impl Games {
    pub fn all() -> Self {
        let variant = |variant: &protocol::Variant| Variant {
            variant: variant.as_str(),
            title: variant.title(),
        };
        let game = |game: protocol::Game| Game {
            game: Word(game),
            title: game.title(),
            seats: game.seats(),
            variants: game.variants().iter().map(variant).collect(),
        };
        Self {
            games: protocol::Game::ALL.map(game).into(),
            levels: Level::ALL.map(Level::as_str).into(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Rules {
    #[serde(flatten)]
    variant: GameAndVariant,
    title: &'static str,
    story: Option<&'static str>,
    paragraphs: &'static [&'static str],
}

impl From<protocol::Variant> for Rules {
    fn from(variant: protocol::Variant) -> Self {
        let story = match variant.game() {
            protocol::Game::Morris | protocol::Game::Onitama => None,
            protocol::Game::Tribe => Some(parlor_words::STORY),
        };
        Self {
            variant: variant.into(),
            title: variant.title(),
            story,
            paragraphs: parlor_words::rules(variant),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Lesson {
    #[serde(flatten)]
    variant: GameAndVariant,
    title: &'static str,
    steps: Vec<Step>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Step {
    text: &'static str,
    task: &'static str,
    r#move: Option<Word<protocol::Action>>,
    position: String,
    messages: Vec<String>,
    view: View,
}

impl From<protocol::Variant> for Lesson {
    fn from(variant: protocol::Variant) -> Self {
        let lesson = lessons::Lesson::of(variant);
        Self {
            variant: lesson.variant.into(),
            title: lessons::Lesson::title_of(variant),
            steps: lesson.steps.iter().map(Step::from).collect(),
        }
    }
}

impl From<&lessons::Step> for Step {
    fn from(step: &lessons::Step) -> Self {
        let (task, action) = match step.task {
            Task::Read => ("read", None),
            Task::Play(action) => ("play", Some(action)),
            Task::Find(action) => ("find", Some(action)),
            Task::Wait => ("wait", None),
        };
        Self {
            text: step.text,
            task,
            r#move: action.map(Word),
            position: step.view.position(),
            messages: step.notes.iter().map(ToString::to_string).collect(),
            view: View::new(&step.view, &step.notes),
        }
    }
}
