//! A Morris board's 16 symmetries, and the classes of sets of men that they make alike.

use std::sync::LazyLock;

use parlor_protocol::morris::{Points, Shape};

use super::sets::{MOST, for_each_subset, rank};

const SYMMETRIES: usize = 16;

/// A symmetry's image of each byte of a set.
struct Symmetry([[u32; 256]; 3]);

impl Symmetry {
    fn new(shape: Shape, number: usize) -> Self {
        let last = shape.side() - 1;
        // The inner and outer squares change places.
        let inside_out: &[usize] = if shape.is_large() {
            &[2, 1, 0, 3, 6, 5, 4]
        } else {
            &[1, 0, 2, 4, 3]
        };
        let image = |point| {
            let (mut row, mut column) = shape.place(point)?;
            if number & 1 != 0 {
                (row, column) = (column, row);
            }
            if number & 2 != 0 {
                row = last - row;
            }
            if number & 4 != 0 {
                column = last - column;
            }
            if number & 8 != 0 {
                (row, column) = (inside_out[row], inside_out[column]);
            }
            shape.at(row, column)
        };
        let of = |bits: usize| {
            let points = Points::from_bits(bits as u32);
            points.filter_map(image).collect::<Points>().bits()
        };
        Self([0, 8, 16].map(|shift| std::array::from_fn(|byte| of(byte << shift))))
    }

    #[inline]
    fn image(&self, set: Points) -> Points {
        let bytes = set.bits().to_le_bytes();
        let part = |place: usize| self.0[place][usize::from(bytes[place])];
        Points::from_bits(part(0) | part(1) | part(2))
    }
}

fn symmetries(shape: Shape) -> &'static [Symmetry; SYMMETRIES] {
    fn all(shape: Shape) -> [Symmetry; SYMMETRIES] {
        std::array::from_fn(|number| Symmetry::new(shape, number))
    }
    static SIX: LazyLock<[Symmetry; SYMMETRIES]> = LazyLock::new(|| all(Shape::Six));
    static NINE: LazyLock<[Symmetry; SYMMETRIES]> = LazyLock::new(|| all(Shape::Nine));
    if shape.is_large() { &NINE } else { &SIX }
}

/// The same bits for all placings of two sides' men that a symmetry makes alike.
pub fn least_image(shape: Shape, men: [Points; 2]) -> [u32; 2] {
    let image = |symmetry: &Symmetry| men.map(|set| symmetry.image(set).bits());
    symmetries(shape)
        .iter()
        .map(image)
        .fold([u32::MAX; 2], Ord::min)
}

/// Which class a set of men belongs to.
#[derive(Debug, Clone, Copy)]
pub struct Class {
    /// Among the classes with as many men.
    pub number: u16,
    /// As bits, the symmetries that turn the set into the class's least member.
    ways: u16,
}

pub struct Classes {
    symmetries: &'static [Symmetry; SYMMETRIES],
    /// By number of men and rank.
    classes: [Vec<Class>; MOST + 1],
    /// By number of men: each class's least member.
    members: [Vec<Points>; MOST + 1],
}

impl Classes {
    pub fn new(shape: Shape) -> Self {
        let symmetries = symmetries(shape);
        let mut classes: [Vec<Class>; MOST + 1] = Default::default();
        let mut members: [Vec<Points>; MOST + 1] = Default::default();
        for (men, (classes, members)) in (0..).zip(classes.iter_mut().zip(&mut members)) {
            for_each_subset(shape.points(), men, &mut |set| {
                let images = symmetries.each_ref().map(|it| it.image(set).bits());
                let least = images.into_iter().fold(u32::MAX, u32::min);
                let ways = (0..SYMMETRIES).filter(|&way| images[way] == least);
                let number = if least == set.bits() {
                    members.push(set);
                    members.len() as u16 - 1
                } else {
                    classes[rank(Points::from_bits(least))].number
                };
                let ways = ways.map(|way| 1 << way).sum();
                classes.push(Class { number, ways });
            });
        }
        Self {
            symmetries,
            classes,
            members,
        }
    }

    /// The least member of each class of this many men.
    #[inline]
    pub fn members(&self, men: u8) -> &[Points] {
        &self.members[usize::from(men)]
    }

    /// The class of a set of this many men.
    #[inline]
    pub fn of(&self, set: Points, men: u8) -> Class {
        self.classes[usize::from(men)][rank(set)]
    }

    /// The least image of `others` among those that put a set of this class on its least member.
    #[inline]
    pub fn least_beside(&self, class: Class, others: Points) -> Points {
        let (mut ways, mut least) = (class.ways, u32::MAX);
        while ways != 0 {
            let symmetry = &self.symmetries[ways.trailing_zeros() as usize];
            least = least.min(symmetry.image(others).bits());
            ways &= ways - 1;
        }
        Points::from_bits(least)
    }
}
