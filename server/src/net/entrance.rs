//! Where every remote connection begins, on a thread of its own, so that TLS handshakes and HTTP never hold up a
//! game. A connection gets a slot, and goes to the hub's thread once it turns out to be a terminal or a WebSocket.

use std::{io, rc::Rc, sync::Arc, thread, time::Duration};

use parlor_protocol::Refusal;
use parlor_websocket::ByteStream;
use tokio::{
    net::{TcpListener, TcpStream},
    runtime,
    sync::{Semaphore, mpsc},
    task::{LocalSet, spawn_local},
    time::timeout,
};
use tokio_rustls::TlsAcceptor;
use tracing::Instrument;

use super::{
    close::close,
    handshake::{self, PublicLinks},
    listener::accept_retrying,
    slots::Slot,
    socket::Socket,
    transport::{Protocol, Transport},
    wire::serve_wire,
};
use crate::{
    hub::Hub,
    session::Peer,
    web::{self, Site, Upgrade},
};

/// How many connections past a limit are told why at once. Any more are just closed.
const MOST_BEING_REFUSED: usize = 64;
/// How long one of them has to show that it is a browser's.
const FIRST_BYTE: Duration = Duration::from_millis(250);

/// The thread ends, and the port closes, when this is dropped.
pub struct Entrance {
    /// The tunnel accepts only a few at a time.
    guests: Option<mpsc::UnboundedSender<std::net::TcpStream>>,
    thread: Option<thread::JoinHandle<()>>,
}

/// A connection on its way to the hub's thread.
struct Arrival {
    transport: Transport,
    peer: Peer,
    slot: Slot,
    /// `None` for a terminal.
    web_socket: Option<Upgrade>,
}

impl Entrance {
    /// It must be called inside the hub's `LocalSet`.
    pub fn open(
        hub: Rc<Hub>,
        listeners: Vec<TcpListener>,
        tls: Option<TlsAcceptor>,
        site: Site,
    ) -> io::Result<Self> {
        let site = Arc::new(site);
        let (arrivals, mut arrived) = mpsc::unbounded_channel();
        let (guests, mut tunnelled) = mpsc::unbounded_channel();
        let acceptor = Arc::new(Acceptor {
            site: site.clone(),
            tls,
            refusals: Semaphore::new(MOST_BEING_REFUSED),
            arrivals,
        });
        spawn_local(async move {
            while let Some(arrival) = arrived.recv().await {
                serve(&hub, &site, arrival);
            }
        });

        let runtime = runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let listeners: Vec<TcpListener> = {
            let _inside = runtime.enter();
            let moved = listeners
                .into_iter()
                .map(|it| TcpListener::from_std(it.into_std()?));
            moved.collect::<io::Result<_>>()?
        };
        let run = async move || {
            for listener in listeners {
                spawn_local(acceptor.clone().accept(listener));
            }
            while let Some(guest) = tunnelled.recv().await {
                if let Ok(stream) = TcpStream::from_std(guest) {
                    spawn_local(acceptor.clone().admit(stream, Peer::Tunnel));
                }
            }
        };
        let thread = thread::Builder::new()
            .name("entrance".into())
            .spawn(move || LocalSet::new().block_on(&runtime, run()))?;
        Ok(Self {
            guests: Some(guests),
            thread: Some(thread),
        })
    }

    /// Serves a connection of the tunnel's, from which nothing has been read.
    pub fn admit_guest(&self, stream: TcpStream) {
        if let (Some(guests), Ok(stream)) = (&self.guests, stream.into_std()) {
            // One that cannot be sent is dropped, which closes it.
            let _ = guests.send(stream);
        }
    }
}

impl Drop for Entrance {
    fn drop(&mut self) {
        self.guests = None;
        let _ = self.thread.take().map(thread::JoinHandle::join);
    }
}

/// Gives a connection its task on the hub's thread.
fn serve(hub: &Rc<Hub>, site: &Site, arrival: Arrival) {
    let Arrival {
        mut transport,
        peer,
        slot,
        web_socket,
    } = arrival;
    if transport.move_to_this_thread().is_err() {
        return;
    }
    let stream = transport.into_stream();
    let (hub, reach) = (hub.clone(), site.reach.borrow());
    let span = tracing::debug_span!("connection", %peer);
    if let Some(upgrade) = web_socket {
        let links = web::Links::new(&reach, peer);
        let task = async move {
            web::serve_api(&hub, stream, upgrade, links).await;
            drop(slot);
        };
        spawn_local(task.instrument(span));
    } else {
        let links = PublicLinks {
            page: reach.page_for(peer),
            public_url: reach.public_url.as_ref().map(|url| url.to_string().into()),
        };
        let task = async move {
            serve_wire(hub, stream, peer, links).await;
            drop(slot);
        };
        spawn_local(task.instrument(span));
    }
}

/// What the entrance's thread works with.
struct Acceptor {
    site: Arc<Site>,
    tls: Option<TlsAcceptor>,
    refusals: Semaphore,
    /// The slots bound it.
    arrivals: mpsc::UnboundedSender<Arrival>,
}

