//! Saving a game as a file.

use std::{fs::File, io::Write, path::Path};

use anyhow::{Context, Result};
use parlor_protocol::Record;

use crate::record;

/// Writes a game to a new file in the working folder, and returns the file's name.
pub fn save(game: &Record) -> Result<String> {
    let stem = format!("{}-{}", game.variant.game(), game.id);
    let mut names = (1..1000).map(|copy| match copy {
        1 => format!("{stem}.txt"),
        _ => format!("{stem}-{copy}.txt"),
    });
    let name = names.find(|name| !Path::new(name).exists());
    let name = name.context("every name for the file is taken")?;
    File::create_new(&name)
        .and_then(|mut file| file.write_all(record::write(game).as_bytes()))
        .with_context(|| format!("cannot write {name}"))?;
    Ok(name)
}
