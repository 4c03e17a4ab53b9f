//! How an Onitama table is stored: for each place, in how many of the opponent's moves it is lost.
//!
//! Half a byte says it, or that the place is not lost. The few longer losses follow in a list, sorted by place.

/// In half a byte: the loss is in the list.
const LISTED: u8 = 15;

/// A place, with its highest byte first, and its moves.
type Listed = [u8; 5];

pub struct Losses {
    bytes: Vec<u8>,
    /// Where the list starts.
    list: usize,
}

/// Records the losses in a range of places.
pub struct Recorder<'a> {
    first: u32,
    nibbles: &'a mut [u8],
    pub listed: Vec<Listed>,
}

impl<'a> Recorder<'a> {
    /// `nibbles` starts at the place `first`.
    pub fn new(first: u32, nibbles: &'a mut [u8]) -> Self {
        let listed = Vec::new();
        Self {
            first,
            nibbles,
            listed,
        }
    }

    #[inline]
    pub fn record(&mut self, place: u32, moves: u8) {
        self.nibbles[(place - self.first) as usize / 2] |= moves.min(LISTED) << (place % 2 * 4);
        if moves >= LISTED {
            let [a, b, c, d] = place.to_be_bytes();
            self.listed.push([a, b, c, d, moves]);
        }
    }
}

impl Losses {
    /// From what recorders wrote, and their lists in the order of their ranges.
    pub fn new(mut bytes: Vec<u8>, lists: Vec<Vec<Listed>>) -> Self {
        let list = bytes.len();
        bytes.reserve_exact(lists.iter().map(|it| it.as_flattened().len()).sum());
        for mut listed in lists {
            listed.sort_unstable();
            bytes.extend(listed.as_flattened());
        }
        Self { bytes, list }
    }

    /// Those of so many places that had these [`bytes`](Self::bytes).
    pub fn from_bytes(places: u32, bytes: Vec<u8>) -> Option<Self> {
        let list = places as usize / 2;
        (list <= bytes.len()).then_some(Self { bytes, list })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// `None` if the place is not lost.
    #[inline]
    pub fn moves(&self, place: u32) -> Option<u8> {
        match self.bytes[place as usize / 2] >> (place % 2 * 4) & 15 {
            0 => None,
            LISTED => {
                let list: &[Listed] = self.bytes[self.list..].as_chunks().0;
                let key = |&[a, b, c, d, _]: &Listed| u32::from_be_bytes([a, b, c, d]);
                Some(list[list.binary_search_by_key(&place, key).ok()?][4])
            }
            moves => Some(moves),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_and_long_losses_are_read_back_from_their_bytes() {
        let mut nibbles = vec![0; 4];
        let (low, high) = nibbles.split_at_mut(1);
        let [mut low, mut high] = [Recorder::new(0, low), Recorder::new(2, high)];
        low.record(1, 15);
        for (place, moves) in [(7, 255), (2, 14), (3, 1), (4, 16)] {
            high.record(place, moves);
        }
        let lists = vec![low.listed, high.listed];
        let bytes = Losses::new(nibbles, lists).bytes().to_vec();
        let losses = Losses::from_bytes(8, bytes).unwrap();
        let read = std::array::from_fn(|place| losses.moves(place as u32).unwrap_or(0));
        assert_eq!(read, [0, 15, 14, 1, 16, 0, 0, 255]);
    }
}
