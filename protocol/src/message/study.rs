//! Studying positions and games, and solving puzzles.

use serde::{Deserialize, Serialize};

use crate::{
    Id, Play, Variant,
    study::{Exploration, Judgement, Line, Pick, Puzzle, Source},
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
}

impl StudyRequest {
    pub(super) fn is_open_to_guests(&self) -> bool {
        match self {
            Self::Open(_) | Self::Stop => true,
            Self::Explore { .. }
            | Self::Review(_)
            | Self::Puzzle(_)
            | Self::Answer(..)
            | Self::Reveal(_) => false,
        }
    }

    pub(super) fn is_repeatable(&self) -> bool {
        match self {
            Self::Open(_)
            | Self::Explore { .. }
            | Self::Review(_)
            | Self::Stop
            | Self::Puzzle(_) => true,
            // An answer would be played again, in the position that it has led to.
            Self::Answer(..) | Self::Reveal(_) => false,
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
}
