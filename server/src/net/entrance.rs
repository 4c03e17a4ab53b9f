//! Where every remote connection begins. It gets a slot, and its first bytes send it to the wire or the web.

use std::{rc::Rc, sync::Arc, time::Duration};

use parlor_protocol::Refusal;
use tokio::{
    net::TcpStream,
    sync::Semaphore,
    task::spawn_local,
    time::{Instant, timeout, timeout_at},
};
use tokio_rustls::TlsAcceptor;
use tracing::Instrument;

use super::{
    close::close,
    connection::serve,
    handshake,
    slots::{Slot, Slots},
    socket::Socket,
    transport::{Protocol, Transport},
};
use crate::{
    hub::Hub,
    session::Peer,
    stream::Stream,
    web::{Visit, Web},
};

/// How many connections past a limit are told why at once. Any more are just closed.
const MOST_BEING_REFUSED: usize = 64;
/// How long one of them has to show that it is a browser's.
const FIRST_BYTE: Duration = Duration::from_millis(250);

pub struct Entrance {
    hub: Rc<Hub>,
    slots: Arc<Slots>,
    tls: Option<TlsAcceptor>,
    web: Option<Web>,
    refusals: Arc<Semaphore>,
}

impl Entrance {
    pub fn new(
        hub: Rc<Hub>,
        slots: Arc<Slots>,
        tls: Option<TlsAcceptor>,
        web: Option<Web>,
    ) -> Rc<Self> {
        Rc::new(Self {
            hub,
            slots,
            tls,
            web,
            refusals: Arc::new(Semaphore::new(MOST_BEING_REFUSED)),
        })
    }

    /// Serves a connection from which nothing has been read.
    pub fn admit(self: &Rc<Self>, stream: TcpStream, peer: Peer) {
        let transport = Transport::Plain(Socket::new(stream));
        let slot = match self.slots.take(peer) {
            Ok(slot) => slot,
            Err(refusal) => return self.refuse(turn_away(transport, refusal)),
        };
        let (entrance, opened) = (self.clone(), Instant::now());
        let task = async move {
            let sorted = Box::pin(entrance.sort(transport, peer, slot, opened)).await;
            if let Some((stream, slot)) = sorted {
                serve(entrance.hub.clone(), stream, peer, opened).await;
                drop(slot);
            }
        };
        spawn_local(task.instrument(tracing::debug_span!("connection", %peer)));
    }

    /// The same for a stream that is no socket, and speaks only the wire.
    pub fn admit_wire(&self, stream: Box<dyn Stream>, peer: Peer) {
        match self.slots.take(peer) {
            Ok(slot) => {
                let serving = serve(self.hub.clone(), stream, peer, Instant::now());
                spawn_local(async move {
                    serving.await;
                    drop(slot);
                });
            }
            Err(refusal) => self.refuse(handshake::turn_away(stream, refusal)),
        }
    }

    fn refuse(&self, telling_why: impl Future<Output = ()> + 'static) {
        if let Ok(permit) = self.refusals.clone().try_acquire_owned() {
            spawn_local(async move {
                telling_why.await;
                drop(permit);
            });
        }
    }

    /// Returns a connection that speaks the wire. Any other has been handed on or refused.
    async fn sort(
        &self,
        transport: Transport,
        peer: Peer,
        slot: Slot,
        opened: Instant,
    ) -> Option<(Box<dyn Stream>, Slot)> {
        let deadline = opened + self.hub.policy().handshake_time;
        let (transport, protocol) = timeout_at(deadline, self.open(transport)).await.ok()??;
        let mismatch = match (protocol, &self.web) {
            (Protocol::Http, Some(web)) => {
                web.welcome(Visit {
                    transport,
                    peer,
                    slot,
                });
                return None;
            }
            (Protocol::Http, None) => {
                let reason = "this Parlor server has no page (--no-web); use parlor join";
                refuse_http(transport, "404 Not Found", reason).await;
                return None;
            }
            (Protocol::Wire, _) if transport.is_encrypted() == self.tls.is_some() => {
                return Some((transport.into_stream(), slot));
            }
            (Protocol::Wire, _) => "this server uses TLS, so connect without --no-tls",
            (Protocol::Tls, _) => "this server runs with --no-tls, so connect with --no-tls too",
        };
        handshake::refuse_hello(transport.into_stream(), mismatch).await;
        None
    }

    /// Sets up TLS if both sides want it, and says what is spoken within.
    async fn open(&self, mut transport: Transport) -> Option<(Transport, Protocol)> {
        let protocol = transport.protocol().await.ok()?;
        match (transport, protocol, &self.tls) {
            (Transport::Plain(socket), Protocol::Tls, Some(tls)) => {
                let mut secured = Transport::Tls(Box::new(tls.accept(socket).await.ok()?));
                let protocol = secured.protocol().await.ok()?;
                Some((secured, protocol))
            }
            (transport, protocol, _) => Some((transport, protocol)),
        }
    }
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
