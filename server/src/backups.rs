//! When a server backs itself up, and which backup it names when it cannot start.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use tokio::{
    task::{JoinHandle, spawn_blocking, spawn_local},
    time::sleep,
};
use tokio_util::sync::CancellationToken;

use crate::store::{StoreError, backups};

/// How soon a new day is noticed, and a backup that failed is tried again.
const LOOK_EVERY: Duration = Duration::from_secs(15 * 60);

pub struct DailyBackups {
    stop: CancellationToken,
    task: JoinHandle<()>,
}

impl DailyBackups {
    pub fn start(data: PathBuf) -> Self {
        let stop = CancellationToken::new();
        let stopped = stop.clone();
        let task = spawn_local(async move {
            loop {
                back_up_if_due(data.clone()).await;
                let rested = stopped.run_until_cancelled(sleep(LOOK_EVERY)).await;
                if rested.is_none() {
                    return;
                }
            }
        });
        Self { stop, task }
    }

    /// Waits for one that is under way, since it has the database open.
    pub async fn close(self) {
        self.stop.cancel();
        let _ = self.task.await;
    }
}

async fn back_up_if_due(data: PathBuf) {
    let kept = spawn_blocking(move || backups::keep_daily(&data, backups::today())).await;
    match kept.unwrap_or_else(|error| Err(StoreError::Failed(error.to_string()))) {
        Ok(Some(path)) => tracing::info!("backed up to {}", path.display()),
        Ok(None) => {}
        Err(error) => tracing::warn!("cannot make today's backup: {error}"),
    }
}

/// Why a data folder cannot be used, with the backup that would mend that.
pub fn refusal(data: &Path, error: &StoreError) -> anyhow::Error {
    let mut backups = backups::list(data).into_iter();
    let remedy = match error {
        StoreError::Damaged(_) | StoreError::Incomplete { .. } => {
            backups.next().map(|it| ("The newest backup", it))
        }
        StoreError::Newer { known, .. } => backups
            .find(|it| it.old_schema().is_some_and(|schema| schema <= *known))
            .map(|it| ("The backup from before the upgrade", it)),
        StoreError::InUse
        | StoreError::NoSharedMemory(_)
        | StoreError::DiskFull
        | StoreError::Failed(_) => None,
    };
    let remedy = remedy.map(|(which, backup)| {
        let path = backup.path.display();
        format!(
            ". {which} is {path}; to restore it, copy it into an empty data folder as parlor.db"
        )
    });
    let (data, remedy) = (data.display(), remedy.unwrap_or_default());
    anyhow::anyhow!("cannot use the data in {data}: {error}{remedy}")
}
