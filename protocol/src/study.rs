//! Study: positions and games outside any match, the value of every action, a game's review, and puzzles.
//!
//! It is for Morris and Onitama. Nothing but puzzles and saved studies leaves a trace on the server.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    Action, Id, Name, Outcome, ParseError, Play, Ply, Seat, Text, Value, Variant, View, text,
};

/// The most plies in a game that is studied, with those of its variations.
pub const MAX_PLIES: u32 = 2000;
/// The most bytes in a [`Source::Text`], so that it fits in a request, and in a saved study's list.
pub const MAX_TEXT: usize = 32_000;
/// The most characters in a study's title.
pub const MAX_TITLE: usize = 80;

/// Whether a study's list can be saved.
///
/// # Errors
///
/// If it has more than [`MAX_TEXT`] bytes.
pub fn check_length(list: &str) -> Result<(), ParseError> {
    match list.len() {
        ..=MAX_TEXT => Ok(()),
        bytes => Err(ParseError::new(format!(
            "a study has at most {MAX_TEXT} bytes as a list, and this one has {bytes}"
        ))),
    }
}

/// Where a game comes from.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// A match on this server.
    Match(Id),
    /// Actions from a position, without the `repetition` option.
    Moves {
        /// What is played.
        variant: Variant,
        /// In notation; `None` for the variant's start.
        position: Option<String>,
        /// Each is an action, or the text of a whole turn.
        moves: Vec<Play>,
    },
    /// A position or a game, as someone pasted it.
    Text {
        /// What is played, if the text does not tell.
        variant: Option<Variant>,
        /// At most [`MAX_TEXT`] bytes.
        text: String,
    },
    /// A study that is saved on this server: the asker's own, or one that is shared.
    Study(Id),
}

word_enum! {
    /// What an annotator thinks of a move, in the order of PGN's glyphs `$1` to `$6`.
    Mark, "a mark" {
        /// A good move.
        Good = "!",
        /// A mistake.
        Mistake = "?",
        /// A brilliant move.
        Brilliant = "!!",
        /// A blunder.
        Blunder = "??",
        /// An interesting move.
        Interesting = "!?",
        /// A dubious move.
        Dubious = "?!",
    }
}

/// What someone has written about a position, and about the move that led to it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Annotation {
    /// The sign after the move.
    pub mark: Option<Mark>,
    /// Empty if there is none.
    pub comment: Text,
}

impl Annotation {
    /// A comment alone, on one line. Braces become brackets, since a list has no way to write them in a comment.
    pub fn commenting(comment: &str) -> Self {
        let comment = text::clean(comment).replace('{', "(").replace('}', ")");
        Self {
            mark: None,
            comment: text::squeeze(&comment).into(),
        }
    }

    /// Whether it says nothing.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Adds what is written later about the same move.
    pub fn add(&mut self, later: &Self) {
        *self = Self {
            mark: later.mark.or(self.mark),
            ..Self::commenting(&format!("{} {}", self.comment, later.comment))
        };
    }
}

/// A position in a variation.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Branch {
    /// The [number](Line) of the position before it, which is lower than its own.
    pub parent: usize,
    /// The position.
    pub ply: Ply,
    /// How the rules end the game there.
    pub result: Option<Outcome>,
}

/// What a server knows of a saved study, beside its moves.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Saved {
    /// It cannot be guessed.
    pub id: Id,
    /// What its owner calls it.
    pub title: Text,
    /// What is played.
    pub variant: Variant,
    /// The one person who can change it.
    pub owner: Name,
    /// Whether anyone who has its id can open it.
    pub shared: bool,
    /// How many times it has been saved.
    pub rev: u32,
    /// When it was last saved, in seconds since 1970.
    pub time: u64,
}

