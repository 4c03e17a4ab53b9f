use rand_chacha::{
    ChaCha8Rng,
    rand_core::{RngCore, SeedableRng},
};

/// Keeps the uses of one seed apart, so that a draw for one never moves another.
#[derive(Debug, Clone, Copy)]
pub enum Stream {
    /// Cards dealt and maps laid out.
    Layout,
    /// Monsters' health and elixirs.
    Rolls,
    /// A computer's choice at this ply. Nothing has to be stored to repeat it after a restart.
    Computer(u32),
    /// An expedition's maps.
    Expedition,
}

/// Repeatable dice. Stored matches depend on every draw, so the way from ChaCha's words to a range is
/// spelled out here instead of left to a library that may change it.
#[derive(Debug, Clone)]
pub struct Dice(ChaCha8Rng);

impl Dice {
    /// Dice that give the same draws for the same seed and stream, on every machine.
    pub fn new(seed: u64, stream: Stream) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(match stream {
            Stream::Layout => 0,
            Stream::Rolls => 1,
            Stream::Computer(ply) => 2 + u64::from(ply),
            Stream::Expedition => u64::MAX,
        });
        Self(generator)
    }

    /// A number below `bound`, or 0 if that is 0. The bias is under `bound` parts in 2^64.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// One of the items, each as likely; `None` if there are none.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    /// Puts the items in a random order, each order as likely.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn draws_never_change() {
        let draws = |stream| {
            let mut dice = Dice::new(7, stream);
            [(); 4].map(|()| dice.below(1000))
        };
        let all = [Stream::Layout, Stream::Rolls, Stream::Computer(0)].map(draws);
        assert_eq!(
            all,
            [
                [764, 465, 5, 301],
                [934, 281, 963, 796],
                [10, 194, 900, 611]
            ]
        );
    }
}
