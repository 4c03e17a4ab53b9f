//! A lesson of about two minutes for each game, as the terminal and the page both play it.
//!
//! `scripts.rs` has the words and the moves. `positions.jsonl` has the position at each step, so that a client needs
//! no rules. A test plays the scripts by the real rules, and holds that file against the outcome.

#![warn(missing_docs)]

mod scripts;
#[cfg(test)]
mod tests;

use parlor_protocol::{Action, Note, Variant, View};
use scripts::Beat;
use serde::{Deserialize, Serialize};

/// One game's lesson.
#[derive(Debug, Clone)]
pub struct Lesson {
    /// What it is played in.
    pub variant: Variant,
    /// In order. The last one is to be read.
    pub steps: Vec<Step>,
}

/// A position, what is said of it, and what leads on from it.
#[derive(Debug, Clone)]
pub struct Step {
    /// What the teacher says.
    pub text: &'static str,
    /// The position, with all its legal actions.
    pub view: View,
    /// What the action that led here caused.
    pub notes: Vec<Note>,
    /// What leads to the next step.
    pub task: Task,
}

/// What leads from one step to the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Task {
    /// The learner reads, and goes on when ready.
    Read,
    /// The learner plays this action, which is shown on the board.
    Play(Action),
    /// The learner plays this action, which is shown only after a wrong try.
    Find(Action),
    /// The opponent moves, after a moment.
    Wait,
}

/// A line of `positions.jsonl`.
#[derive(Serialize, Deserialize)]
struct Stored {
    view: View,
    notes: Vec<Note>,
    action: Option<Action>,
}

const POSITIONS: &str = include_str!("positions.jsonl");

impl Lesson {
    /// The variants that have a lesson, in the order of `positions.jsonl`.
    pub const ALL: [Variant; 4] = [
        Variant::Six,
        Variant::Classic,
        Variant::Merchant,
        Variant::Expedition,
    ];

    /// A variant with no lesson of its own shares its game's first.
    fn taught_in(variant: Variant) -> Variant {
        if Self::ALL.contains(&variant) {
            variant
        } else {
            variant.game().variants()[0]
        }
    }

    /// The heading of a variant's lesson.
    pub fn title_of(variant: Variant) -> &'static str {
        match variant {
            Variant::Expedition => variant.title(),
            _ => variant.game().title(),
        }
    }

    /// The lesson for a variant.
    pub fn of(variant: Variant) -> Self {
        let variant = Self::taught_in(variant);
        let spoken = |variant| {
            let beats = scripts::of(variant).iter();
            beats.filter(|beat| !matches!(beat, Beat::Begin(_)))
        };
        let earlier = Self::ALL.into_iter().take_while(|&other| other != variant);
        let lines = POSITIONS.lines().skip(earlier.flat_map(spoken).count());
        let stored = lines.map_while(|line| serde_json::from_str::<Stored>(line).ok());

        let mut steps: Vec<Step> = Vec::new();
        for (
            beat,
            Stored {
                view,
                notes,
                action,
            },
        ) in spoken(variant).zip(stored)
        {
            let (text, task) = match (*beat, action) {
                (Beat::Ask(text, _), Some(action)) => (text, Task::Play(action)),
                (Beat::Quiz(text, _), Some(action)) => (text, Task::Find(action)),
                (Beat::Say(text) | Beat::Ask(text, _) | Beat::Quiz(text, _), _) => {
                    (text, Task::Read)
                }
                (Beat::Reply(_) | Beat::Begin(_), _) => ("", Task::Wait),
            };
            let text = match steps.last() {
                Some(before) if text.is_empty() => before.text,
                _ => text,
            };
            steps.push(Step {
                text,
                view,
                notes,
                task,
            });
        }
        Self { variant, steps }
    }
}
