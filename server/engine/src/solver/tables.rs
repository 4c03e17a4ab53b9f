//! The ending tables that an engine has, and how it comes by more.

use std::{
    io,
    path::PathBuf,
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use super::{Ending, EndingTable, folder::Folder, memory::free_memory, resident::Resident};

/// A table that was used this lately keeps its room in memory, so that many deals do not take turns to be built.
const IN_USE: Duration = Duration::from_secs(60);
/// The bytes of memory that a table leaves free, for the server and for other programs.
const LEFT_FREE: u64 = 250_000_000;

/// What [`Tables::prepare`] did.
#[derive(Debug)]
pub enum Prepared {
    /// The table was in memory, or in the cache.
    Found,
    /// It was built. The result is that of caching it; it is ready either way.
    Built(io::Result<()>),
    /// Other tables fill the memory, and are in use.
    NoRoom,
    /// The machine or its container has too little memory free.
    NoMemory,
    /// Another program that shares the cache is building a table.
    Busy,
}

/// At most two ending tables in memory, and a cache of at most 2 GB on disk.
///
/// A search uses the tables in memory, and never waits for one. They get there only by [`load`](Self::load),
/// [`try_load`](Self::try_load) and [`prepare`](Self::prepare).
pub struct Tables {
    folder: Option<Folder>,
    resident: Mutex<Resident<Ending, EndingTable>>,
    /// Held while a table is read or built.
    fetching: Mutex<()>,
    /// The table that [`prepare`](Self::prepare) is building, and how far it is in percent.
    building: Mutex<Option<(Ending, u8)>>,
    free_memory: fn() -> Option<u64>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Tables {
    pub(crate) fn new(folder: Option<PathBuf>) -> Self {
        Self {
            folder: folder.map(Folder),
            resident: Mutex::default(),
            fetching: Mutex::default(),
            building: Mutex::default(),
            free_memory,
        }
    }

    pub(crate) fn get(&self, ending: Ending) -> Option<EndingTable> {
        lock(&self.resident).get(ending, Instant::now())
    }

    pub(crate) fn peek(&self, ending: Ending) -> Option<EndingTable> {
        lock(&self.resident).peek(ending)
    }

    fn make_room(&self, idle: Duration) -> bool {
        lock(&self.resident).make_room(idle, Instant::now())
    }

    fn can_spare(&self, bytes: u64) -> bool {
        (self.free_memory)().is_none_or(|free| free >= bytes + LEFT_FREE)
    }

    fn put(&self, ending: Ending, table: EndingTable) {
        lock(&self.resident).put(ending, table, Instant::now());
    }

    /// Takes the room that was made, if the cache has the table and the memory can be spared.
    fn read(&self, ending: Ending) -> bool {
        if !self.can_spare(ending.size()) {
            return false;
        }
        let table = self.folder.as_ref().and_then(|folder| folder.read(ending));
        table.map(|table| self.put(ending, table)).is_some()
    }

    /// Reads the table if the cache has it, if need be in place of the one used longest ago, and says whether
    /// it is now in memory.
    pub fn load(&self, ending: Ending) -> bool {
        let _fetching = lock(&self.fetching);
        self.load_over(ending, Duration::ZERO)
    }

    /// Reads the table if the cache has it, unless that means waiting for another or displacing one in use.
    pub fn try_load(&self, ending: Ending) {
        if let Ok(_fetching) = self.fetching.try_lock() {
            self.load_over(ending, IN_USE);
        }
    }

    fn load_over(&self, ending: Ending, idle: Duration) -> bool {
        let is_cached = || self.path(ending).is_some_and(|path| path.exists());
        self.get(ending).is_some() || (is_cached() && self.make_room(idle) && self.read(ending))
    }

    /// Reads the table, or else builds it on all cores, which takes seconds. Programs that share a cache
    /// build one table at a time.
    pub fn prepare(&self, ending: Ending) -> Prepared {
        let _fetching = lock(&self.fetching);
        if self.get(ending).is_some() {
            return Prepared::Found;
        }
        if !self.make_room(IN_USE) {
            return Prepared::NoRoom;
        }
        if self.read(ending) {
            return Prepared::Found;
        }
        if !self.can_spare(ending.peak()) {
            return Prepared::NoMemory;
        }
        let turn = self.folder.as_ref().map(Folder::try_lock).transpose();
        if matches!(&turn, Err(error) if error.kind() == io::ErrorKind::WouldBlock) {
            return Prepared::Busy;
        }
        let report =
            |done: f32| *lock(&self.building) = Some((ending, (100.0 * done).min(99.0) as u8));
        report(0.0);
        let table = EndingTable::build(ending, &report);
        self.put(ending, table.clone());
        *lock(&self.building) = None;
        Prepared::Built(turn.and_then(|_turn| self.store(ending, &table)))
    }

    /// How far this table is, in percent, while it is being built.
    pub fn progress(&self, ending: Ending) -> Option<u8> {
        let (building, percent) = (*lock(&self.building))?;
        (building == ending).then_some(percent)
    }

    /// Builds the table afresh and caches it, without keeping it in memory. It returns the time of the building.
    pub(crate) fn rebuild(
        &self,
        ending: Ending,
        progress: &dyn Fn(f32),
    ) -> io::Result<(EndingTable, Duration)> {
        let _turn = self.folder.as_ref().map(Folder::lock).transpose()?;
        let started = Instant::now();
        let table = EndingTable::build(ending, progress);
        let time = started.elapsed();
        self.store(ending, &table)?;
        Ok((table, time))
    }

    fn store(&self, ending: Ending, table: &EndingTable) -> io::Result<()> {
        let write = |folder: &Folder| folder.write(ending, table);
        self.folder.as_ref().map_or(Ok(()), write)
    }

    /// Where the table is cached, or would be.
    pub fn path(&self, ending: Ending) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.path(ending))
    }

    /// Frees the memory of the tables that no search has used for so long.
    pub fn clear(&self, idle: Duration) {
        lock(&self.resident).clear(idle, Instant::now());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_memory(folder: PathBuf, free_memory: fn() -> Option<u64>) -> Tables {
        Tables {
            free_memory,
            ..Tables::new(Some(folder))
        }
    }

    #[test]
    fn nothing_is_built_while_another_program_builds() {
        let place = tempfile::tempdir().unwrap();
        let folder = place.path().join("endings");
        let _theirs = Folder(folder.clone()).lock().unwrap();
        let prepared = with_memory(folder, || None).prepare(Ending::Nine);
        assert!(matches!(prepared, Prepared::Busy));
    }

    #[test]
    fn a_small_machine_neither_builds_a_table_nor_reads_one() {
        let place = tempfile::tempdir().unwrap();
        let small = with_memory(place.path().into(), || Some(512_000_000));
        assert!(matches!(small.prepare(Ending::Nine), Prepared::NoMemory));

        // Reading this file would remove it.
        let tiny = with_memory(place.path().into(), || Some(256_000_000));
        let path = tiny.path(Ending::Nine).unwrap();
        std::fs::write(&path, "no table").unwrap();
        assert!(!tiny.load(Ending::Nine));
        assert!(path.exists());
    }

    #[test]
    fn a_damaged_file_is_removed_so_that_it_is_read_only_once() {
        let place = tempfile::tempdir().unwrap();
        let tables = with_memory(place.path().into(), || None);
        let path = tables.path(Ending::Nine).unwrap();
        std::fs::write(&path, "no table").unwrap();
        assert!(!tables.load(Ending::Nine));
        assert!(!path.exists());
    }
}