/// A study to be saved.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draft {
    /// Its moves, variations and comments.
    pub source: Source,
    /// By default the source's own.
    pub title: Option<Text>,
    /// The asker's study that it takes the place of; `None` makes a new one.
    pub replaces: Option<Id>,
    /// The revision that was edited. If that study has been saved again since, this one is refused as stale.
    pub rev: Option<u32>,
}

/// Which puzzle is wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pick {
    /// A new one that fits the asker's rating.
    Next(Variant),
    /// Today's.
    Daily(Variant),
    /// A new one from the wins that the asker missed.
    Missed(Variant),
    /// This one.
    Again(Id),
}

/// A game, position by position, with its variations.
///
/// Its positions are numbered from 0: the start, then the plies, then the branches. Of those that follow one
/// position, the first goes on with its line.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    /// What is played.
    pub variant: Variant,
    /// The starting position.
    pub start: Ply,
    /// The position after each action.
    pub plies: Vec<Ply>,
    /// Who played, where that is known.
    pub players: [Option<Text>; 2],
    /// How it ended.
    pub result: Option<Outcome>,
    /// The study's name, or a file's event.
    pub title: Option<Text>,
    /// The positions of its variations.
    pub branches: Vec<Branch>,
    /// By the position's number.
    pub annotations: BTreeMap<usize, Annotation>,
    /// The saved study that it is.
    pub saved: Option<Saved>,
}

impl Line {
    /// A game in which nothing has been played.
    pub fn new(variant: Variant, start: Ply) -> Self {
        Self {
            variant,
            start,
            plies: Vec::new(),
            players: [None, None],
            result: None,
            title: None,
            branches: Vec::new(),
            annotations: BTreeMap::new(),
            saved: None,
        }
    }

    /// Every position but the start, in the order of their numbers, with the number of the one before it.
    pub fn steps(&self) -> impl Iterator<Item = (usize, &Ply)> {
        let branches = self.branches.iter().map(|it| (it.parent, &it.ply));
        self.plies.iter().enumerate().chain(branches)
    }

    /// Every position of the main line, from the start on.
    pub fn positions(&self) -> impl Iterator<Item = &Ply> {
        std::iter::once(&self.start).chain(&self.plies)
    }

    /// What to call each seat.
    pub fn names(&self) -> [String; 2] {
        Seat::ALL.map(|seat| match &self.players[seat] {
            Some(name) if self.players[0] != self.players[1] => name.to_string(),
            Some(_) | None => format!("Player {seat}"),
        })
    }
}

word_enum! {
    /// How bad a mistake is, the mildest first.
    Severity, "a severity" {
        /// It gives away a little.
        Inaccuracy = "inaccuracy",
        /// It gives away about two thirds of a piece.
        Mistake = "mistake",
        /// It gives away a piece, or the result.
        Blunder = "blunder",
    }
}

/// What each legal action of a position is worth.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exploration {
    /// What is played.
    pub variant: Variant,
    /// In canonical notation.
    pub position: Text,
    /// The side to act, whose view the values take.
    pub seat: Seat,
    /// Best first. A finished game has none.
    pub candidates: Vec<Candidate>,
    /// How many turns deep every action has been searched; 0 where nothing had to be.
    pub depth: u32,
    /// Whether every value is proven and as short as can be.
    pub exact: bool,
    /// Whether no sharper values will follow.
    pub last: bool,
    /// How far the table is that will sharpen them, in percent, while it is being built.
    pub building: Option<u8>,
}

impl Exploration {
    /// One with no candidates yet.
    pub fn new(variant: Variant, position: Text, seat: Seat) -> Self {
        Self {
            variant,
            position,
            seat,
            candidates: Vec::new(),
            depth: 0,
            exact: false,
            last: false,
            building: None,
        }
    }
}

/// What one legal action is worth.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Candidate {
    /// The action.
    pub action: Action,
    /// The position after it.
    pub position: Text,
    /// The explored position's value for the side to act, if it plays this action.
    pub value: Value,
    /// How much worse it is than the best; `None` if it is good enough.
    pub severity: Option<Severity>,
    /// Best play by both sides as far as it is known, starting with `action`.
    pub line: Vec<Action>,
}

