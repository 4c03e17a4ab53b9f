//! Morris as its players write it: `d6-d5xf4`, `10-1x23`, and Sanmill's positions.

use serde::{Deserialize, Serialize};

use super::{Action, Point, Position, Shape};
use crate::{ParseError, text};

/// Sanmill's order of the points: the inner, middle and outer rings, each clockwise from its top middle.
const RINGS: &str = "himrqplg/efnutskd/bcoxwvja";

/// What the points of the larger board are called. The smaller one has only letters.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Naming {
    /// `a7` to `g1`, as in books and other programs.
    #[default]
    Coordinates,
    /// `a` to `x`, as in the canonical notation.
    Letters,
}

impl Naming {
    /// The one that a typed action uses.
    pub fn of(text: &str) -> Self {
        let mut pairs = text.as_bytes().windows(2);
        if pairs.any(|pair| matches!(pair, [b'a'..=b'g' | b'A'..=b'G', b'1'..=b'7'])) {
            Self::Coordinates
        } else {
            Self::Letters
        }
    }

    /// Whether this board's points then go by their coordinates.
    pub fn is_by_coordinates(self, shape: Shape) -> bool {
        self == Self::Coordinates && shape.is_large()
    }

    /// What a point of this board is called.
    pub fn point(self, shape: Shape, point: Point) -> String {
        match self {
            Self::Coordinates => shape.write_point(point),
            Self::Letters => point.to_string(),
        }
    }
}

/// An action in lower case, with plain dashes and crosses, and without marks such as `?!`.
pub(super) fn tidy(text: &str) -> String {
    let mut line = text::normalise(text);
    if !line.is_ascii() {
        let dashed = line.replace(['‐', '‑', '–', '—', '−'], "-");
        line = dashed.replace('×', "x");
    }
    match line.trim_end_matches(['?', '!', '+', '#', ' ']) {
        "" => line,
        bare => bare.to_owned(),
    }
}

impl Shape {
    /// A point as players name it: by its coordinate on the larger board, and else by its letter.
    pub fn write_point(self, point: Point) -> String {
        match (self.is_large(), self.place(point)) {
            (true, Some((row, column))) => {
                format!("{}{}", char::from(b'a' + column as u8), 7 - row)
            }
            (true, None) | (false, _) => point.to_string(),
        }
    }

    /// An action as players write it: `d6`, `d6-d5` or `xf4`. A turn is its actions end to end.
    pub fn write_action(self, action: Action) -> String {
        let name = |point| self.write_point(point);
        match action {
            Action::Put(point) => name(point),
            Action::Move(from, to) => format!("{}-{}", name(from), name(to)),
            Action::Remove(point) => format!("x{}", name(point)),
        }
    }

    /// Splits the text of a whole turn into that of its two actions. `None` for any other text.
    ///
    /// ```
    /// use parlor_protocol::morris::Shape;
    ///
    /// assert_eq!(Shape::Nine.split_turn("D6-D5xF4!"), Some(["d6-d5".into(), "xf4".into()]));
    /// assert_eq!(Shape::Nine.split_turn("move x w"), None);
    /// ```
    pub fn split_turn(self, text: &str) -> Option<[String; 2]> {
        let line = tidy(text);
        // `x` is also a point, so each one is tried as the cross.
        line.rmatch_indices('x').find_map(|(cross, _)| {
            let (first, taken) = (line[..cross].trim(), line[cross + 1..].trim());
            let lands = matches!(
                self.read_action(first, false),
                Ok(Action::Put(_) | Action::Move(..))
            );
            (lands && self.read_point(taken).is_ok()).then(|| [first.into(), format!("x{taken}")])
        })
    }

    /// Reads a tidy action. A lone point is a removal when one is due, and else a put.
    pub(super) fn read_action(self, line: &str, removing: bool) -> Result<Action, ParseError> {
        let point = |word| self.read_point(word);
        let spaced = line.replace('-', " - ");
        Ok(match spaced.split_whitespace().collect::<Vec<_>>()[..] {
            ["put", at] => Action::Put(point(at)?),
            ["remove", at] => Action::Remove(point(at)?),
            ["x", at] if removing => Action::Remove(point(at)?),
            ["move", word] => self
                .read_joined(word)
                .ok_or_else(|| ParseError::new("a move names two points: from and to"))?,
            ["move", from, "-", to] | [from, "-", to] | ["move", from, to] | [from, to] => {
                Action::Move(point(from)?, point(to)?)
            }
            [word] => match (self.read_joined(word), word.strip_prefix('x')) {
                (Some(slide), _) => slide,
                (None, Some(at)) if !at.is_empty() => Action::Remove(point(at)?),
                (None, _) if removing => Action::Remove(point(word)?),
                (None, _) => Action::Put(point(word)?),
            },
            _ => {
                let wanted = "an action (put a, move a b, remove c)";
                return Err(ParseError::expected(wanted, line));
            }
        })
    }

    /// Reads two coordinates with nothing between them.
    fn read_joined(self, word: &str) -> Option<Action> {
        let (from, to) = word.split_at_checked(2).filter(|_| word.len() == 4)?;
        let coordinate = |word: &str| {
            let point = self.read_point(word).ok();
            point.filter(|_| word.starts_with(char::is_alphabetic))
        };
        Some(Action::Move(coordinate(from)?, coordinate(to)?))
    }
}

