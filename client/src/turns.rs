//! The games that wait for the user on the servers that they have used, for `parlor turns` and the home screen.

use std::{
    collections::HashSet,
    io::{self, Write},
    time::Duration,
};

use anyhow::{Result, ensure};
use futures_util::{Stream, StreamExt, stream::FuturesUnordered};
use parlor_protocol::{ServerId, Turn};
use tokio::time::timeout;

use crate::{
    home::Settings,
    launch::Launch,
    net::{NetError, Remote},
    words,
};

/// A shell's prompt may be waiting.
const PATIENCE: Duration = Duration::from_secs(3);

/// What one server has said.
#[derive(Debug, Clone)]
pub struct Turns {
    pub remote: Remote,
    /// The same at each of its addresses.
    pub server: ServerId,
    pub games: Vec<Turn>,
}

pub fn used_servers(settings: &Settings) -> Vec<Remote> {
    let recent = settings.recent.iter();
    let remotes = recent.filter_map(|it| Some(Remote::at(it.address.parse().ok()?, it.tls)));
    remotes.collect()
}

/// Asks them all at once, and gives the answers as they come.
pub fn ask(
    launch: &Launch,
    remotes: Vec<Remote>,
) -> impl Stream<Item = (Remote, Result<Turns, NetError>)> + use<> {
    let ask_one = |remote: Remote| {
        let caller = launch.caller(remote.clone().into());
        async move {
            let silent = |_| {
                let why = format!("no answer in {} s", PATIENCE.as_secs());
                NetError::Unreachable(remote.address.clone(), why)
            };
            let answer = timeout(PATIENCE, caller.glance()).await.map_err(silent);
            let turns = answer.flatten().map(|(server, games)| Turns {
                remote: remote.clone(),
                server,
                games,
            });
            (remote, turns)
        }
    };
    FuturesUnordered::from_iter(remotes.into_iter().map(ask_one))
}

/// Prints a line for each game, the most pressing first. It fails only if no server has answered.
pub async fn print(launch: &Launch, mut remotes: Vec<Remote>, as_json: bool) -> Result<()> {
    if remotes.is_empty() {
        remotes = used_servers(&launch.settings);
    }
    let (mut answered, mut all, mut failures) = (HashSet::new(), Vec::new(), Vec::new());
    for (remote, answer) in ask(launch, remotes).collect::<Vec<_>>().await {
        let address = remote.address.to_string();
        match answer {
            Ok(turns) if answered.insert(turns.server.0) => {
                all.extend(turns.games.into_iter().map(|turn| (address.clone(), turn)));
            }
            Ok(_) => {}
            Err(error @ NetError::Unreachable(..)) => failures.push(error.to_string()),
            Err(error) => failures.push(format!("{address}: {error}")),
        }
    }
    let failures = failures.join("\nparlor: ");
    if !failures.is_empty() {
        ensure!(!answered.is_empty(), failures);
        writeln!(io::stderr(), "parlor: {failures}")?;
    }
    all.sort_by_key(|(address, turn)| (turn.time_left_ms.unwrap_or(u32::MAX), address.clone()));
    for (address, turn) in &all {
        let line = match as_json {
            true => parlor_json::turn_line(address, turn),
            false => format!("{address}  {}  {}", turn.id, words::turn(turn)),
        };
        writeln!(io::stdout(), "{line}")?;
    }
    Ok(())
}
