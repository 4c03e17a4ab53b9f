//! The `parlor-server` command.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, Result};
use clap::{CommandFactory, Parser, Subcommand, builder::FalseyValueParser};
use tokio::task::LocalSet;
use tracing_appender::non_blocking::NonBlockingBuilder;
use tracing_subscriber::{EnvFilter, filter::LevelFilter};

use crate::{Flags, Options, admin, hub::Order, net::Addresses, server, stop_requested};

const FOLDER: &str = "server";
const LOG_BACKLOG: usize = 4096;

const EXAMPLES: &str = "\
Examples:
  parlor-server                                   all interfaces, port 7847
  parlor-server --data /var/lib/parlor --password secret
  parlor-server --listen 127.0.0.1:0 --in-memory --no-tls
  parlor-server admin status
  sudo parlor-server admin --data /var/lib/parlor backup club.db

Logs go to standard error and follow RUST_LOG.";

/// Parlor's game server, without a terminal interface.
#[derive(Parser)]
#[command(name = "parlor-server", version, after_help = EXAMPLES)]
pub struct Cli {
    /// Do not encrypt; clients then need --no-tls too
    #[arg(long, env = "PARLOR_NO_TLS", value_parser = FalseyValueParser::new(), help_heading = "Server")]
    no_tls: bool,
    #[command(flatten)]
    flags: Flags,
    #[command(flatten)]
    options: Options,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Give an order to the running server
    Admin {
        /// The server's data folder
        #[arg(long, global = true, value_name = "DIR")]
        data: Option<PathBuf>,
        #[command(subcommand)]
        order: Order,
    },
    /// Print shell completions
    Completions { shell: clap_complete::Shell },
}

impl Cli {
    pub fn run(self) -> Result<()> {
        match self.command {
            None => serve(self.flags, self.options, !self.no_tls),
            Some(Command::Admin { data, order }) => {
                let folder = data
                    .or(self.flags.data)
                    .or_else(|| Some(crate::home()?.join(FOLDER)));
                let report = admin::send(
                    &folder.context("name the server's folder with --data")?,
                    &order,
                )?;
                Ok(report
                    .lines()
                    .try_for_each(|line| writeln!(io::stdout(), "{line}"))?)
            }
            Some(Command::Completions { shell }) => {
                clap_complete::generate(
                    shell,
                    &mut Self::command(),
                    "parlor-server",
                    &mut io::stdout(),
                );
                Ok(())
            }
        }
    }
}

fn serve(flags: Flags, options: Options, tls: bool) -> Result<()> {
    let config = flags
        .config(tls, FOLDER)
        .unwrap_or_else(|usage| usage.exit());
    let filter = EnvFilter::builder()
        .with_default_directive(LevelFilter::INFO.into())
        .from_env_lossy();
    // A log that nobody reads loses lines, and does not stop the games.
    let (log, _flushed_on_drop) = NonBlockingBuilder::default()
        .buffered_lines_limit(LOG_BACKLOG)
        .finish(io::stderr());
    tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(log)
        .log_internal_errors(false)
        .init();

    LocalSet::new().block_on(&server::runtime()?, async {
        let stop = stop_requested()?;
        let server = server::open(config, options)?;
        // Nobody need be reading: the server is no less up for that.
        let _ = server
            .facts
            .address
            .map(|address| writeln!(io::stdout(), "listening on {address}"));
        if let Some(fingerprint) = server.facts.fingerprint {
            tracing::info!("certificate fingerprint {fingerprint}");
        }
        for link in server.addresses.iter().flat_map(Addresses::links) {
            tracing::info!("in a browser: {link}");
        }
        stop.await;
        tracing::info!("stopping");
        Ok(())
    })
}
