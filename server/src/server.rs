//! A running server: its thread, and the handle that its process holds.

use std::{
    io,
    net::SocketAddr,
    path::{Path, PathBuf},
    rc::Rc,
    thread,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use parlor_json::StateCache;
use parlor_protocol::{Address, Fingerprint, ServerId};
use tokio::{
    io::DuplexStream,
    runtime::Runtime,
    sync::{mpsc, oneshot},
    task::{LocalSet, spawn_local},
    time::Instant,
};
use tokio_rustls::TlsAcceptor;

use crate::{
    admin,
    config::{Config, Network, Options, Policy, Storage},
    hub::Hub,
    net::{
        self, Addresses, Announcement, BrowserCertificate, Credentials, Entrance, Listener,
        Proxies, Slots,
    },
    pool::Pool,
    session::Peer,
    store::{Db, Store, StoreError, reserve_wal},
    web::{Site, Web, WebOptions},
};

const MOST_WINDOWS: u32 = 100;
const LOCAL_BUFFER: usize = 64 * 1024;

enum Call {
    Connect(DuplexStream),
    Guests(oneshot::Sender<usize>),
}

/// How a server can be reached and recognised.
#[derive(Debug, Clone, Copy)]
pub struct Facts {
    pub id: ServerId,
    pub address: Option<SocketAddr>,
    pub fingerprint: Option<Fingerprint>,
}

/// A server on a thread of its own. Dropping this stops it; all that any client has seen is stored by then.
pub struct Server {
    pub facts: Facts,
    addresses: Option<Addresses>,
    calls: Option<mpsc::UnboundedSender<Call>>,
    thread: Option<thread::JoinHandle<()>>,
}

impl Server {
    /// Returns once connections are accepted.
    pub fn start(config: Config) -> Result<Self> {
        Self::start_with(config, Options::default())
    }

    /// The same, with the settings that [`Config`] has no room for.
    pub fn start_with(config: Config, options: Options) -> Result<Self> {
        let (calls, mut incoming) = mpsc::unbounded_channel();
        let (ready, started) = std::sync::mpsc::channel();
        let runtime = runtime()?;
        let run = async move || {
            let server = match open(config, options) {
                Ok(server) => ready
                    .send(Ok((server.facts, server.addresses.clone())))
                    .map(|()| server),
                Err(error) => return drop(ready.send(Err(error))),
            };
            while let (Ok(Open { hub, .. }), Some(call)) = (&server, incoming.recv().await) {
                match call {
                    Call::Connect(stream) => drop(spawn_local(net::serve(
                        hub.clone(),
                        Box::new(stream),
                        Peer::Owner,
                        Instant::now(),
                    ))),
                    Call::Guests(answer) => drop(answer.send(hub.matches_with_remote_peers())),
                }
            }
        };
        let thread = thread::Builder::new()
            .name("server".into())
            .spawn(move || LocalSet::new().block_on(&runtime, run()))?;
        let (facts, addresses) = started
            .recv()
            .map_err(|_| anyhow!("the server stopped as it started"))??;
        Ok(Self {
            facts,
            addresses,
            calls: Some(calls),
            thread: Some(thread),
        })
    }

    /// Where others reach it just now, the likeliest address first.
    pub fn addresses(&self) -> Vec<Address> {
        let numeric = self.addresses.iter().flat_map(Addresses::numeric);
        numeric.map(Address::from).collect()
    }

    /// The links that open its page in a browser, the likeliest first. A `.local` one comes last.
    pub fn links(&self) -> Vec<String> {
        self.addresses.iter().flat_map(Addresses::links).collect()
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
pub struct Open {
    hub: Rc<Hub>,
    pub facts: Facts,
    pub addresses: Option<Addresses>,
    _announcement: Option<Announcement>,
}

pub fn open(
    Config {
        storage,
        network,
        cache,
        policy,
    }: Config,
    options: Options,
) -> Result<Open> {
    let for_browsers = browser_certificate(&options.web, network.as_ref())?;
    let listener = network.as_ref().map(listen).transpose()?;
    let (db, folder) = match storage {
        Storage::Memory => (Db::temporary()?, None),
        Storage::Folder(folder) => (
            Db::open(&folder).with_context(|| unusable(&folder))?,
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
    let hub = Hub::start(
        db,
        Store::threaded,
        folder.clone(),
        Pool::new(cache),
        policy,
        &options,
    )
    .with_context(|| unusable(folder.as_deref().unwrap_or(Path::new("memory"))))?;

    let address = listener
        .as_ref()
        .map(tokio::net::TcpListener::local_addr)
        .transpose()?;
    let facts = Facts {
        id: hub.server_id(),
        address,
        fingerprint: credentials.as_ref().map(Credentials::fingerprint),
    };
    let (Some(listener), Some(address), Some(network)) = (listener, address, network) else {
        return Ok(Open {
            hub,
            facts,
            addresses: None,
            _announcement: None,
        });
    };
    if let Some(Err(error)) = folder.map(|folder| admin::listen(hub.clone(), &folder)) {
        tracing::warn!("no admin socket: {error}");
    }
    let announced = network
        .announce
        .map(|title| Announcement::start(address, facts.id, &title, network.tls));
    let announced = announced.and_then(|started| {
        started
            .inspect_err(|error| tracing::warn!("cannot announce: {error}"))
            .ok()
    });
    let announcement = announced.flatten();
    let addresses = Addresses {
        bound: address,
        local_name: announcement.as_ref().map(|it| it.host_name().to_owned()),
        has_tls: network.tls,
        has_web: !options.web.no_web,
    };
    let tls = credentials.map(|it| it.acceptor(for_browsers));
    let entrance = entrance(&hub, tls.transpose()?, &options.web, &addresses)?;
    spawn_local(net::accept(entrance, listener));
    Ok(Open {
        hub,
        facts,
        addresses: Some(addresses),
        _announcement: announcement,
    })
}

fn browser_certificate(
    options: &WebOptions,
    network: Option<&Network>,
) -> Result<Option<BrowserCertificate>> {
    let (Some(chain), Some(key), Some(network)) = (&options.tls_cert, &options.tls_key, network)
    else {
        return Ok(None);
    };
    ensure!(network.tls, "--tls-cert and --no-tls cannot both be given");
    BrowserCertificate::load(chain, key).map(Some)
}

fn entrance(
    hub: &Rc<Hub>,
    tls: Option<TlsAcceptor>,
    options: &WebOptions,
    addresses: &Addresses,
) -> io::Result<Rc<Entrance>> {
    let proxies = Proxies::new(options.trusted_proxy.clone());
    let slots = Slots::new(hub.policy(), proxies.clone());
    let site = Site {
        policy: hub.policy().clone(),
        proxies,
        slots: slots.clone(),
        addresses: addresses.clone(),
        states: StateCache::default(),
    };
    let web = addresses.has_web.then(|| Web::start(hub.clone(), site));
    Ok(Entrance::new(hub.clone(), slots, tls, web.transpose()?))
}

fn unusable(folder: &Path) -> String {
    format!("cannot use the data in {}", folder.display())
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
            opened => opened.with_context(|| unusable(folder))?,
        };
        for other in folders.iter().filter(|&other| other != folder) {
            match db.merge(other) {
                Err(StoreError::InUse) => {}
                merged => merged.with_context(|| unusable(other))?,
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
    let hub = Hub::start(
        db,
        inline,
        None,
        Pool::new(None),
        policy,
        &Options::default(),
    )?;
    let slots = Slots::new(hub.policy(), Proxies::default());
    net::accept_wire(Entrance::new(hub, slots, None, None), listener).await;
    Ok(())
}
