use std::sync::OnceLock;

use parlor_protocol::{
    Scene, Seat,
    morris::{self, Point, Points, Position},
};
use serde::{Serialize, Serializer};

use super::layout::Layout;
use crate::{word::Word, writer::Written};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "MorrisFields"))]
pub struct View {
    turn: u8,
    #[cfg_attr(test, ts(as = "Word<morris::Phase>"))]
    phase: &'static str,
    side: usize,
    #[cfg_attr(test, ts(type = "Record<string, [number, number]>"))]
    points: &'static Written,
    #[cfg_attr(test, ts(as = "Vec<String>"))]
    lines: &'static Written,
    men: [Letters; 2],
    hand: [u8; 2],
    lost: [u32; 2],
    #[serde(serialize_with = "reaches")]
    #[cfg_attr(test, ts(type = "Record<string, string[] | undefined>"))]
    reach: Position,
    legal: Vec<Action>,
    last: Option<Action>,
}

impl From<&Scene<Position, morris::Action>> for View {
    fn from(scene: &Scene<Position, morris::Action>) -> Self {
        let position = scene.position;
        let layout = Layout::of(position.shape);
        let lost = |seat| u32::from(position.shape.men()).saturating_sub(position.men_left(seat));
        Self {
            turn: position.turn.number(),
            phase: position.phase().as_str(),
            side: position.shape.side(),
            points: &layout.points,
            lines: &layout.lines,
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
#[cfg_attr(test, derive(ts_rs::TS), ts(as = "Vec<char>"))]
pub struct Letters(pub Points);

impl Serialize for Letters {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let quoted = |point: Point| Written([b'"', point.letter() as u8, b'"']);
        serializer.collect_seq(self.0.map(quoted))
    }
}

/// The men of each side that may move them yet, with where each could go if it were to move now.
fn reaches<S: Serializer>(position: &Position, serializer: S) -> Result<S::Ok, S::Error> {
    let empty = position.shape.points() - position.men[0] - position.men[1];
    let layout = Layout::of(position.shape);
    let side = |seat: Seat| {
        let men = position.men[seat];
        let flies = position.flies(seat);
        men.map(move |man| {
            let reach = if flies {
                empty
            } else {
                layout.neighbours(man) & empty
            };
            (man.letter(), Letters(reach))
        })
    };
    let moving = Seat::ALL
        .into_iter()
        .filter(|&seat| position.is_mobile(seat));
    serializer.collect_map(moving.flat_map(side))
}

/// An action in both of its forms. There are few, and a position has many, so each is written once.
struct Forms {
    notation: String,
    parts: Written,
}

impl Forms {
    fn of(action: morris::Action) -> &'static Self {
        const POINTS: usize = Point::COUNT;
        /// A row for the puts, one for the removals, and one for the moves from each point.
        static ALL: [[OnceLock<Forms>; POINTS]; POINTS + 2] =
            [const { [const { OnceLock::new() }; POINTS] }; POINTS + 2];
        let (row, point) = match action {
            morris::Action::Put(to) => (0, to),
            morris::Action::Remove(man) => (1, man),
            morris::Action::Move(from, to) => (2 + from.index(), to),
        };
        ALL[row][point.index()].get_or_init(|| Self {
            notation: action.to_string(),
            parts: Written::new(&Parts::from(action)),
        })
    }
}

pub fn notation(action: morris::Action) -> &'static str {
    &Forms::of(action).notation
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(as = "Parts", rename = "MorrisMove"))]
pub struct Action(&'static Written);

impl From<morris::Action> for Action {
    fn from(action: morris::Action) -> Self {
        Self(&Forms::of(action).parts)
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "MorrisAction"))]
struct Parts {
    r#move: Word<morris::Action>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    from: Option<char>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    to: Option<char>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    remove: Option<char>,
}

impl From<morris::Action> for Parts {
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
