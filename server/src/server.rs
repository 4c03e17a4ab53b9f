//! A running server: its thread, and the handle that its process holds.

use std::{
    io,
    net::SocketAddr,
    path::{Path, PathBuf},
    rc::Rc,
    thread,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use parlor_protocol::{Address, Fingerprint, ServerId};
use tokio::{
    io::DuplexStream,
    runtime::Runtime,
    sync::{mpsc, oneshot, watch},
    task::{LocalSet, spawn_local},
};

use crate::{
    admin,
    backups::{self, DailyBackups},
    certificate::{HTTPS_PORT, Source},
    config::{Config, Network, Policy, Storage},
    hub::Hub,
    monitor::{Health, serve_metrics},
    net::{self, Announcement, Credentials, Entrance, Listener, Proxies, Slots},
    pool::Pool,
    reach::{NEEDS_TLS, Reach, Way, WaysIn},
    session::Peer,
    store::{Db, Store, StoreError, reserve_wal},
    task::Task,
    web::Site,
};

const MOST_WINDOWS: u32 = 100;
const LOCAL_BUFFER: usize = 64 * 1024;

enum Call {
    Connect(DuplexStream),
    Guests(oneshot::Sender<usize>),
    OpenWay(Way),
}

/// How a server can be reached and recognised.
#[derive(Debug, Clone, Copy)]
pub struct Facts {
    pub id: ServerId,
    pub address: Option<SocketAddr>,
    pub metrics: Option<SocketAddr>,
    pub fingerprint: Option<Fingerprint>,
}

/// A server on a thread of its own. Dropping this stops it; all that any client has seen is stored by then.
pub struct Server {
    pub facts: Facts,
    reach: watch::Receiver<Reach>,
    calls: Option<mpsc::UnboundedSender<Call>>,
    thread: Option<thread::JoinHandle<()>>,
}

impl Server {
    /// Returns once connections are accepted.
    pub fn start(config: Config) -> Result<Self> {
        let (calls, mut incoming) = mpsc::unbounded_channel();
        let (ready, started) = std::sync::mpsc::channel();
        let runtime = runtime()?;
        let log_folder = match &config.storage {
            Storage::Folder(folder) => config.keeps_log.then(|| folder.clone()),
            Storage::Memory | Storage::AnyUnder(_) => None,
        };
        let run = async move || {
            let mut server = match open(config) {
                Ok(server) => server,
                Err(error) => return drop(ready.send(Err(error))),
            };
            let _log = log_folder.and_then(|folder| crate::log::keep_in(&folder));
            // Nobody hears this only if nobody can call either.
            let _ = ready.send(Ok((server.facts, server.reach.clone())));
            while let Some(call) = incoming.recv().await {
                server.answer(call);
            }
            server.close().await;
        };
        let thread = thread::Builder::new()
            .name("server".into())
            .spawn(move || LocalSet::new().block_on(&runtime, run()))?;
        let (facts, reach) = started
            .recv()
            .map_err(|_| anyhow!("the server stopped as it started"))??;
        Ok(Self {
            facts,
            reach,
            calls: Some(calls),
            thread: Some(thread),
        })
    }

    /// Where others reach it, as that changes.
    pub fn reach(&self) -> watch::Receiver<Reach> {
        self.reach.clone()
    }

    /// Opens a server that has a port to the internet, and gives it a password if it has none.
    /// [`reach`](Self::reach) tells how that goes.
    pub fn open_to_internet(&self, way: Way) {
        self.call(Call::OpenWay(way));
    }

    fn call(&self, call: Call) {
        // A call that cannot be sent is dropped, which its other end sees.
        let _ = self.calls.as_ref().map(|calls| calls.send(call));
    }

    /// A connection from inside this process. It speaks the same protocol as any other, without TLS.
    pub fn connect(&self) -> DuplexStream {
        let (ours, theirs) = tokio::io::duplex(LOCAL_BUFFER);
        self.call(Call::Connect(theirs));
        ours
    }

    /// How many unfinished matches have someone from another process in them.
    pub async fn matches_with_guests(&self) -> usize {
        let (answer, answered) = oneshot::channel();
        self.call(Call::Guests(answer));
        answered.await.unwrap_or(0)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.calls = None;
        let _ = self.thread.take().map(thread::JoinHandle::join);
    }
}

pub fn runtime() -> io::Result<Runtime> {
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
}

/// A server whose tasks run on the caller's `LocalSet`.
pub struct Running {
    hub: Rc<Hub>,
    pub facts: Facts,
    pub reach: watch::Receiver<Reach>,
    ways_in: Option<WaysIn>,
    backups: Option<DailyBackups>,
    _announcement: Option<Announcement>,
    /// Keeps the certificate for browsers fresh.
    _certificate: Option<Task>,
}

impl Running {
    fn answer(&mut self, call: Call) {
        match call {
            Call::Connect(stream) => {
                let (hub, stream) = (self.hub.clone(), Box::new(stream));
                spawn_local(net::serve_wire(
                    hub,
                    stream,
                    Peer::Owner,
                    net::PublicLinks::default(),
                ));
            }
            Call::Guests(answer) => drop(answer.send(self.hub.matches_with_remote_peers())),
            Call::OpenWay(way) => {
                if let Some(ways_in) = &mut self.ways_in {
                    ways_in.open(way);
                }
            }
        }
    }

    /// Gives back what was borrowed from a router. The goodbye comes last, since those who hear it try again at once.
    pub async fn close(self) {
        if let Some(backups) = self.backups {
            backups.close().await;
        }
        if let Some(ways_in) = self.ways_in {
            ways_in.close().await;
        }
        self.hub.say_goodbye();
    }
}

pub fn open(config: Config) -> Result<Running> {
    let Config {
        storage, network, ..
    } = config;
    let source = network.as_ref().map(check).transpose()?.flatten();
    let listener = network.as_ref().map(listen).transpose()?;
    let metrics = network.as_ref().and_then(|it| it.metrics.as_ref());
    let metrics = metrics.map(listen_for_metrics).transpose()?;
    let (db, folder) = match storage {
        Storage::Memory => (Db::temporary()?, None),
        Storage::Folder(folder) => (
            Db::open(&folder).map_err(|error| backups::refusal(&folder, &error))?,
            Some(folder),
        ),
        Storage::AnyUnder(parent) => open_any(&parent).map(|(db, folder)| (db, Some(folder)))?,
    };
    let credentials = match (network.as_ref().is_some_and(|network| network.tls), &folder) {
        (false, _) => None,
        (true, Some(_)) => Some(Credentials::in_database(&db)?),
        (true, None) => Some(Credentials::in_folder(
            &crate::home().context("set PARLOR_HOME, to keep the certificate in")?,
        )?),
    };
    if let Some(Err(error)) = folder
        .as_deref()
        .filter(|_| network.is_some())
        .map(reserve_wal)
    {
        tracing::warn!("cannot reserve room for the database's log: {error}");
    }
    let (_, salt) = db.identity()?;
    let stored = source
        .as_ref()
        .map(|it| it.stored(&db))
        .transpose()?
        .flatten();
    let hub = Hub::start(
        db,
        Store::threaded,
        folder.clone(),
        Pool::new(config.cache).with_tables(config.has_tables),
        config.policy,
    )
    .map_err(|error| backups::refusal(folder.as_deref().unwrap_or(Path::new("memory")), &error))?;

    let address = listener
        .as_ref()
        .map(tokio::net::TcpListener::local_addr)
        .transpose()?;
    let facts = Facts {
        id: hub.server_id(),
        address,
        metrics: metrics.as_ref().and_then(|it| it.local_addr().ok()),
        fingerprint: credentials.as_ref().map(Credentials::fingerprint),
    };
    let (Some(listener), Some(address), Some(network)) = (listener, address, network) else {
        return Ok(Running {
            hub,
            facts,
            reach: watch::Sender::default().subscribe(),
            ways_in: None,
            backups: None,
            _announcement: None,
            _certificate: None,
        });
    };
    let backups = folder.clone().filter(|_| config.keeps_backups);
    let backups = backups.map(DailyBackups::start);
    let health = Health::start(hub.clone());
    if let Some(listener) = metrics {
        spawn_local(serve_metrics(hub.clone(), health.clone(), listener));
    }
    if let Some(Err(error)) = folder.map(|folder| admin::listen(hub.clone(), &folder)) {
        tracing::warn!("no admin socket: {error}");
    }
    let announcement = network.announce.and_then(|title| {
        let started = Announcement::start(address, facts.id, &title, facts.fingerprint);
        let warn = |error: &_| tracing::warn!("cannot announce: {error}");
        started.inspect_err(warn).ok()?
    });
    let (state, reach) = watch::channel(Reach {
        addresses: net::own_addresses(address),
        networks: net::own_networks(),
        local_name: announcement.as_ref().map(|it| Address {
            host: it.host_name().into(),
            port: address.port(),
        }),
        fingerprint: facts.fingerprint,
        password: hub.policy().password.clone(),
        public_url: network.web.public_url,
        has_web: !network.web.no_web,
        ..Reach::default()
    });
    let mut listeners = vec![listener];
    let has_authority = source.as_ref().is_some_and(Source::is_authority);
    let public_port = if has_authority {
        HTTPS_PORT
    } else {
        address.port()
    };
    let shown = credentials.map(Credentials::certificates).transpose()?;
    let start = |(source, shown)| {
        Source::start(
            source,
            stored,
            &mut listeners,
            hub.store(),
            shown,
            state.clone(),
        )
    };
    let certificate = source.zip(shown.clone()).map(start).transpose()?;
    let tls = shown.map(|it| it.acceptor(has_authority));
    let proxies = Proxies::new(network.web.trusted_proxy);
    let site = Site {
        policy: hub.policy().clone(),
        slots: Slots::new(hub.policy(), proxies.clone()),
        proxies,
        reach: reach.clone(),
        health,
    };
    let entrance = Rc::new(Entrance::open(
        hub.clone(),
        listeners,
        tls.transpose()?,
        site,
    )?);
    let mut ways_in = WaysIn::new(hub.clone(), entrance, address, public_port, salt, state);
    network.ways.into_iter().for_each(|way| ways_in.open(way));
    Ok(Running {
        hub,
        facts,
        reach,
        ways_in: Some(ways_in),
        backups,
        _announcement: announcement,
        _certificate: certificate,
    })
}

/// Refuses flags that contradict each other, and says where the certificate for browsers comes from.
fn check(network: &Network) -> Result<Option<Source>> {
    ensure!(network.tls || network.ways.is_empty(), NEEDS_TLS);
    Source::of(network)
}

fn listen_for_metrics(address: &Address) -> Result<tokio::net::TcpListener> {
    net::bind(Some(address)).map_err(|error| {
        anyhow!("cannot listen on {address}: {error}; choose another address with --metrics")
    })
}

fn listen(network: &Network) -> Result<tokio::net::TcpListener> {
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!("cannot raise the limit on open files: {error}");
    }
    let place = network.listen.as_ref().map_or(
        format!("port {}", parlor_protocol::DEFAULT_PORT),
        ToString::to_string,
    );
    net::bind(network.listen.as_ref()).map_err(|error| match error.kind() {
        io::ErrorKind::AddrInUse => anyhow!(
            "{place} is already in use; stop what listens there, or choose another port with --listen"
        ),
        _ => anyhow!("cannot listen on {place}: {error}; choose another address with --listen"),
    })
}

