//! Neighbours and mills as bitboards, worked out from each board's lines at compile time.

use parlor_protocol::morris::{Point, Points, Shape};

struct Lines {
    neighbours: [u32; Point::COUNT],
    /// The up to three mills through each point. A missing one is all ones, which no side can fill.
    mills: [[u32; 3]; Point::COUNT],
    all_mills: [u32; 20],
    mill_count: usize,
}

static LINES: [Lines; 4] = [
    Lines::of(Shape::Six),
    Lines::of(Shape::Nine),
    Lines::of(Shape::Twelve),
    Lines::of(Shape::Lasker),
];

impl Lines {
    const fn of(shape: Shape) -> Self {
        let mut lines = Self {
            neighbours: [0; Point::COUNT],
            mills: [[u32::MAX; 3]; Point::COUNT],
            all_mills: [0; 20],
            mill_count: 0,
        };
        let mut rest = shape.lines();
        while let [line, others @ ..] = rest {
            let letters = line.as_bytes();
            if let [a, b, c] = *letters {
                lines.all_mills[lines.mill_count] = bit(a) | bit(b) | bit(c);
                lines.mill_count += 1;
            }
            let mut i = 0;
            while i < letters.len() {
                let point = (letters[i] - b'a') as usize;
                if i > 0 {
                    lines.neighbours[point] |= bit(letters[i - 1]);
                }
                if i + 1 < letters.len() {
                    lines.neighbours[point] |= bit(letters[i + 1]);
                }
                if letters.len() == 3 {
                    let mut slot = 0;
                    while lines.mills[point][slot] != u32::MAX {
                        slot += 1;
                    }
                    lines.mills[point][slot] = lines.all_mills[lines.mill_count - 1];
                }
                i += 1;
            }
            rest = others;
        }
        lines
    }
}

const fn bit(letter: u8) -> u32 {
    1 << (letter - b'a')
}

/// The points that a line joins directly to this one.
#[inline]
pub fn neighbours(shape: Shape, point: Point) -> Points {
    Points::from_bits(LINES[shape as usize].neighbours[point.index()])
}

/// The men that share a complete mill with `point`, itself included; empty if it stands in none.
#[inline]
pub fn mills_through(shape: Shape, men: Points, point: Point) -> Points {
    let complete = |mill: u32| if men.bits() & mill == mill { mill } else { 0 };
    let [first, second, third] = LINES[shape as usize].mills[point.index()];
    Points::from_bits(complete(first) | complete(second) | complete(third))
}

/// Whether `men` fill a mill through `point`.
#[inline]
pub fn in_mill(shape: Shape, men: Points, point: Point) -> bool {
    !mills_through(shape, men, point).is_empty()
}

/// Every line of three.
#[inline]
pub fn mills(shape: Shape) -> impl Iterator<Item = Points> {
    let lines = &LINES[shape as usize];
    lines
        .all_mills
        .iter()
        .take(lines.mill_count)
        .map(|&mill| Points::from_bits(mill))
}
