//! The transposition table, shared by a search's threads without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    Upper,
    Lower,
    Exact,
}

#[derive(Debug, Clone, Copy)]
pub struct Entry {
    /// The best turn's code, or 0.
    pub best: u32,
    pub score: i16,
    pub depth: u8,
    pub bound: Bound,
}

/// Each slot holds `key ^ data` and `data`, so a slot that two threads tore matches no key.
pub struct Transpositions(Box<[[AtomicU64; 2]]>);

impl Transpositions {
    /// A table of `2^bits` slots, 16 bytes each.
    pub fn new(bits: u32) -> Self {
        Self((0..1usize << bits).map(|_| Default::default()).collect())
    }

    /// A table to suit a search of this many nodes, of 16 MB at most.
    pub fn for_nodes(nodes: u64) -> Self {
        Self::new(nodes.max(1).ilog2().clamp(12, 20))
    }

    /// Forgets everything.
    pub fn clear(&self) {
        self.0
            .as_flattened()
            .iter()
            .for_each(|word| word.store(0, Relaxed));
    }

    #[inline]
    fn slot(&self, key: u64) -> &[AtomicU64; 2] {
        &self.0[key as usize & (self.0.len() - 1)]
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Entry> {
        let [check, data] = self.slot(key).each_ref().map(|word| word.load(Relaxed));
        (check ^ data == key).then_some(Entry {
            best: data as u32,
            score: (data >> 32) as i16,
            depth: (data >> 48) as u8,
            bound: match data >> 56 {
                0 => Bound::Upper,
                1 => Bound::Lower,
                _ => Bound::Exact,
            },
        })
    }

    #[inline]
    pub fn put(
        &self,
        key: u64,
        Entry {
            best,
            score,
            depth,
            bound,
        }: Entry,
    ) {
        let data = u64::from(best)
            | u64::from(score as u16) << 32
            | u64::from(depth) << 48
            | (bound as u64) << 56;
        let [check, slot] = self.slot(key);
        check.store(key ^ data, Relaxed);
        slot.store(data, Relaxed);
    }
}
