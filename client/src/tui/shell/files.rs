//! Finding a saved game's file.

use std::{
    cmp::Reverse,
    env, fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

const MOST_LISTED: usize = 200;

/// The files in the working folder that may be games, newest first.
pub fn list() -> Vec<PathBuf> {
    let entries = fs::read_dir(".").into_iter().flatten().flatten();
    let mut names: Vec<PathBuf> = entries.map(|entry| entry.file_name().into()).collect();
    names.retain(|name| {
        let extension = name.extension().unwrap_or_default().to_ascii_lowercase();
        (extension == "txt" || extension == "pgn") && name.is_file()
    });
    names.sort_by_cached_key(|name| Reverse(name.metadata().and_then(|it| it.modified()).ok()));
    names.truncate(MOST_LISTED);
    names
}

/// A path as it was typed, with no shell to expand its `~`. A pipe or a device would keep the screen waiting.
pub fn resolve(typed: &Path) -> Result<PathBuf> {
    let path = match (typed.strip_prefix("~"), env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => Path::new(".").join(typed),
    };
    let found = path
        .metadata()
        .with_context(|| format!("cannot open {}", typed.display()))?;
    ensure!(found.is_file(), "{} is not a file", typed.display());
    Ok(path)
}
