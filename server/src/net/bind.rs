use std::{
    io,
    net::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs},
};

use parlor_protocol::{Address, DEFAULT_PORT};
use socket2::{Domain, Socket, Type};
use tokio::net::TcpListener;

/// Left to itself, the kernel would hold megabytes for each peer that does not read.
const SEND_BUFFER: usize = 64 * 1024;

/// Listens on `address`, or on the usual port of all interfaces.
pub fn bind(address: Option<&Address>) -> io::Result<TcpListener> {
    let Some(address) = address else {
        return bind_everywhere(DEFAULT_PORT);
    };
    let mut candidates = Vec::from_iter((address.host.as_str(), address.port).to_socket_addrs()?);
    candidates.sort_by_key(SocketAddr::is_ipv6);
    bind_first(&candidates)
}

/// IPv6 and IPv4 together, where the system has both.
pub fn bind_everywhere(port: u16) -> io::Result<TcpListener> {
    bind_first(&[
        (Ipv6Addr::UNSPECIFIED, port).into(),
        (Ipv4Addr::UNSPECIFIED, port).into(),
    ])
}

fn bind_first(candidates: &[SocketAddr]) -> io::Result<TcpListener> {
    let mut outcome = Err(io::ErrorKind::AddrNotAvailable.into());
    for &candidate in candidates {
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
