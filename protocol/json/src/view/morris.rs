use parlor_protocol::{
    Scene, Seat,
    morris::{self, Point, Points, Position, Shape},
};
use serde::{Serialize, Serializer};

use crate::word::Word;

#[derive(Serialize)]
pub struct View {
    turn: u8,
    phase: &'static str,
    side: usize,
    #[serde(serialize_with = "coordinates")]
    points: Shape,
    lines: &'static [&'static str],
    men: [Letters; 2],
    hand: [u8; 2],
    lost: [u32; 2],
    #[serde(serialize_with = "reaches")]
    reach: Position,
    legal: Vec<Action>,
    last: Option<Action>,
}

impl From<&Scene<Position, morris::Action>> for View {
    fn from(scene: &Scene<Position, morris::Action>) -> Self {
        let position = scene.position;
        let lost = |seat: Seat| {
            let left = position.men[seat].len() + u32::from(position.hand[seat]);
            u32::from(position.shape.men()).saturating_sub(left)
        };
        Self {
            turn: position.turn.number(),
            phase: position.phase().as_str(),
            side: position.shape.side(),
            points: position.shape,
            lines: position.shape.lines(),
            men: position.men.map(Letters),
            hand: position.hand,
            lost: Seat::ALL.map(lost),
            reach: position,
            legal: scene.legal.iter().copied().map(Action::from).collect(),
            last: scene.last.map(Action::from),
        }
    }
}

/// A set of points, as a list of their letters.
pub struct Letters(pub Points);

impl Serialize for Letters {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.map(Point::letter))
    }
}

fn coordinates<S: Serializer>(shape: &Shape, serializer: S) -> Result<S::Ok, S::Error> {
    let points = shape.points();
    serializer.collect_map(points.map(|point| (point.letter(), shape.place(point))))
}

/// The men of each side that has placed them all, with where each could go if it were to move now.
fn reaches<S: Serializer>(position: &Position, serializer: S) -> Result<S::Ok, S::Error> {
    let empty = position.shape.points() - position.men[0] - position.men[1];
    let side = |seat: Seat| {
        let men = position.men[seat];
        let flies = position.shape == Shape::Nine && men.len() == 3;
        men.map(move |man| {
            let reach = if flies {
                empty
            } else {
                neighbours(position.shape, man) & empty
            };
            (man.letter(), Letters(reach))
        })
    };
    let moving = Seat::ALL
        .into_iter()
        .filter(|&seat| position.hand[seat] == 0);
    serializer.collect_map(moving.flat_map(side))
}

fn neighbours(shape: Shape, point: Point) -> Points {
    let lines = shape.lines().iter();
    let edges = lines.flat_map(|line| line.as_bytes().windows(2));
    let touching = edges.filter(|edge| edge.contains(&(point.letter() as u8)));
    let ends = touching.flatten().map(|&letter| char::from(letter));
    ends.filter_map(Point::from_letter).collect::<Points>() - point
}

#[derive(Serialize)]
pub struct Action {
    r#move: Word<morris::Action>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<char>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<char>,
    #[serde(skip_serializing_if = "Option::is_none")]
    remove: Option<char>,
}

impl From<morris::Action> for Action {
    fn from(action: morris::Action) -> Self {
        let (from, to, remove) = match action {
            morris::Action::Put(to) => (None, Some(to), None),
            morris::Action::Move(from, to) => (Some(from), Some(to), None),
            morris::Action::Remove(man) => (None, None, Some(man)),
        };
        Self {
            r#move: Word(action),
            from: from.map(Point::letter),
            to: to.map(Point::letter),
            remove: remove.map(Point::letter),
        }
    }
}