impl Candidate {
    /// One that is good enough, and whose line is the action alone.
    pub fn new(action: Action, position: Text, value: Value) -> Self {
        Self {
            action,
            position,
            value,
            severity: None,
            line: vec![action],
        }
    }
}

/// A review's word on the position after `ply` actions, and on the action that was played there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Judgement {
    /// How many actions led to the position.
    pub ply: u32,
    /// How many actions the game has. The judgement of that ply is the last.
    pub plies: u32,
    /// The side to act, whose view the values take.
    pub seat: Seat,
    /// What the position is worth.
    pub value: Value,
    /// The best action; `None` in a finished position.
    pub best: Option<Action>,
    /// The action that was played, and what it was worth; `None` at the last ply.
    pub played: Option<(Action, Value)>,
    /// How bad that action was; `None` if it was good enough.
    pub severity: Option<Severity>,
    /// Each side's accuracy so far, in percent; `None` until it has had a choice.
    pub accuracy: [Option<u8>; 2],
}

impl Judgement {
    /// One that tells only the value.
    pub fn new(ply: u32, plies: u32, seat: Seat, value: Value) -> Self {
        Self {
            ply,
            plies,
            seat,
            value,
            best: None,
            played: None,
            severity: None,
            accuracy: [None; 2],
        }
    }
}

word_enum! {
    /// What became of the last request about a puzzle.
    Status, "a status" {
        /// The action wins as soon as can be, and the puzzle goes on.
        Right = "right",
        /// It does not. The position is as it was.
        Wrong = "wrong",
        /// It has won the game.
        Solved = "solved",
        /// The player gave up, and the solution has been played out.
        Shown = "shown",
        /// The player has asked for a hint. The position is as it was, and the puzzle is no longer rated.
        Hinted = "hinted",
    }
}

/// Why an answer to a puzzle fails.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refutation {
    /// The position after each action of the player's turn, and of the defender's best answer.
    pub plies: Vec<Ply>,
    /// What the wrong move is worth to the player.
    pub value: Value,
}

/// A puzzle, as it stands for one player.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    /// Its id.
    pub id: Id,
    /// What is played.
    pub variant: Variant,
    /// The position now.
    pub view: View,
    /// The player's side.
    pub seat: Seat,
    /// How many of the player's own turns the win still takes.
    pub turns: u8,
    /// `None` at the start.
    pub status: Option<Status>,
    /// Whether a wrong answer wins too, but later. It has cost nothing.
    pub also_wins: bool,
    /// The position after each action that the last request played: the player's, and then the defender's.
    pub plies: Vec<Ply>,
    /// After a wrong answer, what the defender would do about it.
    pub refutation: Option<Refutation>,
    /// After a hint, a few actions of which one is right: all those of one piece, where a piece is to move.
    pub hint: Vec<Action>,
    /// The puzzle's rating.
    pub rating: i32,
    /// The player's rating for this variant's puzzles.
    pub your_rating: i32,
    /// What the last request did to that. Only a puzzle's first outcome counts.
    pub rating_change: Option<i32>,
    /// The match in which the player missed this win, and at which ply.
    pub origin: Option<(Id, u32)>,
}

impl Puzzle {
    /// One at its start, with no ratings yet.
    pub fn new(id: Id, variant: Variant, view: View, turns: u8) -> Self {
        Self {
            id,
            variant,
            seat: view.seat(),
            view,
            turns,
            status: None,
            also_wins: false,
            plies: Vec::new(),
            refutation: None,
            hint: Vec::new(),
            rating: 0,
            your_rating: 0,
            rating_change: None,
            origin: None,
        }
    }

    /// Whether there is nothing more to play.
    pub fn is_over(&self) -> bool {
        matches!(self.status, Some(Status::Solved | Status::Shown))
    }
}
