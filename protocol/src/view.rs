//! Positions and actions of whichever game.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Seat, morris, onitama, tribe};

/// An action of any game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Action {
    /// A put, move or removal.
    Morris(morris::Action),
    /// A step or a pass.
    Onitama(onitama::Action),
    /// A step, or a choice in a fight or the shop.
    Tribe(tribe::Action),
}

/// A position with the action that led to it and those that may follow.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scene<P, A> {
    /// What the players may see.
    pub position: P,
    /// The action that led here; `None` at the start.
    pub last: Option<A>,
    /// Empty once there is a result.
    pub legal: Vec<A>,
}

/// What a client draws.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum View {
    /// A game of Morris.
    Morris(Scene<morris::Position, morris::Action>),
    /// A game of Onitama.
    Onitama(Scene<onitama::Position, onitama::Action>),
    /// A run of Save the Tribe. It is boxed so that an expedition's size costs the other games' moves nothing.
    Tribe(Box<Scene<tribe::Position, tribe::Action>>),
}

macro_rules! conversions {
    ($($variant:ident $module:ident),+) => {$(
        impl From<$module::Action> for Action {
            fn from(action: $module::Action) -> Self {
                Self::$variant(action)
            }
        }

        /// Gives the action back if it belongs to another game.
        impl TryFrom<Action> for $module::Action {
            type Error = Action;

            fn try_from(action: Action) -> Result<Self, Action> {
                if let Action::$variant(action) = action { Ok(action) } else { Err(action) }
            }
        }

        impl From<Scene<$module::Position, $module::Action>> for View {
            fn from(scene: Scene<$module::Position, $module::Action>) -> Self {
                Self::$variant(scene.into())
            }
        }
    )+};
}

conversions!(Morris morris, Onitama onitama, Tribe tribe);

impl Action {
    /// Whether this ply is the second half of a turn, played by the same seat as the ply before.
    pub fn continues_turn(self) -> bool {
        match self {
            Self::Morris(action) => matches!(action, morris::Action::Remove(_)),
            Self::Onitama(_) | Self::Tribe(_) => false,
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Morris(action) => action.fmt(f),
            Self::Onitama(action) => action.fmt(f),
            Self::Tribe(action) => action.fmt(f),
        }
    }
}

impl View {
    /// The seat that acts next, if the game goes on.
    pub fn seat(&self) -> Seat {
        match self {
            Self::Morris(scene) => scene.position.turn,
            Self::Onitama(scene) => scene.position.turn,
            Self::Tribe(_) => Seat::One,
        }
    }

    /// The action that led here; `None` at the start.
    pub fn last(&self) -> Option<Action> {
        match self {
            Self::Morris(scene) => scene.last.map(Action::from),
            Self::Onitama(scene) => scene.last.map(Action::from),
            Self::Tribe(scene) => scene.last.map(Action::from),
        }
    }

    /// The actions that may follow; none once there is a result.
    pub fn legal(&self) -> Vec<Action> {
        fn widen<A: Copy + Into<Action>>(actions: &[A]) -> Vec<Action> {
            actions.iter().map(|&action| action.into()).collect()
        }
        match self {
            Self::Morris(scene) => widen(&scene.legal),
            Self::Onitama(scene) => widen(&scene.legal),
            Self::Tribe(scene) => widen(&scene.legal),
        }
    }

    /// The legal actions in notation, sorted as text.
    pub fn legal_text(&self) -> Vec<String> {
        let mut legal: Vec<String> = self.legal().iter().map(Action::to_string).collect();
        legal.sort();
        legal
    }

    /// The position in notation.
    pub fn position(&self) -> String {
        match self {
            Self::Morris(scene) => scene.position.to_string(),
            Self::Onitama(scene) => scene.position.to_string(),
            Self::Tribe(scene) => scene.position.status.to_string(),
        }
    }

    /// The text board, line by line.
    pub fn board(&self) -> Vec<String> {
        match self {
            Self::Morris(scene) => scene.position.board(),
            Self::Onitama(scene) => scene.position.board(false),
            Self::Tribe(scene) => scene.position.board(),
        }
    }
}
