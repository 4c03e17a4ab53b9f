//! Numbers the sets of a few points, and lists them.

use parlor_protocol::morris::{Point, Points};

/// The most men that a side has in any table.
pub const MOST: usize = 7;

/// The ways to choose `k` of `n`.
pub const fn choose(n: usize, k: usize) -> usize {
    let (mut ways, mut chosen) = (1, 0);
    while chosen < k {
        ways = ways * n.saturating_sub(chosen) / (chosen + 1);
        chosen += 1;
    }
    ways
}

/// What a byte adds to a set's rank, by the byte's place and the number of members below it.
static RANKS: [[[u32; 256]; MOST + 1]; 3] = {
    let mut ranks = [[[0; 256]; MOST + 1]; 3];
    let mut slot = 0;
    while slot < 3 * (MOST + 1) * 256 {
        let (place, below, byte) = (slot / 256 / (MOST + 1), slot / 256 % (MOST + 1), slot % 256);
        if byte > 0 {
            let (highest, members) = (byte.ilog2() as usize, byte.count_ones() as usize);
            ranks[place][below][byte] = ranks[place][below][byte ^ (1 << highest)]
                + choose(8 * place + highest, below + members) as u32;
        }
        slot += 1;
    }
    ranks
};

/// By mask and byte: the byte's bits under the mask, pushed together.
static PACKED: [[u8; 256]; 256] = {
    let mut packed = [[0; 256]; 256];
    let mut slot = 256;
    while slot < 256 * 256 {
        let (mask, byte) = (slot / 256, slot % 256);
        let rest = packed[mask >> 1][byte >> 1];
        packed[mask][byte] = if mask & 1 == 0 {
            rest
        } else {
            rest << 1 | byte as u8 & 1
        };
        slot += 1;
    }
    packed
};

#[inline]
fn count(byte: u8) -> usize {
    PACKED[usize::from(byte)][255].trailing_ones() as usize
}

/// A set's number among those of its size, which is at most [`MOST`]. The sets of the lowest points come first.
#[inline]
pub fn rank(set: Points) -> usize {
    let [low, middle, high, _] = set.bits().to_le_bytes();
    let part = |place: usize, below: usize, byte: u8| RANKS[place][below][usize::from(byte)];
    let below_high = count(low) + count(middle);
    (part(0, 0, low) + part(1, count(low), middle) + part(2, below_high, high)) as usize
}

/// The set's number among those of its size that keep off the `taken` points.
#[inline]
pub fn rank_beside(set: Points, taken: Points) -> usize {
    let (free, bytes) = ((!taken.bits()).to_le_bytes(), set.bits().to_le_bytes());
    let packed = (0..Point::COUNT / 8).rev().fold(0, |packed, place| {
        let part = PACKED[usize::from(free[place])][usize::from(bytes[place])];
        packed << count(free[place]) | u32::from(part)
    });
    rank(Points::from_bits(packed))
}

/// Visits each set of `size` of these points, in the order of their ranks.
pub fn for_each_subset(points: Points, size: u32, visit: &mut impl FnMut(Points)) {
    fn extend(chosen: Points, rest: Points, size: u32, visit: &mut impl FnMut(Points)) {
        if size == 0 {
            return visit(chosen);
        }
        let mut lower = Points::EMPTY;
        for highest in rest {
            extend(chosen | highest, lower, size - 1, visit);
            lower = lower | highest;
        }
    }
    extend(Points::EMPTY, points, size, visit);
}

#[cfg(test)]
mod tests {
    use parlor_protocol::morris::Shape;

    use super::*;

    #[test]
    fn subsets_come_in_the_order_of_their_ranks() {
        let taken = Points::from_bits(0x81_0a14);
        for size in 0..=MOST {
            let mut next = 0;
            for_each_subset(Shape::Nine.points() - taken, size as u32, &mut |set| {
                assert_eq!(rank_beside(set, taken), next);
                next += 1;
            });
            assert_eq!(next, choose(18, size));
        }
    }
}
