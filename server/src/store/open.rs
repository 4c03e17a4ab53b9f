//! Opens a database: locks its folder, refuses what is damaged, incomplete or newer, and migrates what is older.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom, Write},
    path::Path,
};

use rusqlite::{Connection, OpenFlags, config::DbConfig};

use super::{
    Db, StoreError, backups,
    folder::{FILE, Folder, Lock, WAL},
    migrations::{self, APPLICATION_ID, migrate},
    watermark::{Progress, Watermark},
};
use crate::private;

/// Checking every page of a larger file would hold up the start; damage there is reported when it is read.
const CHECK_UP_TO: u64 = 8 << 20;

/// A commit writes whole pages, and most commits change a few dozen bytes.
const PAGE: u64 = 1024;
/// A checkpoint begins at this many pages.
pub(super) const WAL_PAGES: u64 = 8000;
/// At this many, a commit makes one itself.
const MOST_WAL_PAGES: u64 = 4 * WAL_PAGES;
pub(super) const SYNCED: &str = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON";

/// Without the flag to create it, so that a database which has gone is never replaced by an empty one.
pub(super) const EXISTING: OpenFlags =
    OpenFlags::SQLITE_OPEN_READ_WRITE.union(OpenFlags::SQLITE_OPEN_NO_MUTEX);
/// SQLite's way to keep the write-ahead log's index in this process's own memory. It locks other processes out.
const UNSHARED: &str = "unix-excl";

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
        let lock = Lock::take(folder)?;
        create_if_new(folder)?;
        let path = folder.join(FILE);
        let (sql, progress) = match prepare(Connection::open_with_flags(&path, EXISTING)?, folder) {
            // SQLite's error does not tell these two apart.
            Err(StoreError::NoSharedMemory(_) | StoreError::DiskFull) if cfg!(unix) => {
                let why = match is_full(folder) {
                    true => "the disk is full",
                    false => "this file system cannot share memory",
                };
                tracing::warn!("{why}, so no other program can read the database");
                prepare(
                    Connection::open_with_flags_and_vfs(&path, EXISTING, UNSHARED)?,
                    folder,
                )?
            }
            prepared => prepared?,
        };
        Self::new(sql, Some(Folder::new(folder, lock, progress)?))
    }
}

/// Whether the folder has no room for a file as large as SQLite's shared memory.
fn is_full(folder: &Path) -> bool {
    use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
    let written =
        tempfile::tempfile_in(folder).and_then(|mut file| file.write_all(&vec![0; 32 << 10]));
    written.is_err_and(|error| matches!(error.kind(), StorageFull | QuotaExceeded | FileTooLarge))
}

/// Makes the database's file, in a folder that has never had one. This comes before SQLite, which would delete the
/// write-ahead log of an empty database.
fn create_if_new(folder: &Path) -> Result<(), StoreError> {
    let len = |path: &Path| match fs::metadata(path) {
        Ok(file) => Ok(Some(file.len())),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    };
    let path = folder.join(FILE);
    let was_used = len(&Watermark::path(folder))?.is_some() || len(&folder.join(WAL))? > Some(0);
    match len(&path)? {
        None if was_used => Err(StoreError::Damaged(format!("{FILE} is missing"))),
        Some(0) if was_used => Err(StoreError::Damaged(format!("{FILE} has been emptied"))),
        None => Ok(private::create_file(&path).map(drop)?),
        Some(_) => Ok(()),
    }
}

/// Checks a database, and only then brings it to today's schema and settings.
fn prepare(mut sql: Connection, folder: &Path) -> Result<(Connection, Progress), StoreError> {
    // Closing would fold a left-over write-ahead log into a file that we may be about to refuse.
    let has_log = folder.join(WAL).exists();
    sql.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log)?;
    let version = inspect(&sql, &folder.join(FILE))?;
    if version > 0 {
        Watermark::check(folder, progress(&sql)?)?;
    }
    sql.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;

    if (1..migrations::VERSION).contains(&version) {
        backups::keep_before_migration(&sql, folder, version)?;
    }
    // A new database gets its tables before it gets a log, so that a file without tables is always damage.
    sql.execute_batch(&format!("PRAGMA page_size = {PAGE}; {SYNCED}"))?;
    migrate(&mut sql, version)?;
    sql.execute_batch(&format!(
        "PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = {MOST_WAL_PAGES}"
    ))?;
    let progress = progress(&sql)?;
    Ok((sql, progress))
}

fn progress(sql: &Connection) -> Result<Progress, StoreError> {
    let query = "SELECT id, (SELECT ifnull(max(commit_number), 0) FROM journal) FROM server";
    let (id, commit) = sql.query_row(query, [], |row| row.try_into())?;
    Ok(Progress {
        server: u128::from_be_bytes(id),
        commit,
    })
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
fn inspect(sql: &Connection, path: &Path) -> Result<usize, StoreError> {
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
    // Only now has SQLite undone whatever a crash left half written.
    let bytes = fs::metadata(path)?.len();
    let is_empty = number("SELECT count(*) FROM sqlite_schema")? == 0 && version == 0;
    // SQLite takes a file of one byte for an empty one.
    if bytes == 1 || !is_empty && (owner != i64::from(APPLICATION_ID) || version < 1) {
        return Err(StoreError::Damaged("it is not a Parlor database".into()));
    }
    if is_empty && bytes > 0 {
        return Err(StoreError::Damaged(format!(
            "it has no tables, so {WAL} is damaged or missing"
        )));
    }
    if bytes <= CHECK_UP_TO {
        let finding: String = sql.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
        if finding != "ok" {
            return Err(StoreError::Damaged(finding.replace('\n', " ")));
        }
    }
    Ok(version as usize)
}
