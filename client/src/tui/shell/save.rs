//! Saving games and results as files.

use std::{fs::File, io::Write, path::Path};

use anyhow::{Context, Result};
use parlor_protocol::Record;

/// Writes a game to a new file in the working folder, and returns the file's name.
pub fn save(game: &Record) -> Result<String> {
    let name = format!("{}-{}.txt", game.variant.game(), game.id);
    save_as(&name, &parlor_records::write(game))
}

/// The same for any text. A name that is taken is given a number.
pub fn save_as(name: &str, text: &str) -> Result<String> {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, "txt"));
    let mut names = (1..1000).map(|copy| match copy {
        1 => format!("{stem}.{extension}"),
        _ => format!("{stem}-{copy}.{extension}"),
    });
    let name = names.find(|name| !Path::new(name).exists());
    let name = name.context("every name for the file is taken")?;
    File::create_new(&name)
        .and_then(|mut file| file.write_all(text.as_bytes()))
        .with_context(|| format!("cannot write {name}"))?;
    Ok(name)
}
