//! What Parlor's programs all need of their machine: the user's folder and name, private files, and a hash.

pub mod private;

use std::path::PathBuf;

/// The folder where Parlor keeps a user's files: `PARLOR_HOME`, else `parlor` in their data folder.
pub fn home() -> Option<PathBuf> {
    let chosen = std::env::var_os("PARLOR_HOME").filter(|path| !path.is_empty());
    let usual = || {
        Some(
            directories::BaseDirs::new()?
                .data_local_dir()
                .join("parlor"),
        )
    };
    chosen.map(PathBuf::from).or_else(usual)
}

/// The name that the user logged in to this machine with, unless `USER` gives another.
pub fn login_name() -> Option<String> {
    let chosen = std::env::var("USER").ok().filter(|name| !name.is_empty());
    chosen.or_else(|| whoami::username().ok())
}

pub fn sha256(bytes: &[u8]) -> [u8; 32] {
    let mut hash = [0; 32];
    hash.copy_from_slice(ring::digest::digest(&ring::digest::SHA256, bytes).as_ref());
    hash
}
