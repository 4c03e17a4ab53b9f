//! The default data folder. `parlor host` and `parlor-server` each have one by name, and share whichever came first,
//! so that a machine is the same server to its players however it is started.

use std::path::{Path, PathBuf};

use crate::store::is_free_database;

const NAMES: [&str; 2] = ["host", "server"];

/// The folder of this name, and then the other program's.
pub fn candidates(home: &Path, name: &str) -> Vec<PathBuf> {
    let is_other = |other: &&str| NAMES.contains(&name) && *other != name;
    let names = [name].into_iter().chain(NAMES.into_iter().filter(is_other));
    names.map(|name| home.join(name)).collect()
}

/// The folder of this name, unless there is none yet and the other program has left a server in its own.
pub fn default(home: &Path, name: &str) -> PathBuf {
    let own = home.join(name);
    if own.symlink_metadata().is_ok() {
        return own;
    }
    let mut folders = candidates(home, name).into_iter();
    folders.find(|it| is_free_database(it)).unwrap_or(own)
}
