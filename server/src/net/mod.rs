//! Sockets: listening, the limits on connections, and each connection's task.

mod announce;
mod connection;
mod handshake;
mod inbox;
mod line;
mod socket;
mod tls;

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs},
    rc::Rc,
    time::Duration,
};

pub use announce::Announcement;
pub use connection::serve;
pub use line::Line;
use parlor_protocol::{Address, Code, DEFAULT_PORT, Refusal};
use socket2::{Domain, Socket, Type};
pub use tls::Credentials;
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpListener,
    task::spawn_local,
    time::sleep,
};
use tokio_rustls::TlsAcceptor;
use tracing::Instrument;

use crate::{config::Policy, hub::Hub};

/// How many connections past a limit are told why at once. Any more are just closed.
const MOST_BEING_REFUSED: usize = 64;
/// The pause after a failed accept, such as when file descriptors have run out.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);
/// Left to itself, the kernel would hold megabytes for each peer that does not read.
const SEND_BUFFER: usize = 64 * 1024;

/// A connection's bytes, over TCP, TLS, memory or a simulated network.
pub trait Stream: AsyncRead + AsyncWrite + Unpin {}

impl<S: AsyncRead + AsyncWrite + Unpin> Stream for S {}

/// Where connections come from.
pub trait Listener {
    fn accept(&mut self) -> impl Future<Output = io::Result<(Box<dyn Stream>, IpAddr)>>;
}

impl Listener for TcpListener {
    async fn accept(&mut self) -> io::Result<(Box<dyn Stream>, IpAddr)> {
        let (stream, peer) = TcpListener::accept(self).await?;
        // It fails only on a connection that is dead already, as its first read will show.
        let _ = stream.set_nodelay(true);
        Ok((
            Box::new(socket::Unvectored(stream)),
            peer.ip().to_canonical(),
        ))
    }
}

/// Listens on `address`, or on all interfaces: IPv6 and IPv4 together where the system has both.
pub fn bind(address: Option<&Address>) -> io::Result<TcpListener> {
    let mut candidates: Vec<SocketAddr> = match address {
        Some(address) => (address.host.as_str(), address.port)
            .to_socket_addrs()?
            .collect(),
        None => {
            vec![
                (Ipv6Addr::UNSPECIFIED, DEFAULT_PORT).into(),
                (Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into(),
            ]
        }
    };
    candidates.sort_by_key(|candidate| address.is_some() && candidate.is_ipv6());
    let mut outcome = Err(io::ErrorKind::AddrNotAvailable.into());
    for candidate in candidates {
        outcome = bind_to(candidate);
        if outcome
            .as_ref()
            .err()
            .is_none_or(|error| error.kind() == io::ErrorKind::AddrInUse)
        {
            break;
        }
    }
    outcome
}

fn bind_to(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    // On Unix this lets a restart have its port back at once; on Windows it would let two servers share one.
    socket.set_reuse_address(cfg!(unix))?;
    socket.set_send_buffer_size(SEND_BUFFER)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(4096)?;
    TcpListener::from_std(socket.into())
}

/// What limits count an address as. Whoever has one public IPv6 address has its whole /64.
pub fn source(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V6(v6) if v6.segments()[0] & 0xe000 == 0x2000 => {
            Ipv6Addr::from_bits(v6.to_bits() >> 64 << 64).into()
        }
        address => address,
    }
}

#[derive(Default)]
struct Counts {
    all: Cell<usize>,
    by_source: RefCell<HashMap<IpAddr, usize>>,
}

/// One connection's place in the counts, given back when dropped.
struct Place(Rc<Counts>, IpAddr);

impl Place {
    fn take(counts: &Rc<Counts>, address: IpAddr, policy: &Policy) -> Result<Self, Refusal> {
        let (mut by_source, source) = (counts.by_source.borrow_mut(), source(address));
        if counts.all.get() >= policy.max_connections {
            let most = policy.max_connections;
            return Err(Code::Limit.because(format!(
                "the server is full, at {most} connections (--max-connections)"
            )));
        }
        if !address.is_loopback()
            && by_source.get(&source).copied().unwrap_or(0) >= policy.max_per_address
        {
            let most = policy.max_per_address;
            return Err(Code::Limit.because(format!(
                "one address can have {most} connections (--max-per-address)"
            )));
        }
        counts.all.set(counts.all.get() + 1);
        *by_source.entry(source).or_default() += 1;
        Ok(Self(counts.clone(), source))
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let Self(counts, source) = self;
        let mut by_source = counts.by_source.borrow_mut();
        counts.all.set(counts.all.get() - 1);
        if let Some(count) = by_source.remove(source).filter(|&count| count > 1) {
            by_source.insert(*source, count - 1);
        }
    }
}

/// Accepts connections for ever.
pub async fn accept(hub: Rc<Hub>, mut listener: impl Listener, tls: Option<TlsAcceptor>) {
    let (counts, refusing, mut failing) = (Rc::default(), Rc::new(()), false);
    loop {
        let (mut stream, address) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(error) => {
                if !std::mem::replace(&mut failing, true) {
                    tracing::warn!("cannot accept connections just now: {error}");
                }
                sleep(ACCEPT_PAUSE).await;
                continue;
            }
        };
        failing = false;
        match Place::take(&counts, address, &hub.policy) {
            Ok(place) => {
                let (hub, tls) = (hub.clone(), tls.clone());
                let task = async move {
                    serve(hub, stream, tls, Some(address)).await;
                    drop(place);
                };
                spawn_local(task.instrument(tracing::debug_span!("connection", %address)));
            }
            Err(refusal) if Rc::strong_count(&refusing) <= MOST_BEING_REFUSED => {
                let counted = refusing.clone();
                spawn_local(async move {
                    handshake::part(&mut *stream, &handshake::turning_away(refusal)).await;
                    drop(counted);
                });
            }
            Err(_) => {}
        }
    }
}
