//! The server inside the client's process. This is the only module that names the server's crate.

use std::path::PathBuf;

use anyhow::{Context, Result};
use parlor_server::{Config, Storage};
pub use parlor_server::{Flags, Progress, Reach, Server, Way, cli::Admin, stop_requested};
use parlor_system::home;

/// The name of the data folder of `parlor host`.
pub const HOST_FOLDER: &str = "host";

/// For games on this machine. They are saved, and no port is opened.
pub fn local() -> Result<Server> {
    let home = home().context("there is no home folder; set PARLOR_HOME")?;
    let storage = Storage::AnyUnder(home.join("local"));
    Server::start(Config::offline(storage, Some(home))?)
}

/// For replaying a file. Nothing is kept.
pub fn scratch(cache: Option<PathBuf>) -> Result<Server> {
    Server::start(Config::offline(Storage::Memory, cache)?)
}

/// Open to the network.
pub fn host(flags: Flags, tls: bool) -> Result<Server> {
    let mut config = flags.config(tls, HOST_FOLDER)?;
    config.keeps_log = true;
    Server::start(config)
}
