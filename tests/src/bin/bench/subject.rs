//! The process under test, and what the kernel says of it.

use std::{
    path::{Path, PathBuf},
    process::Command,
    sync::{LazyLock, Mutex},
    time::Duration,
};

use anyhow::{Context, Result};
use parlor::net::Stream;
use parlor_tests::{Running, Server, User};
use serde::{Deserialize, Serialize};
use tokio::net::TcpStream;

use crate::{browser::Browser, client::Client, kernel, peer::Peer};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Floor,
    /// The floor, but each move is synced before it is passed on.
    FloorWithDisk,
    /// `--in-memory --no-tls`
    Bare,
    /// `--in-memory`
    Encrypted,
    /// The defaults: TLS and durable storage.
    Durable,
    /// The same, and requests are paced as by default.
    Paced,
    /// `--in-memory`, reached by `ws://`
    Web,
    /// The same by `wss://`
    WebEncrypted,
}

impl Kind {
    pub fn is_floor(self) -> bool {
        matches!(self, Self::Floor | Self::FloorWithDisk)
    }
}

/// The benchmark's own path, as it was when first asked for. Building the server may replace the file, and the
/// kernel then names the old one, which is gone.
pub fn this_program() -> Result<&'static Path> {
    static PATH: LazyLock<Option<PathBuf>> = LazyLock::new(|| std::env::current_exe().ok());
    PATH.as_deref().context("the benchmark cannot find itself")
}

pub struct Subject {
    pub kind: Kind,
    process: Mutex<Running>,
    id: u32,
    address: String,
    pub owner: User,
}

impl Subject {
    pub fn start(kind: Kind) -> Result<Self> {
        Self::start_in(User::new("owner"), kind)
    }

    pub fn start_in(owner: User, kind: Kind) -> Result<Self> {
        let mut command = match kind {
            Kind::Floor | Kind::FloorWithDisk => Command::new(this_program()?),
            Kind::Paced => owner.command("parlor-server", &[]),
            _ => owner.command("parlor-server", &["--max-rate", "0", "--round-break", "0"]),
        };
        command.current_dir(owner.home.path()).args(match kind {
            Kind::Floor => &["--be-the-floor"][..],
            Kind::FloorWithDisk => &["--be-the-floor", "--with-disk"],
            Kind::Bare => &["--in-memory", "--no-tls"],
            Kind::Encrypted | Kind::Web | Kind::WebEncrypted => &["--in-memory"],
            Kind::Durable | Kind::Paced => &[],
        });
        let (process, address) = kernel::apart(|| Server::launch(&mut command))?;
        Ok(Self {
            kind,
            id: process.id(),
            process: process.into(),
            address,
            owner,
        })
    }

    /// Stops it as its owner would, and hands back its data.
    pub fn stop(mut self) -> User {
        if let Ok(process) = self.process.get_mut() {
            process.signal("TERM");
            process.finish();
        }
        self.owner
    }

    pub fn cpu(&self) -> Result<Duration> {
        kernel::cpu(self.id)
    }

    /// Resident memory in KiB.
    pub fn memory(&self) -> Result<f64> {
        kernel::resident_kib(self.id)
    }

    async fn socket(&self) -> Result<TcpStream> {
        let socket = TcpStream::connect(&self.address).await?;
        socket.set_nodelay(true)?;
        // Tens of thousands of closed connections would otherwise use up the ports.
        socket2::SockRef::from(&socket).set_linger(Some(Duration::ZERO))?;
        Ok(socket)
    }

    /// By `ws://`, whatever the kind. With no name it is a guest.
    pub async fn browse(&self, name: Option<&str>) -> Result<Browser> {
        Browser::log_in(Box::new(self.socket().await?), name).await
    }

    /// Parlor is given the name, and the floor the room.
    pub async fn connect(&self, name: &str, room: u32) -> Result<Client> {
        let socket = self.socket().await?;
        let stream: Box<dyn Stream> = match self.kind {
            Kind::Floor | Kind::FloorWithDisk | Kind::Bare | Kind::Web => Box::new(socket),
            Kind::Encrypted | Kind::Durable | Kind::Paced | Kind::WebEncrypted => {
                Box::new(parlor::net::secure(socket).await?.0)
            }
        };
        Ok(match self.kind {
            Kind::Floor | Kind::FloorWithDisk => {
                let mut peer = Peer::new(stream);
                peer.send(&room.to_be_bytes()).await?;
                peer.frame(|_| ()).await?;
                Client::Wire(peer)
            }
            Kind::Bare | Kind::Encrypted | Kind::Durable | Kind::Paced => {
                Client::Wire(Peer::new(stream).log_in(name).await?)
            }
            Kind::Web | Kind::WebEncrypted => {
                Client::Web(Box::new(Browser::log_in(stream, Some(name)).await?))
            }
        })
    }
}