impl Acceptor {
    async fn accept(self: Arc<Self>, listener: TcpListener) {
        loop {
            let (stream, address) = accept_retrying(async || listener.accept().await).await;
            let peer = Peer::Remote(address.ip().to_canonical());
            spawn_local(self.clone().admit(stream, peer));
        }
    }

    async fn admit(self: Arc<Self>, stream: TcpStream, peer: Peer) {
        let transport = Transport::Plain(Socket::new(stream));
        match self.site.slots.take(peer) {
            Ok(slot) => {
                let arrival = self.sort(transport, peer, slot).await;
                // One that cannot be sent is dropped, which closes it.
                let _ = arrival.map(|arrival| self.arrivals.send(arrival).is_ok());
            }
            Err(refusal) => {
                if let Ok(_permit) = self.refusals.try_acquire() {
                    turn_away(transport, refusal).await;
                }
            }
        }
    }

    /// `None` for a connection that was refused, or that only fetched files.
    async fn sort(&self, transport: Transport, peer: Peer, slot: Slot) -> Option<Arrival> {
        let (transport, protocol) = self.open(transport).await?;
        let arrival = Arrival {
            transport,
            peer,
            slot,
            web_socket: None,
        };
        match protocol {
            Protocol::Http => Box::pin(self.serve_http(arrival)).await,
            Protocol::Wire | Protocol::Tls => self.check_terminal(arrival, protocol).await,
        }
    }

    async fn check_terminal(&self, arrival: Arrival, protocol: Protocol) -> Option<Arrival> {
        let is_as_configured = arrival.transport.is_encrypted() == self.tls.is_some();
        let mismatch = match protocol {
            Protocol::Http => "this WebSocket carries no HTTP",
            Protocol::Wire if is_as_configured => return Some(arrival),
            Protocol::Wire => "this server uses TLS, so connect without --no-tls",
            Protocol::Tls => "this server runs with --no-tls, so connect with --no-tls too",
        };
        handshake::refuse_hello(arrival.transport.into_stream(), mismatch).await;
        None
    }

    /// Sets up TLS if both sides want it, and says what is spoken within.
    async fn open(&self, mut transport: Transport) -> Option<(Transport, Protocol)> {
        let opening = async {
            let protocol = transport.protocol().await.ok()?;
            match (transport, protocol, &self.tls) {
                (Transport::Plain(socket), Protocol::Tls, Some(tls)) => {
                    let mut secured = Transport::Tls(Box::new(tls.accept(socket).await.ok()?));
                    let protocol = secured.protocol().await.ok()?;
                    Some((secured, protocol))
                }
                (transport, protocol, _) => Some((transport, protocol)),
            }
        };
        timeout(self.site.policy.handshake_time, opening)
            .await
            .ok()?
    }

    /// Returns the connection if it becomes a WebSocket.
    async fn serve_http(&self, mut arrival: Arrival) -> Option<Arrival> {
        let site = &self.site;
        let upgrade = web::serve_http(site, &mut arrival.transport, arrival.peer).await?;
        // A proxy's visitor is counted under their own address.
        if upgrade.visitor.peer != arrival.peer {
            arrival.peer = upgrade.visitor.peer;
            drop(arrival.slot);
            arrival.slot = match site.slots.take(arrival.peer) {
                Ok(slot) => slot,
                Err(refusal) if upgrade.is_wire => {
                    let stream = inside(arrival.transport, upgrade).await.into_stream();
                    handshake::turn_away(stream, refusal).await;
                    return None;
                }
                Err(refusal) => {
                    let stream = arrival.transport.into_stream();
                    web::turn_away(stream, upgrade, refusal, site.policy.handshake_time).await;
                    return None;
                }
            };
        }
        if upgrade.is_wire {
            let (transport, protocol) = self.open(inside(arrival.transport, upgrade).await).await?;
            return self
                .check_terminal(
                    Arrival {
                        transport,
                        ..arrival
                    },
                    protocol,
                )
                .await;
        }
        arrival.web_socket = Some(upgrade);
        Some(arrival)
    }
}

/// What a terminal sends inside `/wire`.
async fn inside(outer: Transport, upgrade: Upgrade) -> Transport {
    let stream = ByteStream::accepted(outer, upgrade.unread).await;
    Transport::Plain(Socket::Web(Box::new(stream)))
}

/// Tells a connection past a limit why, without the cost of a TLS handshake.
async fn turn_away(mut transport: Transport, refusal: Refusal) {
    if let Ok(Ok(Protocol::Http)) = timeout(FIRST_BYTE, transport.protocol()).await {
        let reason = refusal.message.as_str();
        refuse_http(transport, "503 Service Unavailable", reason).await;
    } else {
        handshake::turn_away(transport.into_stream(), refusal).await;
    }
}

/// Answers a request without reading it.
async fn refuse_http(transport: Transport, status: &str, reason: &str) {
    let length = reason.len() + 1;
    let response = format!(
        "HTTP/1.1 {status}\r\ncontent-type: text/plain; charset=utf-8\r\n\
         content-length: {length}\r\nconnection: close\r\n\r\n{reason}\n"
    );
    close(&mut transport.into_stream(), response.as_bytes()).await;
}
