//! Which tables stay in memory.

use std::time::{Duration, Instant};

/// How many tables are in memory at most, with one that is being read or built.
const ROOM: usize = 2;

/// Tables by their keys, the least recently used first.
pub struct Resident<K, T>(Vec<(K, T, Instant)>);

impl<K, T> Default for Resident<K, T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: PartialEq, T: Clone> Resident<K, T> {
    /// The table, which now counts as used.
    pub fn get(&mut self, key: K, now: Instant) -> Option<T> {
        let index = self.0.iter().position(|(own, ..)| *own == key)?;
        let (_, table, _) = self.0.remove(index);
        self.put(key, table.clone(), now);
        Some(table)
    }

    /// The table, which does not count as used.
    pub fn peek(&self, key: K) -> Option<T> {
        let (_, table, _) = self.0.iter().find(|(own, ..)| *own == key)?;
        Some(table.clone())
    }

    /// Says whether there is room for one more, if need be in place of one that has been `idle` for so long.
    pub fn make_room(&mut self, idle: Duration, now: Instant) -> bool {
        if self.0.len() >= ROOM && now.duration_since(self.0[0].2) >= idle {
            self.0.remove(0);
        }
        self.0.len() < ROOM
    }

    /// Takes the room that was made.
    pub fn put(&mut self, key: K, table: T, now: Instant) {
        self.0.push((key, table, now));
    }

    /// Drops those that have been `idle` for so long.
    pub fn clear(&mut self, idle: Duration, now: Instant) {
        self.0.retain(|(.., used)| now.duration_since(*used) < idle);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const IDLE: Duration = Duration::from_secs(60);

    #[test]
    fn of_many_deals_at_once_the_first_keep_their_tables_until_they_fall_idle() {
        let (mut resident, start) = (Resident::default(), Instant::now());
        let mut play = |deals: std::ops::Range<u32>, seconds| {
            let now = start + Duration::from_secs(seconds);
            let mut has_table = |&deal: &u32| {
                if resident.get(deal, now).is_none() && resident.make_room(IDLE, now) {
                    resident.put(deal, (), now);
                }
                resident.get(deal, now).is_some()
            };
            deals.filter(&mut has_table).collect::<Vec<_>>()
        };
        assert_eq!(play(0..50, 0), [0, 1]);
        assert_eq!(play(0..50, 59), [0, 1]);
        assert_eq!(play(1..50, 118), [1]);
        assert_eq!(play(1..50, 119), [1, 2]);
        assert_eq!(play(0..50, 120), [1, 2]);
    }

    #[test]
    fn clearing_keeps_what_was_used_lately() {
        let (mut resident, start) = (Resident::default(), Instant::now());
        resident.put("old", (), start);
        resident.put("used", (), start);
        resident.get("used", start + IDLE / 2);
        assert!(resident.peek("old").is_some());
        resident.clear(IDLE, start + IDLE);
        let kept = ["old", "used"].map(|key| resident.get(key, start + IDLE).is_some());
        assert_eq!(kept, [false, true]);
    }
}
