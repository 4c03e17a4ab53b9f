//! Studying positions and games, and solving puzzles.

use serde::{Deserialize, Serialize};

use crate::{
    Id, Play, Variant,
    study::{Draft, Exploration, Judgement, Line, Pick, Puzzle, Saved, Source},
};

/// A request to study.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum StudyRequest {
    /// Asks for a game's [`Line`]. It takes no search, and is open to guests.
    Open(Source),
    /// Asks for an [`Exploration`].
    Explore {
        /// What is played.
        variant: Variant,
        /// In notation.
        position: String,
        /// Whether to answer at once and push sharper values, in place of those asked for before.
        follow: bool,
    },
    /// Asks for a game's [`Line`], and then a [`Judgement`] of each ply, in place of any asked for before.
    Review(Source),
    /// Ends the pushes of [`Explore`](Self::Explore) and [`Review`](Self::Review).
    Stop,
    /// Asks for a [`Puzzle`], from its start.
    Puzzle(Pick),
    /// Plays in a puzzle.
    Answer(Id, Play),
    /// Gives a puzzle up, and asks for the rest of its solution.
    Reveal(Id),
    /// Asks for a hint in a puzzle.
    Hint(Id),
    /// Asks for the asker's saved studies.
    List,
    /// Saves a study.
    Save(Box<Draft>),
    /// Lets anyone who has its id open one of the asker's studies, or makes it private again.
    Share(Id, bool),
    /// Deletes one of the asker's studies, and asks for those that are left.
    Delete(Id),
}

impl StudyRequest {
    pub(super) fn is_open_to_guests(&self) -> bool {
        match self {
            Self::Open(_) | Self::Stop => true,
            Self::Explore { .. }
            | Self::Review(_)
            | Self::Puzzle(_)
            | Self::Answer(..)
            | Self::Reveal(_)
            | Self::Hint(_)
            | Self::List
            | Self::Save(_)
            | Self::Share(..)
            | Self::Delete(_) => false,
        }
    }

    pub(super) fn is_repeatable(&self) -> bool {
        match self {
            Self::Open(_)
            | Self::Explore { .. }
            | Self::Review(_)
            | Self::Stop
            | Self::Puzzle(_)
            | Self::List
            | Self::Share(..) => true,
            // An answer would be played again, in the position that it has led to.
            Self::Answer(..) | Self::Reveal(_) | Self::Hint(_) => false,
            Self::Save(_) | Self::Delete(_) => false,
        }
    }
}

/// What study has found.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum StudyEvent {
    /// A game, position by position.
    Line(Box<Line>),
    /// What each action of a position is worth.
    Explored(Exploration),
    /// One more ply of a review.
    Judged(Judgement),
    /// A puzzle, as it stands.
    Puzzle(Box<Puzzle>),
    /// How far the Six Men's Morris table is, in percent.
    Solving(u8),
    /// A study, as it has just been saved or shared.
    Saved(Saved),
    /// The asker's studies, the latest first.
    Studies(Vec<Saved>),
}
