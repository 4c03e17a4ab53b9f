//! Numbers the sets of a few points, and lists them.

use parlor_protocol::morris::Points;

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

/// Quicker than `count_ones` where that is not one instruction, as in a default build for x86-64.
#[inline]
fn count(byte: u8) -> usize {
    static COUNTS: [u8; 256] = {
        let (mut counts, mut byte) = ([0; 256], 0);
        while byte < 256 {
            counts[byte] = byte.count_ones() as u8;
            byte += 1;
        }
        counts
    };
    COUNTS[usize::from(byte)].into()
}

/// A set's number among those of its size, which is at most [`MOST`]. The sets of the lowest points come first.
#[inline]
pub fn rank(set: Points) -> usize {
    let [low, middle, high, _] = set.bits().to_le_bytes();
    let part =
        |place: usize, below: usize, byte: u8| RANKS[place][below % (MOST + 1)][usize::from(byte)];
    let below_high = count(low) + count(middle);
    (part(0, 0, low) + part(1, count(low), middle) + part(2, below_high, high)) as usize
}

/// Numbers the sets that keep off some points.
#[derive(Debug, Clone, Copy)]
pub struct Ranker {
    /// For each byte of a set: how to push its free points together, and the free points below it.
    bytes: [(&'static [u8; 256], usize); 3],
}

impl Ranker {
    #[inline]
    pub fn beside(taken: Points) -> Self {
        let [low, middle, high, _] = (!taken.bits()).to_le_bytes();
        let below = [
            (low, 0),
            (middle, count(low)),
            (high, count(low) + count(middle)),
        ];
        let bytes = below.map(|(free, below)| (&PACKED[usize::from(free)], below));
        Self { bytes }
    }

    /// The set's number among those of its size.
    #[inline]
    pub fn rank(&self, set: Points) -> usize {
        let parts = self.bytes.iter().zip(set.bits().to_le_bytes());
        let packed =
            parts.map(|((packed, below), byte)| u32::from(packed[usize::from(byte)]) << below);
        rank(Points::from_bits(packed.sum()))
    }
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
                assert_eq!(Ranker::beside(taken).rank(set), next);
                next += 1;
            });
            assert_eq!(next, choose(18, size));
        }
    }
}
