//! The `parlor-server` command.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, Result};
use clap::{Args, CommandFactory, Parser, Subcommand, builder::FalseyValueParser};
use tokio::{sync::watch, task::LocalSet};

use crate::{Flags, Reach, admin, folders, hub::Order, log, server, stop_requested};

const FOLDER: &str = "server";

const EXAMPLES: &str = "\
Examples:
  parlor-server                                   all interfaces, port 7847
  parlor-server --data /var/lib/parlor --password secret
  parlor-server --listen 127.0.0.1:0 --in-memory --no-tls
  parlor-server --internet                        open the router, and print a link
  parlor-server --acme --public-url https://club.example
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
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Give an order to the running server
    Admin(Admin),
    /// Print shell completions
    Completions { shell: clap_complete::Shell },
}

/// An order for a running server, as `parlor-server admin` and `parlor admin` take it.
#[derive(Args)]
pub struct Admin {
    /// The server's data folder [default: that of the running parlor host or parlor-server]
    #[arg(long, global = true, env = "PARLOR_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
    #[command(subcommand)]
    order: Order,
}

impl Admin {
    /// Prints the server's report. `folder` names the default data folder that is tried first.
    pub fn run(self, folder: &str) -> Result<()> {
        let running = || {
            let mut folders = folders::candidates(&crate::home()?, folder);
            folders.sort_by_cached_key(|it| (!admin::is_answered(it), !it.exists()));
            folders.into_iter().next()
        };
        let folder = self.data.or_else(running);
        let folder = folder.context("name the server's folder with --data")?;
        for line in admin::send(&folder, &self.order)?.lines() {
            writeln!(io::stdout(), "{line}")?;
        }
        Ok(())
    }
}

impl Cli {
    pub fn run(self) -> Result<()> {
        match self.command {
            None => serve(self.flags, !self.no_tls),
            Some(Command::Admin(mut admin)) => {
                admin.data = admin.data.or(self.flags.data);
                admin.run(FOLDER)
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

fn serve(flags: Flags, tls: bool) -> Result<()> {
    let config = flags
        .config(tls, FOLDER)
        .unwrap_or_else(|usage| usage.exit());
    let (subscriber, _flushed_on_drop) = log::to(io::stderr());
    tracing::subscriber::set_global_default(subscriber)?;

    LocalSet::new().block_on(&server::runtime()?, async {
        let stop = stop_requested()?;
        let server = server::open(config)?;
        // Nobody need be reading: the server is no less up for that.
        let _ = server
            .facts
            .address
            .map(|address| writeln!(io::stdout(), "listening on {address}"));
        if let Some(address) = server.facts.metrics {
            let _ = writeln!(io::stdout(), "metrics on {address}");
        }
        if let Some(fingerprint) = server.facts.fingerprint {
            tracing::info!("certificate fingerprint {fingerprint}");
        }
        tokio::task::spawn_local(report(server.reach.clone()));
        stop.await;
        tracing::info!("stopping");
        server.close().await;
        Ok(())
    })
}

/// Says where the server is reached, and again when that changes. An invitation holds the password, so it is not logged.
async fn report(mut changes: watch::Receiver<Reach>) {
    let mut before = Reach::default();
    loop {
        let reach = changes.borrow_and_update().clone();
        if reach.pages() != before.pages() {
            for link in reach.pages() {
                tracing::info!("in a browser: {link}");
            }
        }
        for why in reach.failures() {
            if !before.failures().contains(&why) {
                tracing::warn!("{why}");
            }
        }
        if let Some(link) = reach.far().filter(|_| reach.far() != before.far()) {
            let _ = writeln!(io::stdout(), "invitation: {link}");
        }
        if warning(&reach) != warning(&before)
            && let Some(warning) = warning(&reach)
        {
            tracing::info!("{warning} --acme or --tls-cert gives a link with no warning.");
        }
        before = reach;
        if changes.changed().await.is_err() {
            return;
        }
    }
}

/// For the link that reaches farthest, unless a certificate is on its way.
fn warning(reach: &Reach) -> Option<&'static str> {
    let link = reach.best_link()?;
    reach
        .warning(&link)
        .filter(|_| !reach.certificate.is_awaited)
}
