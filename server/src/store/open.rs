//! Opens a database: locks its folder, refuses what is damaged or newer, and migrates what is older.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read, Seek, SeekFrom},
    path::Path,
};

use rusqlite::{Connection, config::DbConfig};

use super::{
    Db, StoreError,
    db::Lock,
    migrations::{self, APPLICATION_ID, migrate},
};
use crate::private;

pub const FILE: &str = "parlor.db";
const WAL: &str = "parlor.db-wal";
/// Checking every page of a larger file would hold up the start; damage there is reported when it is read.
const CHECK_UP_TO: u64 = 64 << 20;

/// A commit writes whole pages, and most commits change a few dozen bytes.
const PAGE: u64 = 1024;
/// A checkpoint begins at this many pages.
pub(super) const WAL_PAGES: u64 = 8000;
/// At this many, a commit makes one itself.
const MOST_WAL_PAGES: u64 = 4 * WAL_PAGES;
pub(super) const SYNCED: &str = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON";

impl Db {
    /// A database that lives in an unnamed temporary file once it outgrows its cache, and goes with the process.
    pub fn temporary() -> Result<Self, StoreError> {
        let mut sql = Connection::open("")?;
        sql.execute_batch("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")?;
        migrate(&mut sql, 0)?;
        Self::new(sql, None)
    }

    pub fn open(folder: &Path) -> Result<Self, StoreError> {
        private::create_folder(folder)?;
        let lock = private::open_lock(&folder.join("lock"))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => StoreError::InUse,
            TryLockError::Error(error) => error.into(),
        })?;
        let (lock, path) = (Lock(lock), folder.join(FILE));
        if !path.exists() {
            private::create_file(&path)?;
        }
        // Closing would fold a left-over write-ahead log into a file that we may be about to refuse.
        let has_log = folder.join(WAL).exists();
        let mut sql = Connection::open(&path)?;
        sql.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log)?;
        let version = inspect(&sql, fs::metadata(&path)?.len())?;
        sql.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
        sql.execute_batch(&format!(
            "PRAGMA page_size = {PAGE}; PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = {MOST_WAL_PAGES};
            {SYNCED}"
        ))?;
        migrate(&mut sql, version)?;
        Self::new(sql, Some((path, lock)))
    }
}

/// Fills an open database's write-ahead log with zeros up to its working size. SQLite ignores them, and a sync
/// takes half as long when the file need not grow. Nothing may be committing meanwhile.
pub fn reserve_wal(folder: &Path) -> io::Result<()> {
    const FRAME_HEADER: u64 = 24;
    let mut wal = File::options().write(true).open(folder.join(WAL))?;
    // It goes on growing while a checkpoint runs.
    let pages = WAL_PAGES + WAL_PAGES / 8;
    let len = wal.seek(SeekFrom::End(0))?;
    let mut zeros = io::repeat(0).take((pages * (FRAME_HEADER + PAGE)).saturating_sub(len));
    // A disk that is nearly full needs its room for the database.
    io::copy(&mut zeros, &mut wal).inspect_err(|_| drop(wal.set_len(len)))?;
    wal.sync_all()
}

/// The schema's version, if the file is a sound database of ours. Writes nothing.
fn inspect(sql: &Connection, bytes: u64) -> Result<usize, StoreError> {
    let number = |query| sql.query_row(query, [], |row| row.get::<_, i64>(0));
    let (owner, version) = (
        number("PRAGMA application_id")?,
        number("PRAGMA user_version")?,
    );
    if owner == i64::from(APPLICATION_ID) && version > migrations::VERSION as i64 {
        return Err(StoreError::Newer {
            found: version,
            known: migrations::VERSION,
        });
    }
    let is_empty = number("SELECT count(*) FROM sqlite_schema")? == 0 && version == 0;
    // SQLite takes a file of one byte for an empty one.
    if bytes == 1 || !is_empty && (owner != i64::from(APPLICATION_ID) || version < 1) {
        return Err(StoreError::Damaged("it is not a Parlor database".into()));
    }
    if bytes <= CHECK_UP_TO {
        let finding: String = sql.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
        if finding != "ok" {
            return Err(StoreError::Damaged(finding.replace('\n', " ")));
        }
    }
    Ok(version as usize)
}

/// Copies a running server's database to a new file, as of one moment.
pub fn back_up(folder: &Path, target: &Path) -> Result<(), StoreError> {
    let copy = private::create_file(target)?;
    let copied = Connection::open(folder.join(FILE))
        .and_then(|sql| sql.execute("VACUUM INTO ?", [target.to_string_lossy()]));
    if let Err(error) = copied {
        fs::remove_file(target)?;
        return Err(error.into());
    }
    Ok(copy.sync_all()?)
}
