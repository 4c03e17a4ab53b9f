//! How every screen writes a move, and numbers it.

use std::fmt;

use parlor_protocol::{
    Action, Note, Seat, View,
    morris::{self, Naming, Point, Shape},
    onitama::{self, Square},
};

/// Writes actions as `d6`, `d6-d5`, `×f4` and `crab c5×c4`. The default uses letters, and knows of no piece to capture.
#[derive(Debug, Clone, Default)]
pub struct Notation {
    morris: Option<(Shape, Naming)>,
    /// The squares on which an Onitama step would capture.
    occupied: Vec<Square>,
}

impl Notation {
    /// For what is played from this position.
    pub fn at(view: &View, naming: Naming) -> Self {
        match view {
            View::Morris(scene) => Self {
                morris: Some((scene.position.shape, naming)),
                ..Self::default()
            },
            View::Onitama(scene) => Self::among(&scene.position),
            View::Tribe(_) => Self::default(),
        }
    }

    /// The same, for a position of Onitama.
    pub fn among(position: &onitama::Position) -> Self {
        let sides = position.sides.iter();
        let pieces = sides.flat_map(|side| side.master.iter().chain(&side.monks));
        Self {
            occupied: pieces.copied().collect(),
            ..Self::default()
        }
    }

    /// An action that could be played here.
    pub fn action(&self, action: Action) -> String {
        let captures = squares(action).is_some_and(|(_, to)| self.occupied.contains(&to));
        self.write(action, captures)
    }

    /// An action from anywhere in the game, with the notes that it caused.
    pub fn played(&self, action: Action, notes: &[Note]) -> String {
        let is_capture = |note: &Note| matches!(note, Note::Capture { .. });
        self.write(action, notes.iter().any(is_capture))
    }

    /// A line of play from here: whole turns, with commas between them.
    pub fn line(mut self, actions: &[Action]) -> String {
        let mut text = String::new();
        for &action in actions {
            if !text.is_empty() && !action.continues_turn() {
                text += ", ";
            }
            text += &self.action(action);
            if let Some((from, to)) = squares(action) {
                self.occupied.retain(|&square| square != from);
                self.occupied.push(to);
            }
        }
        text
    }

    fn write(&self, action: Action, captures: bool) -> String {
        let name = |point: Point| match self.morris {
            Some((shape, naming)) => naming.point(shape, point),
            None => point.to_string(),
        };
        let link = if captures { '×' } else { '-' };
        match action {
            Action::Morris(morris::Action::Put(point)) => name(point),
            Action::Morris(morris::Action::Move(from, to)) => {
                format!("{}-{}", name(from), name(to))
            }
            Action::Morris(morris::Action::Remove(point)) => format!("×{}", name(point)),
            Action::Onitama(step) => match step.squares() {
                Some((from, to)) => format!("{} {from}{link}{to}", step.card),
                None => step.to_string(),
            },
            Action::Tribe(action) => action.to_string(),
        }
    }
}

fn squares(action: Action) -> Option<(Square, Square)> {
    onitama::Action::try_from(action).ok()?.squares()
}

/// A move is a turn of each player. It is written `14.` before player 1's turn, and `14…` before player 2's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct MoveNumber {
    pub number: u32,
    pub seat: Seat,
}

impl MoveNumber {
    /// That of a game's first turn.
    pub const fn first(seat: Seat) -> Self {
        Self { number: 1, seat }
    }

    /// That of the turn after this one.
    #[must_use]
    pub fn next(self) -> Self {
        Self {
            number: self.number + u32::from(self.seat == Seat::Two),
            seat: !self.seat,
        }
    }
}

impl fmt::Display for MoveNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.number, [".", "…"][self.seat]))
    }
}

/// One player's turn in a game for two.
#[derive(Debug, Clone, Copy)]
pub struct Turn<'a> {
    pub number: MoveNumber,
    /// The ply that its first action leads to.
    pub ply: u32,
    pub actions: &'a [Action],
}

/// The turns of a game that `first` began.
pub fn turns(first: Seat, actions: &[Action]) -> impl Iterator<Item = Turn<'_>> {
    let (mut number, mut ply) = (MoveNumber::first(first), 1);
    let turns = actions.chunk_by(|_, next| next.continues_turn());
    turns.map(move |actions| {
        let turn = Turn {
            number,
            ply,
            actions,
        };
        (number, ply) = (number.next(), ply + actions.len() as u32);
        turn
    })
}

#[cfg(test)]
mod tests {
    use parlor_protocol::{Scene, onitama::Written};

    use super::*;

    fn morris(shape: Shape, naming: Naming, texts: &[&str]) -> (Notation, Vec<Action>) {
        let position = morris::Position::start(shape);
        let (last, legal) = (None, Vec::new());
        let view = View::Morris(Scene {
            position,
            last,
            legal,
        });
        let read = |text: &&str| position.read_action(text).unwrap().into();
        (
            Notation::at(&view, naming),
            texts.iter().map(read).collect(),
        )
    }

    #[test]
    fn only_the_larger_board_has_coordinates() {
        let line = |shape, naming| {
            let (notation, actions) = morris(shape, naming, &["e", "e-h", "xn"]);
            notation.line(&actions)
        };
        assert_eq!(line(Shape::Lasker, Naming::Coordinates), "d6, d6-d5×f4");
        assert_eq!(line(Shape::Lasker, Naming::Letters), "e, e-h×n");
        assert_eq!(line(Shape::Six, Naming::Coordinates), "e, e-h×n");
    }

    #[test]
    fn a_line_follows_the_pieces_to_mark_its_captures() {
        let text = "xxXxx/...../...../...../yyYyy 1 crab,tiger boar,ox dragon";
        let position: onitama::Position = text.parse().unwrap();
        let read = |text| match position.read_action(text).unwrap() {
            Written::Action(action) => action.into(),
            Written::Squares(..) => panic!("{text} names a card"),
        };
        let actions = ["tiger a5 a3", "ox a1 a2", "crab a3 a2", "boar b1 a1"].map(read);
        assert_eq!(
            Notation::among(&position).line(&actions),
            "tiger a5-a3, ox a1-a2, crab a3×a2, boar b1-a1"
        );
    }

    #[test]
    fn a_number_covers_a_turn_of_each_player_with_its_removal() {
        let (_, actions) = morris(Shape::Six, Naming::Letters, &["a", "b", "xa", "c"]);
        let numbers = |first| {
            let each = turns(first, &actions).map(|turn| format!("{} {}", turn.number, turn.ply));
            each.collect::<Vec<_>>()
        };
        assert_eq!(numbers(Seat::One), ["1. 1", "1… 2", "2. 4"]);
        assert_eq!(numbers(Seat::Two), ["1… 1", "2. 2", "2… 4"]);
    }
}
