//! What the command line settles before either interface takes over.

use std::{path::PathBuf, rc::Rc};

use anyhow::{Context, Result, ensure};
use clap::{Args, FromArgMatches};
use parlor_protocol::{Landing, Name, Setup, Who};
use tokio::task::spawn_blocking;

use crate::{
    embedded::{self, Flags, Server},
    home::{Home, Settings},
    net::{Caller, Destination},
    record::{self, Titled},
    text_file,
};

/// Where the user wants to begin.
pub enum Start {
    Menu,
    /// A seat is `None` if no flag has settled it.
    Play {
        setup: Box<Setup>,
        seats: [Option<Who>; 2],
        server: Option<Destination>,
    },
    Host(Rc<Server>),
    Visit {
        server: Option<Destination>,
        landing: Landing,
        watching: bool,
    },
    /// A file's games, with the server that they were played on.
    Replay(Destination, Vec<Titled>),
}

pub struct Launch {
    pub home: Home,
    pub settings: Settings,
    pub name: Name,
    /// The name is the user's own choice, and not only their login name.
    pub is_named: bool,
    pub password: Option<String>,
    pub tls: bool,
    pub discover: bool,
    pub colour: bool,
    pub ascii: bool,
    pub numeric: bool,
}

impl Launch {
    pub fn caller(&self, destination: Destination) -> Caller {
        // The flag's password may be for the user's own server, and is then no business of a friend's.
        let password = self.password.clone();
        Caller {
            password: password.filter(|_| destination.link_password().is_none()),
            destination,
            name: self.name.clone(),
            home: self.home.clone(),
            may_search: self.discover,
        }
    }

    /// Hosts as `parlor host` would with no flags, so the `PARLOR_*` variables apply.
    pub fn host(&self) -> Result<Rc<Server>> {
        let command = Flags::augment_args(clap::Command::new("host"));
        let matches = command.try_get_matches_from(["host"])?;
        self.host_with(Flags::from_arg_matches(&matches)?)
    }

    pub fn host_with(&self, mut flags: Flags) -> Result<Rc<Server>> {
        flags.policy.password.clone_from(&self.password);
        Ok(Rc::new(embedded::host(flags, self.tls)?))
    }

    /// The file is read on another thread, so that a signal is heard while that waits or works.
    pub async fn replay(&self, file: PathBuf) -> Result<Start> {
        let name = file.display().to_string();
        let text = spawn_blocking(move || text_file::read_lossy(&file)).await??;
        let saved = spawn_blocking(move || parlor_records::read(&text, None)).await?;
        let saved = saved.with_context(|| name.clone())?;
        let server = embedded::scratch(Some(self.home.0.clone()))?;
        let target = Destination::Embedded(Rc::new(server));
        let mut connection = self.caller(target.clone()).connect().await?;
        let games = record::replay_all(&saved, &mut connection)
            .await
            .context(name)?;
        Ok(Start::Replay(target, games))
    }

    /// Settles where a game is played, and the seats that are still unsettled.
    pub fn place(
        setup: Setup,
        [first, second]: [Option<Who>; 2],
        server: Option<Destination>,
    ) -> Result<(Destination, Setup)> {
        let first = first.unwrap_or(Who::Me);
        let awaits_friend = server.is_some() && first != Who::Open;
        let second = second.unwrap_or(if awaits_friend { Who::Open } else { Who::Me });
        let mut setup = setup.seated([first, second]);
        if let Some(server) = server {
            return Ok((server, setup));
        }
        let open = setup.seats.iter().flatten().any(|&who| who == Who::Open);
        ensure!(
            !open,
            "nobody can join a game on this machine alone; add --server ADDR, or run parlor host"
        );
        // A private match has a long id, which lets another window's saved games be gathered without a clash.
        setup.private = true;
        Ok((Destination::Embedded(Rc::new(embedded::local()?)), setup))
    }
}
