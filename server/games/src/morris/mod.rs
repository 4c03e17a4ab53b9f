//! Six, Nine and Twelve Men's Morris, and Lasker Morris.

mod lines;

pub use lines::{in_mill, mills, mills_through, neighbours};
use parlor_protocol::{
    Note, Outcome, ParseError, Reason, Seat,
    morris::{Action, Naming, Phase, Point, Points, Position, Shape},
};

use crate::{Illegal, Rules, rules::rule};

/// A game of Morris.
///
/// ```
/// use parlor_games::{Rules, morris::Morris};
/// use parlor_protocol::{Seat, morris::Shape};
///
/// let mill = Morris::parse(Shape::Six, "##..@@.......... 1 4 4")?.play_text("c")?;
/// assert_eq!(mill.turn(), Seat::One); // the removal is a ply of its own
/// assert_eq!(mill.play_text("e")?.position().to_string(), "###..@.......... 2 3 4");
/// assert!(mill.play_text("a").is_err());
/// # Ok::<(), parlor_games::Illegal>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Morris(Position);

impl Morris {
    /// The empty board, with player 1 to put a man.
    pub const fn start(shape: Shape) -> Self {
        Self(Position::start(shape))
    }

    /// A game at the start of a turn. The two sides' men must not overlap.
    #[inline]
    pub const fn new(shape: Shape, men: [Points; 2], hand: [u8; 2], turn: Seat) -> Self {
        Self(Position {
            shape,
            men,
            hand,
            turn,
            removing: false,
        })
    }

    /// A game at this position, given in notation.
    ///
    /// # Errors
    ///
    /// If the text is no position on this board, or a removal is due with no man to remove.
    pub fn parse(shape: Shape, text: &str) -> Result<Self, ParseError> {
        let position = Position::parse(shape, text)?;
        if position.removing && position.men[!position.turn].is_empty() {
            return Err(ParseError::new(
                "a removal is due, but there is no opposing man on the board",
            ));
        }
        Ok(Self(position))
    }

    /// The points with no man on them.
    #[inline]
    pub fn empty(&self) -> Points {
        self.0.shape.points() - self.0.men[0] - self.0.men[1]
    }

    /// Whether this seat may move to any empty point.
    #[inline]
    pub fn flies(&self, seat: Seat) -> bool {
        self.0.flies(seat)
    }

    /// Where the mover's man on `from` may go, once it may move.
    #[inline]
    pub fn destinations(&self, from: Point) -> Points {
        if self.flies(self.0.turn) {
            self.empty()
        } else {
            self.empty() & neighbours(self.0.shape, from)
        }
    }

    fn removable(&self) -> Points {
        removable(self.0.shape, self.0.men[!self.0.turn])
    }

    /// A legal action in text, and the removal after it if the text is a whole turn. A refusal calls the points as
    /// the text does.
    pub(crate) fn read_turn(&self, text: &str) -> Result<(Action, Option<Action>), Illegal> {
        let (shape, naming) = (self.0.shape, Naming::of(text));
        let legal = |game: &Self, text: &str| {
            let action = game.read(text)?;
            rule!(game.outcome().is_none(), "the game is over");
            game.check_named(action, naming).map(|()| action)
        };
        let Some([first, removal]) = shape.split_turn(text) else {
            return Ok((legal(self, text)?, None));
        };
        let first = legal(self, &first)?;
        let next = self.after(first);
        let written = if naming.is_by_coordinates(shape) {
            shape.write_action(first)
        } else {
            first.to_string()
        };
        rule!(
            next.0.removing,
            "{written} closes no mill, so it removes no man"
        );
        Ok((first, Some(legal(&next, &removal)?)))
    }

