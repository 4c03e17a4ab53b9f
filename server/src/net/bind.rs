use std::{
    io,
    net::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs},
};

use parlor_protocol::{Address, DEFAULT_PORT};
use socket2::{Domain, Socket, Type};
use tokio::net::TcpListener;

/// Left to itself, the kernel would hold megabytes for each peer that does not read.
const SEND_BUFFER: usize = 64 * 1024;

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
