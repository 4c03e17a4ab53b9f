//! Gives each Six Men's Morris position, up to the board's 16 symmetries, a place in one array.
//!
//! Positions are seen from the side to move, and sorted into layers by the men left in both hands: 12 at the
//! start, 0 in the moving phase. Within a layer, the mover's men pick a class, and the opposing men, read
//! off the points that are left, a rank in it.

use parlor_games::{Rules, morris::Morris};
use parlor_protocol::{
    Seat,
    morris::{Points, Position, Shape},
};

pub const LAYERS: u8 = 13;
const MEN: u32 = 6;

/// The mover's men and the opponent's.
pub type Men = [u16; 2];

pub struct Index {
    /// Each symmetry's image of a low byte and of a high byte.
    images: Vec<[[u16; 256]; 2]>,
    /// For each set of men: its class, and as bits the symmetries that turn it into that class's least member.
    classes: Vec<(u16, u16)>,
    /// Each class's least member, fewest men first.
    members: Vec<u16>,
    /// By mask and byte: the byte's bits under the mask, pushed together.
    packed: Vec<[u8; 256]>,
    /// By number of mover's men: each packed opposing set's rank, fewest men first.
    ranks: Vec<Vec<u16>>,
    /// By layer: where each class starts.
    starts: Vec<Vec<u32>>,
    len: usize,
}

/// The men in hand of the mover and of the opponent.
fn hands(layer: u8) -> [u8; 2] {
    [layer.div_ceil(2), layer / 2]
}

pub fn game(layer: u8, men: Men) -> Morris {
    Morris::new(
        Shape::Six,
        men.map(|set| Points::from_bits(set.into())),
        hands(layer),
        Seat::One,
    )
}

/// A position's layer and men; `None` on the other board, halfway through a turn, or with hands that taking
/// turns cannot lead to.
#[inline]
pub fn split(game: &Morris) -> Option<(u8, Men)> {
    let Position {
        shape,
        men,
        hand,
        turn,
        removing,
    } = game.position();
    let layer = hand[0] + hand[1];
    let regular = shape == Shape::Six && !removing && hands(layer) == [hand[turn], hand[!turn]];
    regular.then(|| (layer, [men[turn].bits() as u16, men[!turn].bits() as u16]))
}

fn symmetry(number: usize) -> [[u16; 256]; 2] {
    let image = |point| {
        let (mut row, mut column) = Shape::Six.place(point)?;
        if number & 1 != 0 {
            (row, column) = (column, row);
        }
        if number & 2 != 0 {
            row = 4 - row;
        }
        if number & 4 != 0 {
            column = 4 - column;
        }
        if number & 8 != 0 {
            // The inner and outer squares change places.
            (row, column) = ([1, 0, 2, 4, 3][row], [1, 0, 2, 4, 3][column]);
        }
        Shape::Six.at(row, column)
    };
    let of = |bits: usize| {
        Points::from_bits(bits as u32)
            .filter_map(image)
            .collect::<Points>()
            .bits() as u16
    };
    [0, 8].map(|shift| std::array::from_fn(|byte| of(byte << shift)))
}

/// The sets of at most six among `points` points, fewest first.
fn small_sets(points: u32) -> Vec<u16> {
    let mut sets: Vec<u16> = (0..1u32 << points)
        .filter(|set| set.count_ones() <= MEN)
        .map(|set| set as u16)
        .collect();
    sets.sort_by_key(|set| set.count_ones());
    sets
}

impl Index {
    pub fn new() -> Self {
        let pack = |mask: usize, byte: usize| {
            (0..8)
                .rev()
                .filter(|bit| mask >> bit & 1 == 1)
                .fold(0, |packed, bit| packed << 1 | (byte >> bit & 1) as u8)
        };
        let mut index = Self {
            images: (0..16).map(symmetry).collect(),
            classes: vec![(0, 0); 1 << 16],
            members: Vec::new(),
            packed: (0..256)
                .map(|mask| std::array::from_fn(|byte| pack(mask, byte)))
                .collect(),
            ranks: Vec::new(),
            starts: Vec::new(),
            len: 0,
        };
        for set in small_sets(16) {
            let least = (0..16)
                .map(|symmetry| index.image(symmetry, set))
                .min()
                .unwrap_or(set);
            let ways = (0..16)
                .filter(|&symmetry| index.image(symmetry, set) == least)
                .map(|symmetry| 1 << symmetry);
            let class = if least == set {
                index.members.len() as u16
            } else {
                index.classes[usize::from(least)].0
            };
            index.classes[usize::from(set)] = (class, ways.sum());
            if least == set {
                index.members.push(set);
            }
        }
        let opposing: Vec<Vec<u16>> = (0..=MEN).map(|own| small_sets(16 - own)).collect();
        for (own, sets) in opposing.iter().enumerate() {
            let mut ranks = vec![0; 1 << (16 - own)];
            (0..)
                .zip(sets)
                .for_each(|(rank, &set)| ranks[usize::from(set)] = rank);
            index.ranks.push(ranks);
        }
        for layer in 0..LAYERS {
            let most = MEN - u32::from(hands(layer)[1]);
            let size = |own: &u16| {
                opposing[own.count_ones() as usize].partition_point(|set| set.count_ones() <= most)
            };
            let sizes: Vec<usize> = index.movers(layer).iter().map(size).collect();
            let starts = sizes.into_iter().map(|size| {
                index.len += size;
                (index.len - size) as u32
            });
            let starts = starts.collect();
            index.starts.push(starts);
        }
        index
    }

    /// The length of the array. Places of positions that are not their own least image go unused.
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    fn image(&self, symmetry: usize, set: u16) -> u16 {
        let [low, high] = &self.images[symmetry];
        low[usize::from(set & 255)] | high[usize::from(set >> 8)]
    }

    /// The class of a position and the least image of its opposing men.
    #[inline]
    fn least(&self, [own, other]: Men) -> (usize, u16) {
        let (class, mut ways) = self.classes[usize::from(own)];
        let mut least = u16::MAX;
        while ways != 0 {
            least = least.min(self.image(ways.trailing_zeros() as usize, other));
            ways &= ways - 1;
        }
        (class.into(), least)
    }

    #[inline]
    pub fn place(&self, layer: u8, men: Men) -> usize {
        let (class, other) = self.least(men);
        let own = self.members[class];
        let ([free_low, free_high], [low, high]) = ((!own).to_le_bytes(), other.to_le_bytes());
        let pack =
            |mask: u8, byte: u8| usize::from(self.packed[usize::from(mask)][usize::from(byte)]);
        let packed = pack(free_low, low) | pack(free_high, high) << free_low.count_ones();
        self.starts[usize::from(layer)][class] as usize
            + usize::from(self.ranks[own.count_ones() as usize][packed])
    }

    /// One set of mover's men from each class that occurs in the layer.
    pub fn movers(&self, layer: u8) -> &[u16] {
        let most = MEN - u32::from(hands(layer)[0]);
        &self.members[..self.members.partition_point(|set| set.count_ones() <= most)]
    }

    /// The layer's positions with these mover's men, one for each place.
    pub fn positions(&self, layer: u8, own: u16) -> impl Iterator<Item = Men> {
        let most = MEN - u32::from(hands(layer)[1]);
        let sets = subsets(!own).filter(move |other| other.count_ones() <= most);
        sets.map(move |other| [own, other])
            .filter(|&men| self.least(men).1 == men[1])
    }
}

pub fn subsets(set: u16) -> impl Iterator<Item = u16> {
    std::iter::successors(Some(set), move |&subset| {
        (subset != 0).then(|| (subset - 1) & set)
    })
}
