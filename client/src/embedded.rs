//! The server inside the client's process. This is the only module that names the server's crate.

use std::path::PathBuf;

use anyhow::{Context, Result};
use parlor_server::{Config, Options, Policy, Storage};
pub use parlor_server::{Flags, Progress, Reach, Server, Way, cli::Admin, stop_requested};
use parlor_system::home;

/// The name of the data folder of `parlor host`.
pub const HOST_FOLDER: &str = "host";

/// The flags of `parlor host`.
#[derive(clap::Args)]
pub struct Hosting {
    #[command(flatten)]
    pub flags: Flags,
    #[command(flatten)]
    pub options: Options,
}

fn offline(storage: Storage, cache: Option<PathBuf>) -> Result<Server> {
    let config = Config {
        storage,
        network: None,
        cache,
        policy: Policy::standard()?,
    };
    Server::start_with(config, Options::offline()?)
}

/// For games on this machine. They are saved, and no port is opened.
pub fn local() -> Result<Server> {
    let home = home().context("there is no home folder; set PARLOR_HOME")?;
    offline(Storage::AnyUnder(home.join("local")), Some(home))
}

/// For replaying a file. Nothing is kept.
pub fn scratch(cache: Option<PathBuf>) -> Result<Server> {
    offline(Storage::Memory, cache)
}

/// Open to the network.
pub fn host(Hosting { flags, mut options }: Hosting, tls: bool) -> Result<Server> {
    options.keeps_log = true;
    Server::start_with(flags.config(tls, HOST_FOLDER)?, options)
}
