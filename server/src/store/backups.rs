//! The copies of its database that a server keeps by itself: one a day, and one before each migration.

use std::{
    cmp::Reverse,
    fs, io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use jiff::{Timestamp, civil::Date, tz::TimeZone};
use rusqlite::Connection;

use super::{
    StoreError,
    folder::{FILE, WAL},
    open::EXISTING,
};
use crate::private;

const FOLDER: &str = "backups";
/// A copy has this name until it is whole.
const UNFINISHED: &str = "unfinished";

/// The newest backup is kept whatever its age or size. The others must keep within all three of these.
const MOST_DAILY: usize = 7;
const MOST_DAYS: i32 = 30;
const MOST_BYTES: u64 = 1_000_000_000;
/// No daily backup is made that would leave less room than this for the games.
const SPARE_BYTES: u64 = 100_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Occasion {
    /// Before the database left this version of the schema.
    Migration(usize),
    Daily,
}

#[derive(Debug, Clone)]
pub struct Backup {
    pub path: PathBuf,
    pub bytes: u64,
    pub made: SystemTime,
    /// From its name, which outlasts a careless copy of the folder.
    date: Date,
    occasion: Occasion,
}

impl Backup {
    /// `None` for any file that the server did not name. Those are the owner's, and are left alone.
    fn at(path: PathBuf) -> Option<Self> {
        let name = path.file_name()?.to_str()?.strip_suffix(".db")?;
        let (date, occasion) = name.split_once('_')?;
        let occasion = match occasion {
            "daily" => Occasion::Daily,
            _ => Occasion::Migration(occasion.strip_prefix("schema-")?.parse().ok()?),
        };
        let (date, file) = (date.parse().ok()?, fs::metadata(&path).ok()?);
        Some(Self {
            bytes: file.len(),
            made: file.modified().ok()?,
            date,
            occasion,
            path,
        })
    }

    /// The schema that it has, if it was made to go back to that.
    pub fn old_schema(&self) -> Option<usize> {
        match self.occasion {
            Occasion::Migration(schema) => Some(schema),
            Occasion::Daily => None,
        }
    }
}

/// Those in a data folder, the newest first.
pub fn list(data: &Path) -> Vec<Backup> {
    let entries = fs::read_dir(data.join(FOLDER)).into_iter().flatten();
    let paths = entries.flatten().map(|entry| entry.path());
    let mut backups: Vec<Backup> = paths.filter_map(Backup::at).collect();
    backups.sort_by_key(|backup| Reverse((backup.date, backup.occasion)));
    backups
}

/// The size of the database, with its write-ahead log.
pub fn database_bytes(data: &Path) -> u64 {
    let files = [FILE, WAL].map(|name| fs::metadata(data.join(name)));
    files.into_iter().flatten().map(|file| file.len()).sum()
}

pub fn today() -> Date {
    TimeZone::UTC.to_datetime(Timestamp::now()).date()
}

/// Copies a running server's database to a new file, as of one moment.
pub fn back_up(data: &Path, target: &Path) -> Result<(), StoreError> {
    copy(
        &Connection::open_with_flags(data.join(FILE), EXISTING)?,
        target,
    )
}

/// Makes this day's backup of a running server's database and returns its path, unless there is one already.
pub fn keep_daily(data: &Path, today: Date) -> Result<Option<PathBuf>, StoreError> {
    // Also on a full disk, what is too old has to go.
    prune(data, today)?;
    // One from before a migration counts too. A second copy of a large database would push it out at once.
    if list(data).iter().any(|backup| backup.date == today) {
        return Ok(None);
    }
    if fs4::available_space(data)? < database_bytes(data) + SPARE_BYTES {
        return Err(StoreError::Failed("the disk is nearly full".into()));
    }
    let sql = Connection::open_with_flags(data.join(FILE), EXISTING)?;
    keep(&sql, data, today, Occasion::Daily).map(Some)
}

pub(super) fn keep_before_migration(
    sql: &Connection,
    data: &Path,
    schema: usize,
) -> Result<(), StoreError> {
    let path = keep(sql, data, today(), Occasion::Migration(schema)).map_err(|error| {
        StoreError::Failed(format!(
            "it must be backed up before it is upgraded, and that failed: {error}"
        ))
    })?;
    tracing::info!("backed up to {} before the upgrade", path.display());
    Ok(())
}

fn keep(
    sql: &Connection,
    data: &Path,
    today: Date,
    occasion: Occasion,
) -> Result<PathBuf, StoreError> {
    let folder = data.join(FOLDER);
    private::create_folder(&folder)?;
    let path = folder.join(match occasion {
        Occasion::Daily => format!("{today}_daily.db"),
        Occasion::Migration(schema) => format!("{today}_schema-{schema}.db"),
    });
    // A crash may have left these behind.
    for name in [UNFINISHED.to_owned(), format!("{UNFINISHED}-journal")] {
        remove(&folder.join(name))?;
    }
    copy(sql, &folder.join(UNFINISHED))?;
    fs::rename(folder.join(UNFINISHED), &path)?;
    private::sync_folder(&folder)?;
    prune(data, today)?;
    Ok(path)
}

fn copy(sql: &Connection, target: &Path) -> Result<(), StoreError> {
    let file = private::create_file(target)?;
    if let Err(error) = sql.execute("VACUUM INTO ?", [target.to_string_lossy()]) {
        fs::remove_file(target)?;
        return Err(error.into());
    }
    Ok(file.sync_all()?)
}

fn prune(data: &Path, today: Date) -> io::Result<()> {
    // Either the clock was wrong for those that are dated ahead, or it is now. So neither kind pushes out the other.
    let (ahead, others): (Vec<_>, Vec<_>) = list(data).into_iter().partition(|it| it.date > today);
    prune_among(&ahead, today)?;
    prune_among(&others, today)
}

fn prune_among(backups: &[Backup], today: Date) -> io::Result<()> {
    let (mut bytes, mut dailies) = (0, 0);
    for (place, backup) in backups.iter().enumerate() {
        let is_daily = backup.occasion == Occasion::Daily;
        bytes += backup.bytes;
        dailies += usize::from(is_daily);
        let is_surplus = bytes > MOST_BYTES
            || (is_daily && dailies > MOST_DAILY)
            || (today - backup.date).get_days() >= MOST_DAYS;
        if place > 0 && is_surplus {
            remove(&backup.path)?;
        }
    }
    Ok(())
}

fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed,
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;
    use crate::store::Db;

    fn names(data: &Path) -> Vec<String> {
        let name = |it: Backup| it.path.file_stem().unwrap().to_str().unwrap().to_owned();
        list(data).into_iter().map(name).collect()
    }

    #[test]
    fn backups_keep_within_their_number_age_and_size_and_other_files_are_left() {
        let folder = tempfile::tempdir().unwrap();
        let data = folder.path();
        let db = Db::open(data).unwrap();
        let made_on = |day| keep_daily(data, date(2030, 1, day)).unwrap();
        let place = |name: &str| data.join(FOLDER).join(name);

        assert!(made_on(1).is_some() && made_on(1).is_none());
        for name in ["2030-01-01_schema-4.db", "mine.db", UNFINISHED] {
            fs::write(place(name), "x").unwrap();
        }
        assert!((2..=9).all(|day| made_on(day).is_some()));
        let dailies = (3..=9).rev().map(|day| format!("2030-01-0{day}_daily"));
        let expected: Vec<_> = dailies.chain(["2030-01-01_schema-4".into()]).collect();
        assert_eq!(names(data), expected);

        made_on(31);
        assert_eq!(names(data).last().unwrap(), "2030-01-04_daily");

        // A clock that has lost its time takes no backup with it.
        let before = names(data);
        keep_daily(data, date(1970, 1, 1)).unwrap();
        assert_eq!(names(data)[..before.len()], before);

        // It is sparse, and takes no room.
        let grown = fs::File::create(place("2030-01-08_daily.db")).unwrap();
        grown.set_len(MOST_BYTES).unwrap();
        drop(grown);
        made_on(31);
        assert_eq!(names(data), ["2030-01-31_daily", "2030-01-09_daily"]);

        fs::write(place("2030-02-01_schema-5.db"), "x").unwrap();
        assert_eq!(keep_daily(data, date(2030, 2, 1)).unwrap(), None);

        let newest = keep_daily(data, date(2031, 1, 1)).unwrap().unwrap();
        assert_eq!(names(data), ["2031-01-01_daily"]);
        assert!(place("mine.db").exists() && !place(UNFINISHED).exists());

        let restored = tempfile::tempdir().unwrap();
        fs::copy(newest, restored.path().join(FILE)).unwrap();
        let copy = Db::open(restored.path()).unwrap();
        assert_eq!(copy.identity().unwrap(), db.identity().unwrap());
    }
}
