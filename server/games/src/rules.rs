use std::{fmt::Debug, hash::Hash};

use parlor_protocol::{Action, Note, Outcome, ParseError, Scene, Seat};

/// An action that cannot be read or played. The message names the rule that it breaks.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Illegal(pub(crate) String);

impl From<ParseError> for Illegal {
    fn from(error: ParseError) -> Self {
        Self(error.to_string())
    }
}

/// Returns an [`Illegal`] with this message unless the rule holds.
macro_rules! rule {
    ($holds:expr, $($message:tt)+) => {
        if !$holds {
            return Err($crate::Illegal(format!($($message)+)));
        }
    };
}
pub(crate) use rule;

/// One game's rules, as methods on its state.
pub trait Rules: Copy + Eq + Hash + Debug {
    /// One ply.
    type Action: Copy + Eq + Debug + Into<Action> + TryFrom<Action>;
    /// What the players may see.
    type Position;

    /// The seat to act.
    fn turn(&self) -> Seat;

    /// How the game ended; `None` while it goes on.
    fn outcome(&self) -> Option<Outcome>;

    /// The state without its secrets.
    fn position(&self) -> Self::Position;

    /// Visits each legal action of a game that is not over. Allocates nothing.
    fn for_each_action(&self, visit: impl FnMut(Self::Action));

    /// Says which rule an action breaks, in a game that is not over.
    ///
    /// # Errors
    ///
    /// If the action is illegal.
    fn check(&self, action: Self::Action) -> Result<(), Illegal>;

    /// The state after an action that is known to be legal.
    #[must_use]
    fn after(&self, action: Self::Action) -> Self;

    /// Reads an action in any form that the notation allows.
    ///
    /// # Errors
    ///
    /// If the text names no action, or more than one.
    fn read(&self, text: &str) -> Result<Self::Action, Illegal>;

    /// What a legal action causes.
    fn notes(&self, action: Self::Action) -> Vec<Note>;

    /// The state after an action, if it is legal.
    ///
    /// # Errors
    ///
    /// If the game is over, or the action is illegal.
    fn play(&self, action: Self::Action) -> Result<Self, Illegal> {
        rule!(self.outcome().is_none(), "the game is over");
        self.check(action).map(|()| self.after(action))
    }

    /// The state after an action that is given as text.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read) and [`play`](Self::play).
    fn play_text(&self, text: &str) -> Result<Self, Illegal> {
        self.play(self.read(text)?)
    }

    /// The legal actions; none once the game is over.
    fn actions(&self) -> Vec<Self::Action> {
        let mut actions = Vec::with_capacity(32);
        if self.outcome().is_none() {
            self.for_each_action(|action| actions.push(action));
        }
        actions
    }

    /// How many actions [`for_each_action`](Self::for_each_action) would visit.
    fn count_actions(&self) -> u64 {
        let mut count = 0;
        self.for_each_action(|_| count += 1);
        count
    }

    /// The leaves of the game tree at `depth`. A game that ends sooner is one leaf.
    ///
    /// ```
    /// use parlor_games::{Rules, morris::Morris};
    /// use parlor_protocol::morris::Shape;
    ///
    /// assert_eq!(Morris::start(Shape::Six).perft(0), 1);
    /// assert_eq!(Morris::start(Shape::Six).perft(3), 16 * 15 * 14);
    /// ```
    fn perft(&self, depth: u32) -> u64 {
        let mut leaves = 0;
        match depth {
            _ if depth == 0 || self.outcome().is_some() => leaves = 1,
            1 => leaves = self.count_actions(),
            // Spelling out the last level saves a call for each of its nodes.
            2 => self.for_each_action(|action| {
                let next = self.after(action);
                leaves += if next.outcome().is_some() {
                    1
                } else {
                    next.count_actions()
                };
            }),
            _ => self.for_each_action(|action| leaves += self.after(action).perft(depth - 1)),
        }
        leaves
    }

    /// What a client draws. `playable` is false when something outside the rules has ended the match.
    fn scene(&self, last: Option<Action>, playable: bool) -> Scene<Self::Position, Self::Action> {
        Scene {
            position: self.position(),
            last: last.and_then(|action| action.try_into().ok()),
            legal: if playable { self.actions() } else { Vec::new() },
        }
    }
}
