//! How the server stands, for `admin status`, the metrics and health checks.

use std::{
    fmt,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use jiff::Timestamp;
use parlor_protocol::Name;
use serde::{Serialize, Serializer};
use tokio::{task::spawn_blocking, time::timeout};

use super::{people::Admin, router::Hub};
use crate::store::{Db, Meters, Sanction, Store, backups};

/// A move that takes longer than this to store is as good as refused.
pub const HEALTH_PATIENCE: Duration = Duration::from_secs(3);

#[derive(Serialize)]
pub struct Status {
    pub version: &'static str,
    pub healthy: bool,
    pub uptime_seconds: u64,
    pub people: usize,
    pub connections: usize,
    pub matches_running: usize,
    pub matches_in_memory: usize,
    pub tournaments: usize,
    pub banned: Vec<String>,
    pub muted: Vec<String>,
    pub moderators: Vec<Name>,
    pub locked: bool,
    pub reported_matches: usize,
    /// `None` for a server that keeps nothing.
    pub disk: Option<Disk>,
    #[serde(serialize_with = "as_text")]
    pub last_backup: Option<Timestamp>,
    pub last_backup_file: Option<String>,
}

#[derive(Serialize)]
pub struct Disk {
    pub database_bytes: u64,
    pub backups_bytes: u64,
    pub free_bytes: Option<u64>,
}

fn as_text<S: Serializer>(time: &Option<Timestamp>, serializer: S) -> Result<S::Ok, S::Error> {
    time.map(|time| time.to_string()).serialize(serializer)
}

fn to_the_second(time: SystemTime) -> Option<Timestamp> {
    Timestamp::from_second(Timestamp::try_from(time).ok()?.as_second()).ok()
}

fn measure(data: &Path) -> (Disk, Option<backups::Backup>) {
    let backups = backups::list(data);
    let disk = Disk {
        database_bytes: backups::database_bytes(data),
        backups_bytes: backups.iter().map(|backup| backup.bytes).sum(),
        free_bytes: fs4::available_space(data).ok(),
    };
    (disk, backups.into_iter().next())
}

async fn measure_aside(data: Option<PathBuf>) -> Option<(Disk, Option<backups::Backup>)> {
    let data = std::path::absolute(data?).ok()?;
    spawn_blocking(move || measure(&data)).await.ok()
}

/// Whether a move could be stored now. It makes a commit to find out.
pub async fn is_healthy(store: &Store) -> bool {
    // A store that is in trouble is tried by the watchdog, and needs no more writes queued.
    !store.is_troubled(HEALTH_PATIENCE) && timeout(HEALTH_PATIENCE, store.probe()).await == Ok(true)
}

impl Status {
    pub async fn of(admin: &Admin) -> Self {
        let healthy = is_healthy(&admin.store).await;
        let (disk, newest) = measure_aside(admin.folder.clone()).await.unzip();
        let newest = newest.flatten();
        let order = |db: &Db| {
            Ok((
                db.moderators()?,
                db.is_locked()?,
                db.reported_matches(None)?.len(),
            ))
        };
        // A store that is stuck must not keep the rest from being told.
        let order = if healthy {
            admin.store.read(order).await.ok()
        } else {
            None
        };
        let (moderators, locked, reported_matches) = order.unwrap_or_default();
        Self {
            version: env!("CARGO_PKG_VERSION"),
            healthy,
            uptime_seconds: admin.started.elapsed().as_secs(),
            people: admin.people.count(),
            connections: admin.people.sessions().len(),
            matches_running: admin.rooms.count(|it| !it.is_finished()),
            matches_in_memory: admin.rooms.count(|_| true),
            tournaments: admin.tournaments.count(),
            banned: admin.moderation.subjects(Sanction::Ban),
            muted: admin.moderation.subjects(Sanction::Mute),
            moderators,
            locked,
            reported_matches,
            disk,
            last_backup: newest.as_ref().and_then(|it| to_the_second(it.made)),
            last_backup_file: newest.map(|it| it.path.display().to_string()),
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Version: {}", self.version)?;
        writeln!(f, "Uptime: {} s", self.uptime_seconds)?;
        writeln!(f, "People: {}", self.people)?;
        writeln!(f, "Connections: {}", self.connections)?;
        writeln!(f, "Matches running: {}", self.matches_running)?;
        writeln!(f, "Matches in memory: {}", self.matches_in_memory)?;
        writeln!(f, "Tournaments: {}", self.tournaments)?;
        let storage = if self.healthy { "works" } else { "FAILING" };
        writeln!(f, "Storage: {storage}")?;
        if let Some(disk) = &self.disk {
            let megabytes = |bytes| format!("{:.1} MB", bytes as f64 / 1e6);
            writeln!(f, "Database: {}", megabytes(disk.database_bytes))?;
            writeln!(f, "Backups: {}", megabytes(disk.backups_bytes))?;
            let free = disk.free_bytes.map_or("unknown".into(), megabytes);
            writeln!(f, "Free on the disk: {free}")?;
        }
        match self.last_backup.zip(self.last_backup_file.as_ref()) {
            Some((time, file)) => writeln!(f, "Last backup: {time}, {file}")?,
            None => writeln!(f, "Last backup: none")?,
        }
        writeln!(
            f,
            "New names: {}",
            if self.locked { "refused" } else { "taken" }
        )?;
        writeln!(f, "Reported matches: {}", self.reported_matches)?;
        for moderator in &self.moderators {
            writeln!(f, "Moderator: {moderator}")?;
        }
        for (kind, subjects) in [("Ban", &self.banned), ("Mute", &self.muted)] {
            for subject in subjects {
                writeln!(f, "{kind}: {subject}")?;
            }
        }
        Ok(())
    }
}

impl Hub {
    pub async fn status(&self) -> Status {
        Status::of(&self.admin).await
    }

    pub async fn is_healthy(&self) -> bool {
        is_healthy(&self.store).await
    }

    pub fn meters(&self) -> &Meters {
        &self.store.meters
    }
}