    /// As [`Rules::check`], with the points called as the player calls them.
    fn check_named(&self, action: Action, naming: Naming) -> Result<(), Illegal> {
        let Position {
            shape, men, turn, ..
        } = self.0;
        let name = |point| naming.point(shape, point);
        let check_empty = |point| {
            rule!(
                shape.points().contains(point),
                "{point} is not on this board"
            );
            rule!(self.empty().contains(point), "{} is taken", name(point));
            Ok(())
        };
        let broken = match (self.0.phase(), action) {
            (Phase::Put, Action::Put(point)) => return check_empty(point),
            (Phase::Put | Phase::Move, Action::Move(from, to)) if self.0.is_mobile(turn) => {
                rule!(
                    men[turn].contains(from),
                    "you have no man on {}",
                    name(from)
                );
                check_empty(to)?;
                rule!(
                    self.destinations(from).contains(to),
                    "{} is not a neighbour of {}",
                    name(to),
                    name(from)
                );
                return Ok(());
            }
            (Phase::Remove, Action::Remove(point)) => {
                rule!(
                    men[!turn].contains(point),
                    "there is no opposing man on {}",
                    name(point)
                );
                rule!(
                    self.removable().contains(point),
                    "{} stands in a mill, and other men do not",
                    name(point)
                );
                return Ok(());
            }
            (Phase::Remove, _) => "you closed a mill, so remove an opposing man first",
            (_, Action::Remove(_)) => "a man is removed only after closing a mill",
            (Phase::Put, _) => "you still have men in hand, so put one on an empty point",
            (Phase::Move, _) => "all your men are placed, so name a man and where it moves to",
        };
        Err(Illegal(broken.into()))
    }
}

/// Those of one side's `men` that an opposing mill may take.
#[inline]
pub fn removable(shape: Shape, men: Points) -> Points {
    let exposed: Points = if shape.is_large() {
        men.filter(|&man| !in_mill(shape, men, man)).collect()
    } else {
        men
    };
    if exposed.is_empty() { men } else { exposed }
}

impl Rules for Morris {
    type Action = Action;
    type Position = Position;

    #[inline]
    fn turn(&self) -> Seat {
        self.0.turn
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        let mut own = self.0.men[self.0.turn];
        let reason = match self.0.phase() {
            Phase::Put if self.0.shape == Shape::Lasker && self.0.men_left(self.0.turn) < 3 => {
                Reason::TwoMen
            }
            Phase::Move if own.len() < 3 => Reason::TwoMen,
            Phase::Move if self.empty().is_empty() => {
                return Some(Outcome::no_winner(Reason::BoardFull));
            }
            Phase::Move if own.all(|man| self.destinations(man).is_empty()) => Reason::Blocked,
            _ => return None,
        };
        Some(Outcome::win(!self.0.turn, reason))
    }

    #[inline]
    fn position(&self) -> Position {
        self.0
    }

    #[inline]
    fn for_each_action(&self, mut visit: impl FnMut(Action)) {
        match self.0.phase() {
            Phase::Remove => return self.removable().map(Action::Remove).for_each(visit),
            Phase::Put => self.empty().map(Action::Put).for_each(&mut visit),
            Phase::Move => {}
        }
        if self.0.is_mobile(self.0.turn) {
            for from in self.0.men[self.0.turn] {
                self.destinations(from)
                    .for_each(|to| visit(Action::Move(from, to)));
            }
        }
    }

    fn check(&self, action: Action) -> Result<(), Illegal> {
        self.check_named(action, Naming::Letters)
    }

    #[inline]
    fn after(&self, action: Action) -> Self {
        let mut next = self.0;
        let turn = next.turn;
        let landed = match action {
            Action::Put(point) => {
                next.men[turn] = next.men[turn] | point;
                next.hand[turn] = next.hand[turn].saturating_sub(1);
                Some(point)
            }
            Action::Move(from, to) => {
                next.men[turn] = (next.men[turn] - from) | to;
                Some(to)
            }
            Action::Remove(point) => {
                next.men[!turn] = next.men[!turn] - point;
                None
            }
        };
        // Only a set-up position can have a mill with nothing to take.
        next.removing = landed.is_some_and(|point| in_mill(next.shape, next.men[turn], point))
            && !next.men[!turn].is_empty();
        if !next.removing {
            next.turn = !turn;
        }
        Self(next)
    }

    fn read(&self, text: &str) -> Result<Action, Illegal> {
        Ok(self.0.read_action(text)?)
    }

    fn notes(&self, action: Action) -> Vec<Note> {
        let (Action::Put(point) | Action::Move(_, point)) = action else {
            return Vec::new();
        };
        let seat = self.0.turn;
        let points = mills_through(self.0.shape, self.after(action).0.men[seat], point);
        if points.is_empty() {
            Vec::new()
        } else {
            vec![Note::Mill { seat, points }]
        }
    }
}