fn open_any(parent: &Path) -> Result<(Db, PathBuf)> {
    let folders: Vec<PathBuf> = (1..=MOST_WINDOWS)
        .map(|number| parent.join(number.to_string()))
        .collect();
    for folder in &folders {
        let db = match Db::open(folder) {
            Err(StoreError::InUse) => continue,
            opened => opened.map_err(|error| backups::refusal(folder, &error))?,
        };
        for other in folders.iter().filter(|&other| other != folder) {
            match db.merge(other) {
                Err(StoreError::InUse) => {}
                merged => merged.map_err(|error| backups::refusal(other, &error))?,
            }
        }
        return Ok((db, folder.clone()));
    }
    bail!("{MOST_WINDOWS} windows are open already; close one")
}

/// Serves on the caller's own `LocalSet`, with no threads and no waiting for the disk, so that a simulator
/// or a fuzzer decides everything that happens. With no folder, nothing is kept.
pub async fn serve_simulated(
    listener: impl Listener,
    folder: Option<&Path>,
    policy: Policy,
) -> Result<()> {
    let db = folder.map_or_else(Db::temporary, Db::open)?;
    db.skip_syncs()?;
    let inline = |db| Ok(Store::inline(db));
    let hub = Hub::start(db, inline, None, Pool::new(None), policy)?;
    net::accept_wire(hub, listener).await;
    Ok(())
}