/// Whether the first word of a position is Sanmill's three rings.
pub(super) fn is_sanmill(board: &str) -> bool {
    board.matches('/').count() == 2
}

/// Reads Sanmill's position from its words, in lower case.
pub(super) fn read_sanmill(shape: Shape, words: &[&str]) -> Result<Position, ParseError> {
    let fault = |message: &str| ParseError::new(format!("Sanmill's position {message}"));
    let &[
        rings,
        side,
        _,
        action,
        white,
        white_hand,
        black,
        black_hand,
        ..,
    ] = words
    else {
        return Err(fault(
            "is the rings, the side, the phase, the action, and each side's men on the board and in hand",
        ));
    };
    if !shape.is_large() {
        return Err(fault("is for a board of 24 points"));
    }
    if rings.split('/').any(|ring| ring.chars().count() != 8) {
        return Err(fault("has three rings of eight points"));
    }
    let mut points = ['.'; Point::COUNT];
    for (letter, symbol) in RINGS.chars().zip(rings.chars()) {
        let Some(point) = Point::from_letter(letter) else {
            continue;
        };
        points[point.index()] = match symbol {
            'o' => '#',
            '@' => '@',
            '*' => '.',
            _ => {
                let wanted = "a man or an empty point (O, @ or *)";
                return Err(ParseError::expected(wanted, &symbol.to_string()));
            }
        };
    }
    let seat = match side {
        "w" => 1,
        "b" => 2,
        _ => return Err(ParseError::expected("a side (w or b)", side)),
    };
    let points = String::from_iter(points);
    let removal = if action == "r" { " remove" } else { "" };
    let own = format!("{points} {seat} {white_hand} {black_hand}{removal}");
    let position = Position::parse(shape, &own)?;
    let counts = position.men.map(|men| men.len().to_string());
    if counts != [white, black] {
        return Err(fault(&format!(
            "counts {} and {} men on the board, but its rings hold {} and {}",
            text::quote(white),
            text::quote(black),
            counts[0],
            counts[1]
        )));
    }
    Ok(position)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> String {
        match Position::start(Shape::Nine).read_action(text) {
            Ok(action) => action.to_string(),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn each_form_of_an_action_is_read() {
        for slide in [
            "d6-d5",
            "D6D5",
            "d6 – d5?!",
            "5-8",
            "5 8",
            "e-h",
            "move d6-d5",
        ] {
            assert_eq!(read(slide), "move e h", "{slide}");
        }
        for removal in ["xf4", "×F4", "x14", "xn"] {
            assert_eq!(read(removal), "remove n", "{removal}");
        }
        assert_eq!([read("1"), read("24")], ["put a", "put x"]);
        for wrong in ["0", "25", "d4", "1023", "ab"] {
            assert_eq!(
                read(wrong),
                format!("\"{wrong}\" is not a point (a7 to g1, or a to x)")
            );
        }
    }

    #[test]
    fn the_point_x_is_told_from_the_cross() {
        assert_eq!([read("x"), read("xx")], ["put x", "remove x"]);
        assert_eq!([read("x w"), read("x-w")], ["move x w"; 2]);
        let split = |text| Shape::Nine.split_turn(text).map(|turn| turn.join(" "));
        for (turn, actions) in [
            ("w-xxa", "w-x xa"),
            ("xxx", "x xx"),
            ("10-1x23", "10-1 x23"),
            ("g7 x d5", "g7 xd5"),
        ] {
            assert_eq!(split(turn).as_deref(), Some(actions));
        }
        for single in [
            "x", "xx", "x w", "w x", "move x w", "x-w", "w-x", "remove x",
        ] {
            assert_eq!(split(single), None, "{single}");
        }
    }

    #[test]
    fn what_is_written_is_read_again() {
        for shape in Shape::ALL {
            for (point, other) in shape.points().zip(shape.points().skip(1)) {
                for first in [Action::Put(point), Action::Move(other, point)] {
                    let turn = [first, Action::Remove(other)];
                    let text = turn.map(|action| shape.write_action(action)).concat();
                    let read = |text: String| Position::start(shape).read_action(&text).unwrap();
                    assert_eq!(shape.split_turn(&text).unwrap().map(read), turn);
                }
            }
        }
    }

    #[test]
    fn sanmills_position_is_read_ring_by_ring() {
        let read = |shape, text| match Position::parse(shape, text) {
            Ok(position) => position.to_string(),
            Err(error) => error.to_string(),
        };
        let mill = "O******@/*@******/OO*****O w p r 4 5 2 7 1 0 -1 -1 4";
        assert_eq!(
            read(Shape::Nine, mill),
            "###..@@#................ 1 5 7 remove"
        );
        assert!(read(Shape::Six, mill).ends_with("is for a board of 24 points"));
        let miscounted = "********/********/O******* b p p 2 8 0 9";
        assert!(read(Shape::Nine, miscounted).ends_with("its rings hold 1 and 0"));
    }
}
