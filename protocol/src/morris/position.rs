use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Action, Phase, Point, Points, Shape, written};
use crate::{ParseError, Seat, notation::number, text};

/// Everything on and beside a Morris board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Position {
    /// The board that is played on.
    pub shape: Shape,
    /// Each seat's men on the board.
    pub men: [Points; 2],
    /// How many men each seat has yet to place.
    pub hand: [u8; 2],
    /// The seat to act.
    pub turn: Seat,
    /// The seat on turn has closed a mill and must remove a man.
    pub removing: bool,
}

impl Position {
    /// The empty board, with player 1 to put a man.
    pub const fn start(shape: Shape) -> Self {
        Self {
            shape,
            men: [Points::EMPTY; 2],
            hand: [shape.men(); 2],
            turn: Seat::One,
            removing: false,
        }
    }

    /// Reads a position in notation, such as `###.@@.......... 1 3 4 remove`, or as Sanmill writes it.
    ///
    /// # Errors
    ///
    /// If the text is not in that form, has another number of points than the board, or gives a
    /// side more men than it starts with.
    pub fn parse(shape: Shape, text: &str) -> Result<Self, ParseError> {
        let text = text::normalise(text);
        let words: Vec<&str> = text.split(' ').collect();
        if written::is_sanmill(words[0]) {
            return written::read_sanmill(shape, &words);
        }
        let ([points, turn, first, second] | [points, turn, first, second, "remove"]) = words[..]
        else {
            return Err(ParseError::new(format!(
                "a Morris position is its points, the seat to act and both hands, as in \"{}\"",
                Self::start(shape)
            )));
        };
        let (found, wanted) = (points.chars().count(), shape.points().count());
        if found != wanted {
            return Err(ParseError::new(format!(
                "this board has {wanted} points, not {found}"
            )));
        }
        let mut men = [Points::EMPTY; 2];
        for (point, symbol) in shape.points().zip(points.chars()) {
            match symbol {
                '#' => men[0] = men[0] | point,
                '@' => men[1] = men[1] | point,
                '.' => {}
                _ => {
                    return Err(ParseError::expected(
                        "a man or an empty point (#, @ or .)",
                        &symbol.to_string(),
                    ));
                }
            }
        }
        let in_hand = |word| number(word, 0..=shape.men(), "a number of men in hand");
        let hand = [in_hand(first)?, in_hand(second)?];
        if let Some(seat) = Seat::ALL
            .into_iter()
            .find(|&s| men[s].len() + u32::from(hand[s]) > shape.men().into())
        {
            return Err(ParseError::new(format!(
                "player {seat} has more than {} men",
                shape.men()
            )));
        }
        Ok(Self {
            shape,
            men,
            hand,
            turn: turn.parse()?,
            removing: words.len() == 5,
        })
    }

    /// The kind of action that is due.
    #[inline]
    pub fn phase(&self) -> Phase {
        if self.removing {
            Phase::Remove
        } else if self.hand[self.turn] > 0 {
            Phase::Put
        } else {
            Phase::Move
        }
    }

    /// Whether this seat's men may move yet, on a turn of its own.
    #[inline]
    pub fn is_mobile(&self, seat: Seat) -> bool {
        self.hand[seat] == 0 || self.shape == Shape::Lasker
    }

    /// Whether the seat to act has the choice between a put and a move, as only Lasker Morris gives.
    pub fn may_put_or_move(&self) -> bool {
        self.phase() == Phase::Put && self.is_mobile(self.turn) && !self.men[self.turn].is_empty()
    }

    /// Whether this seat may move to any empty point.
    #[inline]
    pub fn flies(&self, seat: Seat) -> bool {
        self.shape.is_large() && self.hand[seat] == 0 && self.men[seat].len() == 3
    }

    /// This seat's men, on the board and in hand.
    #[inline]
    pub fn men_left(&self, seat: Seat) -> u32 {
        self.men[seat].len() + u32::from(self.hand[seat])
    }

    /// Whose man stands on the point, if any does.
    pub fn owner(&self, point: Point) -> Option<Seat> {
        Seat::ALL
            .into_iter()
            .find(|&seat| self.men[seat].contains(point))
    }

    /// Reads an action in full or short form, or as players write it: `d6-d5`, `xf4`, `10-1`. A lone point is a
    /// removal when one is due, and else a put.
    ///
    /// # Errors
    ///
    /// If the text is no action, or names a point that is not on this board. Whether the action is
    /// legal is left to the rules.
    pub fn read_action(&self, text: &str) -> Result<Action, ParseError> {
        self.shape.read_action(&written::tidy(text), self.removing)
    }

    fn symbol(&self, point: Point) -> char {
        self.owner(point).map_or('.', |seat| ['#', '@'][seat])
    }

    /// The men on the left and the points' names on the right.
    pub fn board(&self) -> Vec<String> {
        let draw = |c| Point::from_letter(c).map_or(c, |point| self.symbol(point));
        let line =
            |names: &str| format!("{}    {names}", names.chars().map(draw).collect::<String>());
        self.shape.picture().lines().map(line).collect()
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut points = String::with_capacity(Point::COUNT);
        points.extend(self.shape.points().map(|point| self.symbol(point)));
        let removal = if self.removing { " remove" } else { "" };
        write!(
            f,
            "{points} {} {} {}{removal}",
            self.turn, self.hand[0], self.hand[1]
        )
    }
}
