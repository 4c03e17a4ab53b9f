//! Keeps a tunnel open, on the same public port where it can, so that links which have been sent keep working.

use std::{rc::Rc, sync::Arc, time::Duration};

use anyhow::{Context, Error, Result};
use parlor_protocol::{Address, ServerId};
use tokio::{
    sync::Semaphore,
    task::spawn_local,
    time::{Instant, sleep},
};

use super::{
    bore::{Claim, Connection},
    state::Progress,
};
use crate::{net::Entrance, sha256};

const FIRST_PAUSE: Duration = Duration::from_millis(500);
const LONGEST_PAUSE: Duration = Duration::from_secs(8);
/// A `bore` server holds a port until it notices that the last connection is dead. After a restart of ours that takes
/// two of its heartbeats, and after a fault in the network much longer.
const WAIT_AT_START: Duration = Duration::from_secs(2);
const WAIT_AFTER_A_DROP: Duration = Duration::from_secs(45);
/// Guests beyond these wait at the `bore` server. Once accepted, they meet the limits on connections.
const MOST_BEING_ACCEPTED: usize = 32;

pub struct Tunnel {
    pub server: Address,
    pub secret: Option<String>,
    pub entrance: Rc<Entrance>,
}

/// The port that this server asks for first, each time it starts. It is below those that systems hand out.
pub fn usual_port(id: ServerId) -> u16 {
    let [high, low, ..] = sha256(id.to_string().as_bytes());
    let port = 10_000 + u16::from_be_bytes([high, low]) % 22_000;
    port + u16::from(is_blocked(port))
}

/// Whether browsers refuse to connect to it, by the Fetch standard's list. No `bore` server gives one under 1024 unasked.
fn is_blocked(port: u16) -> bool {
    matches!(
        port,
        1719 | 1720 | 1723 | 2049 | 3659 | 4045 | 4190 | 5060 | 5061 | 6000 | 6566 | 6665
            ..=6669 | 6679 | 6697 | 10080
    )
}

impl Tunnel {
    /// Runs until it is dropped.
    pub async fn keep_open(self, mut port: u16, report: impl Fn(Progress)) {
        let tunnel = Rc::new(self);
        let (mut pause, mut patience) = (FIRST_PAUSE, WAIT_AT_START);
        loop {
            let error = match tunnel.claim(port, patience).await {
                Ok((control, granted)) => {
                    (port, pause, patience) = (granted, FIRST_PAUSE, WAIT_AFTER_A_DROP);
                    let host = tunnel.server.host.clone();
                    report(Progress::Open(Address { host, port }));
                    tunnel.let_guests_in(control).await
                }
                Err(error) => error,
            };
            let host = &tunnel.server.host;
            let why = format!("there is no tunnel through {host}: {error}; trying again");
            report(Progress::Failed(why));
            sleep(pause).await;
            pause = LONGEST_PAUSE.min(pause * 2);
        }
    }

    async fn connect(&self) -> Result<Connection> {
        Connection::open(&self.server, self.secret.as_deref()).await
    }

    /// The wanted port if it is free within `patience`, and otherwise any.
    async fn claim(&self, mut wanted: u16, patience: Duration) -> Result<(Connection, u16)> {
        let deadline = Instant::now() + patience;
        // Holding a port that only terminals can use keeps it from being given again, and it is better than none.
        let mut useless = None;
        loop {
            let mut control = self.connect().await?;
            match control.claim(wanted).await? {
                Claim::Granted(port) if is_blocked(port) && useless.is_none() => {
                    (useless, wanted) = (Some((control, port)), 0);
                }
                Claim::Granted(port) => return Ok((control, port)),
                Claim::InUse if Instant::now() < deadline => sleep(FIRST_PAUSE).await,
                Claim::InUse | Claim::Refused(_) if wanted != 0 => wanted = 0,
                Claim::InUse => return useless.context("it has no free port"),
                Claim::Refused(why) => return useless.with_context(|| format!("it says {why}")),
            }
        }
    }

    /// Returns why the tunnel has dropped. The guests who are in keep their own connections.
    async fn let_guests_in(self: &Rc<Self>, mut control: Connection) -> Error {
        let accepting = Arc::new(Semaphore::new(MOST_BEING_ACCEPTED));
        loop {
            let guest = match control.next_guest().await {
                Ok(guest) => guest,
                Err(error) => return error,
            };
            let (tunnel, permit) = (self.clone(), accepting.clone().acquire_owned().await);
            spawn_local(async move {
                match async { tunnel.connect().await?.accept(&guest).await }.await {
                    Ok(stream) => tunnel.entrance.admit_guest(stream),
                    Err(error) => tracing::debug!("cannot accept a guest of the tunnel: {error}"),
                }
                drop(permit);
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_server_asks_for_the_port_that_browsers_block() {
        let ports = (0..40_000u128).map(|number| usual_port(ServerId(number.to_le_bytes())));
        let near: Vec<u16> = ports
            .filter(|port| (10_079..=10_081).contains(port))
            .collect();
        assert!(
            near.contains(&10_081) && !near.contains(&10_080),
            "{near:?}"
        );
    }
}
